/// A material as a glTF gave it, kept from the import to the bake.
#pragma once

#include "geometry/material.h"

#include <tiny_gltf.h>

#include <functional>
#include <map>

namespace hitmark {

struct GltfMaterial {
    /// Its base colour and emission are drawn, so the `Material` has the last word on them.
    tinygltf::Material material;
    std::map<int, Texture> textures; ///< By the indices that it uses.
};

/// The one of `extensions` with that name, or else an empty object.
const tinygltf::Value& extensionIn(const tinygltf::ExtensionMap& extensions, const std::string& name);

/// Of one use of a texture.
UvMapping uvMappingOf(int texCoord, const tinygltf::ExtensionMap& extensions);

/// Calls `visit` for each use of a texture, in the material's extensions too. It gives the index to use instead, or
/// -1 to drop the texture. `isPlain` says that it uses the first texture coordinates, as they are.
void renumberTextures(tinygltf::Material& material, const std::function<int(int index, bool isPlain)>& visit);

} // namespace hitmark
