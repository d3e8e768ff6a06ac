#include "io/export/gltf_surfaces.h"

#include "io/gltf_material.h"

namespace hitmark {

namespace {

tinygltf::Material plainMaterialOf(const Material& material) {
    tinygltf::Material plain;
    plain.doubleSided = true;
    plain.pbrMetallicRoughness.metallicFactor = 0;
    plain.pbrMetallicRoughness.roughnessFactor = material.roughness;
    if (material.opacity < 1) {
        plain.alphaMode = "BLEND";
    } else if (material.alpha == Material::Alpha::Unstated && material.texture.image &&
               material.texture.image->hasAlpha) {
        plain.alphaMode = "MASK";
    }
    return plain;
}

} // namespace

tinygltf::Material gltfMaterialOf(const Material& material, const Vec3& color,
                                  const std::function<int(const Texture&)>& addTexture) {
    const auto indexFor = [&](const Texture& texture) { return texture.image ? addTexture(texture) : -1; };
    tinygltf::Material built = material.gltf ? material.gltf->material : plainMaterialOf(material);
    tinygltf::PbrMetallicRoughness& pbr = built.pbrMetallicRoughness;
    if (material.gltf) {
        const int base = pbr.baseColorTexture.index;
        const int glow = built.emissiveTexture.index;
        renumberTextures(built, [&](int index, bool /*isPlain*/) {
            if (index == base || index == glow) {
                return indexFor(index == base ? material.texture : material.emissionTexture);
            }
            return indexFor(material.gltf->textures.at(index));
        });
    }
    const Vec3 linear = glm::clamp(srgbToLinear(color), 0.0, 1.0);
    built.name = material.name.empty() ? "material" : material.name;
    pbr.baseColorFactor = {linear.r, linear.g, linear.b, material.opacity};
    pbr.baseColorTexture.index = indexFor(material.texture);
    if (material.emission == Vec3(0)) {
        built.emissiveFactor = {0, 0, 0};
    }
    if (built.alphaMode != "MASK") {
        built.alphaCutoff = tinygltf::Material().alphaCutoff;
    }
    return built;
}

std::vector<std::string> extensionsUsedBy(const tinygltf::Material& material) {
    std::vector<std::string> names;
    const auto add = [&](const tinygltf::ExtensionMap& extensions) {
        for (const auto& [name, value] : extensions) {
            names.push_back(name);
        }
    };
    const tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
    for (const tinygltf::ExtensionMap* extensions :
         {&material.extensions, &pbr.baseColorTexture.extensions, &pbr.metallicRoughnessTexture.extensions,
          &material.normalTexture.extensions, &material.occlusionTexture.extensions,
          &material.emissiveTexture.extensions}) {
        add(*extensions);
    }
    for (const auto& [name, extension] : material.extensions) {
        for (const auto& [key, field] : extension.Get<tinygltf::Value::Object>()) {
            if (field.Has("extensions")) {
                add(field.Get("extensions").Get<tinygltf::Value::Object>());
            }
        }
    }
    return names;
}

} // namespace hitmark
