/// The materials of a glTF that is being written.
#pragma once

#include "geometry/material.h"

#include <tiny_gltf.h>

#include <functional>

namespace hitmark {

/// All that an imported glTF said of `material`, with what Hitmark draws of it on top. `color` is its colour on this
/// actor. `addTexture` gives the index of a texture that has an image.
tinygltf::Material gltfMaterialOf(const Material& material, const Vec3& color,
                                  const std::function<int(const Texture&)>& addTexture);

/// Of the material and its textures.
std::vector<std::string> extensionsUsedBy(const tinygltf::Material& material);

} // namespace hitmark
