/// Assimp's animations, in seconds and in our own types.
#pragma once

#include "rig/clips/animation.h"

#include <assimp/scene.h>

#include <map>

namespace hitmark {

inline Vec3 fromAssimp(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

Mat4 fromAssimp(const aiMatrix4x4& m);

/// An animation of a file's nodes, before it is known which bones they become.
struct NodeAnimation {
    Animation timeline; ///< Without tracks.
    /// By node name, in the space of that node's parent.
    std::map<std::string, BoneTrack> tracks;
};

/// One for each of the scene's animations, in their order.
std::vector<NodeAnimation> nodeAnimationsOf(const aiScene& scene);

} // namespace hitmark
