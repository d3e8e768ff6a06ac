/// How the compiler gets models, libraries and sounds without touching a file.
#pragma once

#include "rig/skeleton/model.h"
#include "scene/scene.h"
#include "stage/features/audio/audio.h"
#include "stage/features/model/schema.h"

namespace hitmark {

struct ModelFile {
    ModelPtr model; ///< Null if the file could not be read.
    std::string error;
    int errorLine = 0; ///< In the model's file, where it has lines.
    std::vector<std::string> warnings;
};

struct LibraryFile {
    Scene scene; ///< With its paths made relative to the scene that includes it.
    std::string error;
    int errorLine = 0;
};

/// The paths are as the scene writes them.
struct ModelRequest {
    std::string file;
    std::string textureFolder;
    std::string texture;

    /// Of a `model` or `clip` element.
    static ModelRequest of(const Element& element) {
        return {element.value(prop::file), element.value(prop::textures), element.value(prop::texture)};
    }
    auto operator<=>(const ModelRequest&) const = default;
};

/// Gives the compiler its models, so that it touches no files itself.
class ModelSource {
public:
    virtual ~ModelSource() = default;
    /// The same pointer comes back for as long as the file is unchanged.
    virtual std::shared_ptr<const ModelFile> load(const ModelRequest& request) = 0;
    virtual std::shared_ptr<const LibraryFile> loadLibrary(const std::string& file) = 0;
    virtual std::shared_ptr<const SoundFile> loadSound(const std::string& file) = 0;
};

} // namespace hitmark
