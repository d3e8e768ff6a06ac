/// Assimp's nodes and animations, in seconds and in our own types.
#pragma once

#include "io/import/node_tree.h"

#include <assimp/scene.h>

namespace hitmark {

inline Vec3 fromAssimp(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

Mat4 fromAssimp(const aiMatrix4x4& m);

struct AssimpNodes {
    std::vector<FileNode> nodes;
    std::vector<const aiNode*> sources; ///< Beside `nodes`.
    /// The first of each name, since Assimp ties bones and keys to nodes by name alone.
    std::map<std::string, std::size_t, std::less<>> byName;
    std::vector<NodeAnimation> animations;
    /// In place of Assimp's, by the places of a mesh's node and of its joint.
    std::map<std::pair<std::size_t, std::size_t>, Mat4> inverseBinds;

    /// Throws `FileError`.
    static AssimpNodes of(const aiScene& scene);

    /// Returns its place.
    std::size_t add(const aiNode& node, std::optional<std::size_t> parent, const Transform& local);
};

/// Throws `FileError` for nodes that are nested deeper than any skeleton can be.
void requireModestDepth(std::size_t depth);

} // namespace hitmark
