/// Takes: named versions of a scene, kept in its file.
///
/// The file has `<takes>` last in its `<scene>`. In memory that element stands beside the root instead, as a child of
/// the document, so that nothing which looks through the scene or edits it can meet a kept take.
#pragma once

#include "base/files.h"
#include "scene/scene.h"

namespace hitmark::prop {

inline constexpr Property<std::string> takeName{{
    .name = "name",
    .type = Text,
    .label = "Name",
    .help = "Free text, which no other take has",
    .required = true,
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

inline constexpr ElementInfo takes{.tag = "takes", .label = "Takes", .parents = {&scene}, .single = true};
inline constexpr ElementInfo keptTake{
    .tag = "kept",
    .label = "Kept take",
    .attributes = {&prop::takeName},
    .parents = {&takes},
    .children = {&scene},
};
inline constexpr ElementInfo currentTake{
    .tag = "current",
    .label = "Current take",
    .attributes = {&prop::takeName},
    .parents = {&takes},
    .single = true,
};

} // namespace hitmark::kinds

namespace hitmark {

struct SceneTake {
    std::string name;
    bool isCurrent = false;
    ElementPtr root; ///< Its `scene` element. Null for a kept take that lacks one.
    int line = 0;
};

/// In file order. Exactly one is current: a scene with no `<takes>` is its own "Take 1".
std::vector<SceneTake> takesOf(const Scene& scene);
/// These two give a place in `takesOf`, which is how the functions below are told of a take.
std::size_t currentTakeOf(const Scene& scene);
/// A refusal lists the takes.
Result<std::size_t> findTake(const Scene& scene, std::string_view name);
/// "Take 4", or the like.
std::string freeTakeName(const Scene& scene);

/// Adds a copy of the current take, after the others.
Result<Scene> keepTake(const Scene& scene, std::string_view name);
/// Makes it the body of the scene, and keeps the body that was.
Result<Scene> openTake(const Scene& scene, std::size_t take);
Result<Scene> renameTake(const Scene& scene, std::size_t take, std::string_view name);
/// In place of the current take, its neighbour is opened.
Result<Scene> removeTake(const Scene& scene, std::size_t take);
/// The current take, as a scene of its own.
Scene withoutTakes(const Scene& scene);
/// The same for any take, from its `root`.
Scene sceneAroundRoot(ElementPtr root);
/// `openTake` by name, for a file that has just been read. No name means the current take. Throws `FileError`.
Scene openedAtTake(const Scene& scene, std::string_view name);

/// `Scene::updateWhere`, in the kept takes too.
Scene updateEveryTake(const Scene& scene, const Scene::Filter& filter, const Scene::Change& change);
/// The models, sounds and libraries that the kept takes of a scene in `folder` name.
std::vector<FilePath> filesOfKeptTakes(const Scene& scene, const FilePath& folder);

/// These turn a document as it is written into a scene, and back.
Scene sceneFromWritten(Element document);
Element writtenFormOf(const Scene& scene);

/// What is wrong with one `<takes>`. A kept scene is itself checked only once it is opened.
Diagnostics validateTakes(const Element& list, std::span<const Kind> format);

} // namespace hitmark
