#pragma once

#include "scene/scene.h"
#include "stage/stage.h"

namespace hitmark {

/// What an edit starts from: a scene, that scene's stage, and the playhead.
struct Snapshot {
    Scene scene;
    std::shared_ptr<const Stage> stage;
    double time = 0;
};

/// An edited scene, and the new elements in it that should be selected.
struct Edit {
    Edit() = default;
    Edit(Scene edited, UidSet madeElements = {}) : scene(std::move(edited)), made(std::move(madeElements)) {}

    Scene scene;
    UidSet made;
};

/// Dragged values are rounded to a tenth of a millimetre, so that files stay readable.
inline constexpr int lengthDecimals = 4;

inline Edit withChild(const Scene& scene, Uid parent, const Element& child) {
    return {scene.add(parent, child), {child.uid}};
}

} // namespace hitmark
