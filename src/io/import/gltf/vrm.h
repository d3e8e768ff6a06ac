/// What VRM adds to glTF: which node is which part of the body, and the way that the figure faces.
#pragma once

#include "io/import/gltf/gltf_document.h"

namespace hitmark {

/// The glTF's nodes by our names for their parts. Empty unless it is a VRM or a VRM animation.
std::map<std::string, int> vrmBodyNodes(const tinygltf::Model& gltf);

/// A VRM before version 1 faces -Z.
bool facesBackward(const tinygltf::Model& gltf);

} // namespace hitmark
