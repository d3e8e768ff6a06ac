#include "io/import/gltf/gltf_materials.h"

#include "io/gltf_material.h"
#include "io/images.h"

namespace hitmark {

namespace {

/// Khronos has withdrawn that extension, and its diffuse colour is all that we would draw.
void convertSpecularGlossiness(tinygltf::Material& material) {
    const auto old = material.extensions.extract("KHR_materials_pbrSpecularGlossiness");
    if (!old) {
        return;
    }
    const tinygltf::Value& diffuse = fieldOf(old.mapped(), "diffuseTexture");
    tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness = {};
    pbr.baseColorFactor = numbersOf(old.mapped(), "diffuseFactor", {1, 1, 1, 1});
    pbr.baseColorTexture.index = indexOf(diffuse, "index");
    pbr.baseColorTexture.texCoord = std::max(indexOf(diffuse, "texCoord"), 0);
    pbr.baseColorTexture.extensions = fieldOf(diffuse, "extensions").Get<tinygltf::Value::Object>();
    pbr.metallicFactor = 0;
    pbr.roughnessFactor = 1 - numberOf(old.mapped(), "glossinessFactor", 1);
}

UvMapping mappingOf(const tinygltf::TextureInfo& use) {
    return uvMappingOf(use.texCoord, use.extensions);
}

Sampler samplerFrom(const tinygltf::Sampler& source) {
    const auto oneOf = [](int value, std::initializer_list<int> allowed, int otherwise) {
        return std::ranges::count(allowed, value) > 0 ? value : otherwise;
    };
    const auto wrap = [&](int mode) {
        return oneOf(mode, {Sampler::clampToEdge, TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT}, Sampler::repeat);
    };
    return {wrap(source.wrapS), wrap(source.wrapT),
            oneOf(source.magFilter, {TINYGLTF_TEXTURE_FILTER_NEAREST}, Sampler::linear),
            oneOf(source.minFilter,
                  {TINYGLTF_TEXTURE_FILTER_NEAREST, Sampler::linear, TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST,
                   TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_NEAREST, TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR},
                  Sampler::linearMipmapLinear)};
}

Material::Alpha alphaModeNamed(std::string_view name) {
    if (name == "MASK") {
        return Material::Alpha::Mask;
    }
    return name == "BLEND" ? Material::Alpha::Blend : Material::Alpha::Opaque;
}

} // namespace

const GltfMaterials::Entry& GltfMaterials::operator[](int material) {
    const auto [entry, isNew] = m_entries.try_emplace(material, Entry{m_materials.size()});
    if (isNew && material < 0) {
        m_materials.push_back({.color = Vec3(1), .roughness = 1, .alpha = Material::Alpha::Opaque});
    } else if (isNew) {
        entry->second = read(gltfEntry(m_document.gltf.materials, material, "material"));
    }
    return entry->second;
}

GltfMaterials::Entry GltfMaterials::read(tinygltf::Material source) {
    convertSpecularGlossiness(source);
    // Other makers' extensions may point into parts of the file that a bake does not have.
    std::erase_if(source.extensions, [](const auto& entry) { return !entry.first.starts_with("KHR_materials_"); });
    source.extras = {};
    source.pbrMetallicRoughness.baseColorFactor.resize(4, 1);
    source.emissiveFactor.resize(3);
    const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
    const std::vector<double>& base = pbr.baseColorFactor;
    const std::vector<double>& glow = source.emissiveFactor;
    const double strength =
        numberOf(extensionIn(source.extensions, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
    // A VRM's toon materials are marked unlit for the sake of programs that lack its own shader, but they do take
    // light.
    const bool isVrm = m_document.gltf.extensions.contains("VRM") || m_document.gltf.extensions.contains("VRMC_vrm");

    if (isVrm) {
        source.extensions.erase("KHR_materials_unlit");
    }

    Material material{.name = source.name,
                      .color = linearToSrgb(glm::clamp(Vec3(base[0], base[1], base[2]), 0.0, 1.0)),
                      .opacity = alphaModeNamed(source.alphaMode) == Material::Alpha::Opaque ? 1 : saturate(base[3]),
                      .roughness = saturate(pbr.roughnessFactor),
                      .texture = textureOf(pbr.baseColorTexture.index, true),
                      .alpha = alphaModeNamed(source.alphaMode),
                      .alphaCutoff = source.alphaCutoff,
                      .emission = glm::clamp(Vec3(glow[0], glow[1], glow[2]) * strength, 0.0, 1e6),
                      .emissionTexture = textureOf(source.emissiveTexture.index, true),
                      .emissionMapping = mappingOf(source.emissiveTexture),
                      .isUnlit = source.extensions.contains("KHR_materials_unlit"),
                      .isOneSided = !source.doubleSided};
    Entry entry{m_materials.size(),
                mappingOf(pbr.baseColorTexture.index >= 0 ? pbr.baseColorTexture : source.emissiveTexture)};
    GltfMaterial kept;
    renumberTextures(source, [&](int index, bool isPlain) {
        entry.isPlain = entry.isPlain && isPlain;
        if (index != pbr.baseColorTexture.index && index != source.emissiveTexture.index) {
            kept.textures[index] = textureOf(index, false);
        }
        return index;
    });
    kept.material = std::move(source);
    material.gltf = std::make_shared<const GltfMaterial>(std::move(kept));
    m_materials.push_back(std::move(material));
    return entry;
}

Texture GltfMaterials::textureOf(int texture, bool isDrawn) {
    if (texture < 0) {
        return {};
    }
    const tinygltf::Model& gltf = m_document.gltf;
    const tinygltf::Texture& source = gltfEntry(gltf.textures, texture, "texture");
    const int index =
        source.source >= 0 ? source.source : indexOf(extensionIn(source.extensions, "EXT_texture_webp"), "source");
    if (index < 0) {
        m_files.warn(fmt::format("its texture {} has no image in a format that Hitmark reads", texture));
        return {};
    }
    const tinygltf::Image& image = gltfEntry(gltf.images, index, "image");
    const Sampler sampler =
        source.sampler < 0 ? Sampler() : samplerFrom(gltfEntry(gltf.samplers, source.sampler, "sampler"));
    if (image.bufferView < 0 && !image.uri.starts_with("data:")) {
        return {image.uri, isDrawn ? nullptr : m_files.image(image.uri, false), sampler};
    }
    const auto [entry, isNew] = m_embedded.try_emplace({index, isDrawn});
    if (isNew) {
        const std::string bytes = image.bufferView >= 0 ? std::string(m_document.bytesOfView(image.bufferView))
                                                        : bytesOfDataUri(image.uri).value_or("");
        try {
            entry->second = std::make_shared<const Image>(isDrawn ? decodeImage(bytes) : keepImage(bytes));
        } catch (const FileError& error) {
            m_files.warn(fmt::format("cannot read image {} inside it: {}", index, error.what()));
        }
    }
    return {entry->second ? fmt::format("*{}", index) : "", entry->second, sampler};
}

} // namespace hitmark
