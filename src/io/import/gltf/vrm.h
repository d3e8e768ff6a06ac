/// What VRM adds to glTF: which node is which part of the body, its vowels, and the way that the figure faces.
#pragma once

#include "io/import/gltf/gltf_document.h"

namespace hitmark {

/// The glTF's nodes by our names for their parts. Empty unless it is a VRM or a VRM animation.
std::map<std::string, int> vrmBodyNodes(const tinygltf::Model& gltf);

/// One morph target's share in a vowel. Version 0 names a mesh, and version 1 a node.
struct VrmBind {
    int mesh = -1;
    int node = -1;
    int target = -1; ///< Among the mesh's own.
    double weight = 0;
};

/// By version 1's names: `aa`, `ih`, `ou`, `ee` and `oh`.
std::map<std::string, std::vector<VrmBind>> vrmVowels(const tinygltf::Model& gltf);

/// A VRM before version 1 faces -Z.
bool facesBackward(const tinygltf::Model& gltf);

} // namespace hitmark
