/// An FBX's takes, read from its own curves. Assimp loses their tangents, and every key outside a take's range.
#pragma once

#include "io/import/fbx/fbx_scene.h"
#include "io/import/node_tree.h"
#include "io/import/side_files.h"

namespace hitmark {

/// One of the file's models, and the node that it has become.
struct FbxNode {
    FbxId id = 0;
    std::size_t node = 0;
    FbxPivots pivots;
    FbxPose rest;
    Transform geometric; ///< The offset of its mesh, which is part of the node's transform.
};

/// Each starts at 0, wherever its range does. Throws `FileError`.
std::vector<NodeAnimation> readFbxTakes(const FbxScene& scene, const std::vector<FbxNode>& nodes, SideFiles& files);

} // namespace hitmark
