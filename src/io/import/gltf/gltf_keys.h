/// A glTF's animations, with steps and splines traced by straight keys.
#pragma once

#include "io/import/gltf/gltf_document.h"
#include "io/import/node_tree.h"

namespace hitmark {

struct GltfKeys {
    std::vector<NodeAnimation> animations;
    /// By node, then by animation: a channel for each morph target of the node's mesh.
    std::map<std::size_t, std::map<std::size_t, std::vector<Channel<double>>>> weights;
};

/// `placeOf` gives each of the glTF's nodes its number in the result, or nothing if it is not in the scene.
/// Throws `FileError`.
GltfKeys readGltfKeys(const GltfDocument& document, const std::vector<std::optional<std::size_t>>& placeOf);

} // namespace hitmark
