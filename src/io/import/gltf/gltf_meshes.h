/// A glTF's primitives as meshes.
#pragma once

#include "geometry/mesh.h"
#include "io/import/gltf/gltf_materials.h"

namespace hitmark {

/// Whether it has positions, and is not points or lines.
bool hasTriangles(const tinygltf::Primitive& primitive);

/// Its vertices' bones count among the `jointCount` joints of its skin, and its morph targets are in its own order.
/// Throws `FileError`.
Mesh readPrimitive(const GltfDocument& document, const tinygltf::Primitive& primitive,
                   const GltfMaterials::Entry& material, std::size_t jointCount);

/// Where EXT_mesh_gpu_instancing puts the copies of a node's mesh. Empty if it has none.
std::vector<Mat4> instancesOf(const GltfDocument& document, const tinygltf::Node& node);

} // namespace hitmark
