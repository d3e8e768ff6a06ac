#include "io/export/usd/usd_textures.h"

#include "base/unicode.h"
#include "io/gltf_material.h"
#include "io/images.h"

#include <fmt/format.h>

#include <set>

namespace hitmark {

namespace {

/// Without what an asset path would take for its end, a package, a tile, a variable or a folder.
std::string assetStemOf(const Take& take) {
    std::string stem = onOneLine(take.stem());
    std::ranges::replace_if(
        stem, [](char c) { return std::string_view("@[]<>`$:\\").find(c) != std::string_view::npos; }, '_');
    return stem;
}

/// By its index in the glTF that the material came from. Those that are drawn are kept in the material itself.
Texture textureAt(const Material& material, int index) {
    const tinygltf::Material& source = material.gltf->material;
    if (index < 0) {
        return {};
    }
    if (index == source.pbrMetallicRoughness.baseColorTexture.index) {
        return material.texture;
    }
    return index == source.emissiveTexture.index ? material.emissionTexture : material.gltf->textures.at(index);
}

} // namespace

std::string UsdMap::name() const {
    constexpr std::array names{"colorMap", "emissionMap", "roughnessAndMetalMap", "normalMap", "occlusionMap"};
    return names[static_cast<std::size_t>(role)];
}

std::string UsdMap::coordinatesOn(const Mesh& mesh) const {
    return role == Role::Color || mesh.uvSets.empty() ? "st" : "st_" + name();
}

std::vector<UsdMap> usdMapsOf(const Material& material) {
    using enum UsdMap::Role;
    std::vector<UsdMap> maps{{Color, material.texture}};
    if (!material.isUnlit && material.emission != Vec3(0)) {
        maps.push_back({Emission, material.emissionTexture, material.emissionMapping});
    }
    if (const GltfMaterial* gltf = material.gltf.get(); gltf && !material.isUnlit) {
        const auto add = [&](UsdMap::Role role, const auto& use) {
            maps.push_back({role, textureAt(material, use.index), uvMappingOf(use.texCoord, use.extensions)});
        };
        add(RoughnessAndMetal, gltf->material.pbrMetallicRoughness.metallicRoughnessTexture);
        add(Normal, gltf->material.normalTexture);
        add(Occlusion, gltf->material.occlusionTexture);
    }
    std::erase_if(maps, [](const UsdMap& map) { return !map.texture.image; });
    return maps;
}

UsdTextures::UsdTextures(const Take& take) {
    const std::string prefix = extensionOf(take.file) == ".usdz" ? "textures/" : assetStemOf(take) + "_";
    std::set<const Model*> seen{nullptr};
    for (const Performer& performer : take.cast) {
        if (!seen.insert(performer.model.get()).second) {
            continue;
        }
        for (const Mesh& mesh : performer.model->meshes) {
            for (const UsdMap& map : usdMapsOf(performer.model->materials[mesh.material])) {
                const Image* image = map.texture.image.get();
                if (m_indices.emplace(image, m_files.size()).second) {
                    m_files.push_back({image, fmt::format("{}map{}.{}", prefix, m_files.size() + 1,
                                                          exportsAsPng(*image) ? "png" : "jpg")});
                }
            }
        }
    }
}

} // namespace hitmark
