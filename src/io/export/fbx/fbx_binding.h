/// The pose in which an actor's mesh is bound to its bones, in the form that importers can take.
#pragma once

#include "io/export/baked_scene.h"

namespace hitmark {

/// Blender's bones have no scale at rest, and engines prefer it so. Any that a bone is bound with is taken out of its
/// frame, and put into its children's transforms, which leaves every vertex where it was.
struct FbxBinding {
    /// These are beside the bones. A scale is even for a bone with children.
    std::vector<Vec3> scales;
    std::vector<Mat4> matrices;  ///< In the actor's frame, in the file's units.
    bool hasUnevenScale = false; ///< Some could not be taken out.

    static FbxBinding of(const BakedActor& actor);
};

} // namespace hitmark
