#include "io/export/fbx/fbx_surfaces.h"

#include "io/gltf_material.h"
#include "io/images.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

bool showsAlphaOfTexture(const Material& material) {
    return material.texture.image && material.texture.image->hasAlpha && material.alpha != Material::Alpha::Opaque;
}

double metalnessOf(const Material& material) {
    const tinygltf::PbrMetallicRoughness* pbr = material.gltf ? &material.gltf->material.pbrMetallicRoughness : nullptr;
    // Without the map that it multiplies, the factor is no guide.
    return pbr && pbr->metallicRoughnessTexture.index < 0 ? pbr->metallicFactor : 0;
}

Texture normalMapOf(const Material& material) {
    const int index = material.gltf ? material.gltf->material.normalTexture.index : -1;
    return index >= 0 && material.gltf->textures.contains(index) ? material.gltf->textures.at(index) : Texture();
}

} // namespace

FbxId FbxSurfaces::materialFor(const BakedActor& actor, std::size_t material) {
    const Performer& performer = actor.performer;
    const Material& source = performer.model->materials[material];
    const Vec3 color = performer.color ? source.tinted(*performer.color) : source.color;
    const FbxAnimCurve fade = fbxCurveOf(actor.opacity);
    FbxId own = 0;
    FbxId& id = fade == FbxAnimCurve{1} ? m_materials[{&source, {color.r, color.g, color.b}}] : own;
    if (id == 0) {
        id = addMaterial(source, color, fade);
        addMaps(id, source, performer, color);
    }
    return id;
}

FbxId FbxSurfaces::addMaterial(const Material& material, const Vec3& color, const FbxAnimCurve& fade) {
    FbxAnimCurve clearness;
    for (const float share : fade) {
        clearness.push_back(static_cast<float>(1 - material.opacity * share));
    }
    // Engines make one asset of the materials that share a name.
    const std::string base = material.name.empty() ? "material" : material.name;
    std::string name = base;
    for (int& uses = m_usesOfName[base]; uses > 0 && m_usesOfName.contains(name);) {
        name = fmt::format("{}_{}", base, ++uses);
    }
    ++m_usesOfName[name];

    const FbxId id = m_document.openObject({"Material", "Material"}, name);
    m_document.leaf("Version", 102);
    m_document.leaf("ShadingModel", "phong");
    m_document.leaf("MultiLayer", 0);
    m_document.open("Properties70");
    m_document.color("DiffuseColor", glm::clamp(srgbToLinear(color), 0.0, 1.0));
    m_document.number("DiffuseFactor", 1);
    m_document.color("AmbientColor", Vec3(0));
    m_document.color("EmissiveColor", material.emission);
    m_document.number("EmissiveFactor", 1);
    m_document.color("SpecularColor", Vec3(1));
    m_document.number("SpecularFactor", 0.25 * (1 - material.roughness));
    // FBX has no roughness or metal. This is how importers derive them.
    const double shininess = std::pow(10 * (1 - material.roughness), 2);
    m_document.number("ShininessExponent", shininess);
    m_document.constant("Shininess", shininess);
    m_document.number("ReflectionFactor", metalnessOf(material));
    // Readers differ in which of these three they believe.
    const bool isSolid = clearness == FbxAnimCurve{0};
    m_document.color("TransparentColor", Vec3(isSolid ? 0 : 1));
    m_document.number("TransparencyFactor", isSolid && showsAlphaOfTexture(material) ? 1 : clearness.front(),
                      clearness.size() > 1);
    m_document.constant("Opacity", 1 - clearness.front());
    m_document.close();
    m_document.close();
    if (clearness.size() > 1) {
        m_curves.add(id, "TransparencyFactor", clearness);
    }
    return id;
}

void FbxSurfaces::addMaps(FbxId id, const Material& material, const Performer& performer, const Vec3& color) {
    if (material.texture.image) {
        m_document.connect(textureFor(material.texture), id, "DiffuseColor");
        if (glm::distance(color, Vec3(1)) > 0.01) {
            noteLoss(performer, "a texture takes the place of its material's colour, so that no longer tints it");
        }
    }
    if (showsAlphaOfTexture(material)) {
        m_document.connect(textureFor(material.texture), id, "TransparentColor");
        if (material.alpha == Material::Alpha::Mask) {
            noteLoss(performer, "a texture's alpha blends, with no cutoff");
        }
    }
    // The file has only the coordinates of the colour's texture.
    const bool sharesCoordinates =
        std::ranges::all_of(performer.model->meshes, [](const Mesh& mesh) { return mesh.uvSets.empty(); });
    bool losesMaps =
        material.gltf && (material.gltf->material.occlusionTexture.index >= 0 ||
                          material.gltf->material.pbrMetallicRoughness.metallicRoughnessTexture.index >= 0);
    for (const auto& [texture, property] :
         {std::pair{material.emissionTexture, "EmissiveColor"}, {normalMapOf(material), "NormalMap"}}) {
        if (texture.image && sharesCoordinates) {
            m_document.connect(textureFor(texture), id, property);
        }
        losesMaps = losesMaps || (texture.image && !sharesCoordinates);
    }
    if (losesMaps) {
        noteLoss(performer, "there are no maps of metal, roughness or occlusion, and none with coordinates of its own");
    }
}

FbxId FbxSurfaces::textureFor(const Texture& texture) {
    const Image& image = *texture.image;
    FbxId& id = m_textures[{&image, texture.sampler}];
    if (id != 0) {
        return id;
    }
    auto& [video, name] = m_videos[&image];
    if (video == 0) {
        name = fmt::format("{}_texture{}", m_take.stem(), m_videos.size());
    }
    // Importers unpack it under this name.
    const std::string file = name + (exportsAsPng(image) ? ".png" : ".jpg");
    if (video == 0) {
        video = m_document.openObject({"Video", "Video"}, name, "Clip");
        m_document.leaf("Type", "Clip");
        m_document.open("Properties70");
        m_document.property("Path", "KString", "XRefUrl", "", file);
        m_document.close();
        m_document.leaf("UseMipMap", 0);
        m_document.leaf("Filename", file);
        m_document.leaf("RelativeFilename", file);
        m_document.leaf("Content", FbxBlob{exportedBytesOf(image)});
        m_document.close();
    }
    id = m_document.openObject({"Texture", "Texture"}, name);
    m_document.leaf("Type", "TextureVideoClip");
    m_document.leaf("Version", 202);
    m_document.leaf("TextureName", name + std::string("\0\1Texture", 9));
    m_document.open("Properties70");
    m_document.choice("CurrentTextureBlendMode", 0);
    m_document.text("UVSet", "map1");
    m_document.choice("WrapModeU", texture.sampler.wrapU == Sampler::clampToEdge ? 1 : 0);
    m_document.choice("WrapModeV", texture.sampler.wrapV == Sampler::clampToEdge ? 1 : 0);
    m_document.flag("UseMaterial", true);
    m_document.close();
    m_document.leaf("Media", name + std::string("\0\1Video", 7));
    m_document.leaf("FileName", file);
    m_document.leaf("RelativeFilename", file);
    m_document.close();
    m_document.connect(video, id);
    return id;
}

void FbxSurfaces::noteLoss(const Performer& performer, std::string_view loss) {
    std::string note = fmt::format("in FBX {}: see the model '{}'", loss, performer.modelName);
    if (std::ranges::count(m_take.notes, note) == 0) {
        m_take.notes.push_back(std::move(note));
    }
}

} // namespace hitmark
