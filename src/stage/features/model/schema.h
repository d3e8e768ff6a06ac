/// The `model` element with its `clip`s, `clips` and bone `map`s, and `include`, which brings models from another file.
#pragma once

#include "base/limits.h"
#include "scene/schema.h"

namespace hitmark::prop {

inline constexpr Property<double> modelScale{{
    .name = "scale",
    .type = Number,
    .label = "Scale",
    .help = "Metres in one of the file's units",
    .unit = "×",
    .fallback = "1",
    .min = 1e-9,
    .max = 1e6,
}};
inline constexpr Property<std::string> texture{{
    .name = "texture",
    .type = File,
    .label = "Texture",
    .help = "An image for the materials that have none, or whose own is missing",
}};
inline constexpr Property<std::string> textures{{
    .name = "textures",
    .type = Folder,
    .label = "Texture folder",
    .help = "A folder to look in for the textures, before the model's own",
}};
inline constexpr Property<std::string> up{{
    .name = "up",
    .type = Choice,
    .label = "Up axis",
    .help = "The file's axis that points up",
    .fallback = "y",
    .choices = "x y z -x -y -z",
}};
inline constexpr Property<std::string> forward{{
    .name = "forward",
    .type = Choice,
    .label = "Forward axis",
    .help = "The file's axis that the model faces",
    .choices = "x y z -x -y -z",
}};
inline constexpr Property<std::string> modelOrigin{{
    .name = "origin",
    .type = Choice,
    .label = "Origin",
    .help = "What stands on an actor's position: the file's own zero, or the middle of the model's base",
    .fallback = "file",
    .choices = "file base",
}};
inline constexpr Property<std::string> source{{
    .name = "source",
    .type = Text,
    .label = "Source",
    .help = "Which of the file's animations to use",
}};
inline constexpr Property<std::string> mappedSource{{
    .name = "source",
    .type = Text,
    .label = "Driven by",
    .help = "A bone of the clip's file, or of the built-in man; without it the bone is left at rest",
}};
inline constexpr Property<std::string> libraryFile{{
    .name = "file",
    .type = File,
    .label = "File",
    .help = "A scene or library, relative to this file",
    .required = true,
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

void checkHasFile(const Element& element, Diagnostics& found);

inline constexpr ElementInfo model{
    .tag = "model",
    .label = "Model",
    .attributes = {&prop::id, &prop::file, &prop::modelScale, &prop::up, &prop::forward, &prop::modelOrigin,
                   &prop::texture, &prop::textures},
    .parents = {&scene},
    .leads = true,
};

inline constexpr ElementInfo clip{
    .tag = "clip",
    .label = "Clip",
    .attributes = {&prop::id, &prop::file, &prop::source, &prop::from, &prop::to},
    .parents = {&model},
};

inline constexpr ElementInfo clips{
    .tag = "clips",
    .label = "Clip library",
    .attributes = {&prop::file},
    .parents = {&model},
    .check = checkHasFile,
};

inline constexpr ElementInfo map{
    .tag = "map",
    .label = "Bone pair",
    .attributes = {&prop::mappedBone, &prop::mappedSource},
    .parents = {&clip, &clips, &model},
};

inline constexpr ElementInfo include{
    .tag = "include",
    .label = "Include",
    .attributes = {&prop::libraryFile},
    .parents = {&scene},
    .leads = true,
    .limit = {limits::libraries, "libraries"},
};

} // namespace hitmark::kinds
