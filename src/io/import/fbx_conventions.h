/// FBX's pivots, axes and unit.
#pragma once

#include "io/import/assimp_keys.h"
#include "rig/skeleton/model.h"

namespace hitmark {

/// One of the nodes into which Assimp spreads a node's pivots and offsets. It is never a bone.
bool isFbxPivot(const aiNode& node);

/// Folds each node's pivots, and their keys, into the node itself, and leaves the root in the file's own axes.
/// Assimp can fold pivots too, but then drops the animation of every node that has one.
void foldFbxPivots(aiScene& scene, std::vector<NodeAnimation>& animations);

/// Turns and scales the model from the axes and unit that the file declares into Hitmark's.
void placeFbx(Model& model, const aiScene& scene);

} // namespace hitmark
