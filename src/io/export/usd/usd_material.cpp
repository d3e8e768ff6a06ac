#include "io/export/usd/usd_material.h"

#include "io/gltf_material.h"

namespace hitmark {

namespace {

const char* usdWrapOf(int mode) {
    if (mode == Sampler::repeat) {
        return "repeat";
    }
    return mode == Sampler::clampToEdge ? "clamp" : "mirror";
}

/// As the glTF bake settles it.
Material::Alpha statedAlphaOf(const Material& material) {
    using enum Material::Alpha;
    if (material.alpha != Unstated) {
        return material.alpha;
    }
    if (material.opacity < 1) {
        return Blend;
    }
    return material.texture.image && material.texture.image->hasAlpha ? Mask : Opaque;
}

class UsdMaterialWriter {
public:
    UsdMaterialWriter(UsdText& out, const std::string& path, const UsdLook& look, std::span<const float> fade)
        : m_out(out), m_path(path), m_look(look), m_material(look.material), m_fade(fade),
          m_maps(usdMapsOf(look.material)), m_alpha(statedAlphaOf(look.material)) {}

    void write(const UsdTextures& textures) {
        m_out.open("def Material", m_path.substr(m_path.rfind('/') + 1));
        m_out.line("token outputs:surface.connect = <{}/previewSurface.outputs:surface>", m_path);
        writeSurface();
        std::set<std::string> coordinates;
        for (const UsdMap& map : m_maps) {
            writeMap(map, textures);
            coordinates.insert(map.coordinatesOn(m_look.mesh));
        }
        for (const std::string& primvar : coordinates) {
            writeReader("float2", primvar);
        }
        if (showsVertexColors()) {
            writeReader("float3", "displayColor");
        }
        if (showsVertexAlpha()) {
            writeReader("float", "displayOpacity");
        }
        m_out.close();
    }

    void noteLosses(std::set<std::string>& losses) const {
        if ((hasVertexTints() && !showsVertexColors()) || (hasVertexAlpha() && !showsVertexAlpha())) {
            losses.insert("a USD preview surface cannot multiply vertex colours by a texture or a fade; they are in "
                          "the meshes' displayColor and displayOpacity");
        }
        if (m_material.gltf) {
            for (const auto& [name, extension] : m_material.gltf->material.extensions) {
                if (name != "KHR_materials_unlit" && name != "KHR_materials_emissive_strength") {
                    losses.insert(fmt::format("USD's materials are written without {}; glTF carries it", name));
                }
            }
        }
    }

private:
    bool has(UsdMap::Role role) const { return std::ranges::count(m_maps, role, &UsdMap::role) > 0; }
    bool hasVertexTints() const {
        return std::ranges::any_of(m_look.mesh.colors, [](const glm::vec4& c) { return glm::vec3(c) != glm::vec3(1); });
    }
    bool hasVertexAlpha() const {
        return m_alpha != Material::Alpha::Opaque &&
               std::ranges::any_of(m_look.mesh.colors, [](const glm::vec4& color) { return color.a < 1; });
    }
    bool showsVertexColors() const { return !m_look.mesh.colors.empty() && !has(UsdMap::Role::Color); }
    bool showsMapAlpha() const {
        return m_alpha != Material::Alpha::Opaque && has(UsdMap::Role::Color) && m_material.texture.image->hasAlpha;
    }
    bool showsVertexAlpha() const { return m_fade.empty() && !showsMapAlpha() && hasVertexAlpha(); }
    double metalness() const {
        return m_material.gltf ? m_material.gltf->material.pbrMetallicRoughness.metallicFactor : 0;
    }
    double roughness() const {
        return m_material.gltf ? m_material.gltf->material.pbrMetallicRoughness.roughnessFactor : m_material.roughness;
    }
    double opacityOn(std::size_t key) const {
        return (m_alpha == Material::Alpha::Opaque ? 1 : m_material.opacity) * (m_fade.empty() ? 1 : m_fade[key]);
    }

    void connect(std::string_view input, std::string_view shader, std::string_view output) {
        m_out.line("{}.connect = <{}/{}.outputs:{}>", input, m_path, shader, output);
    }

    /// Returns whether it has that map.
    bool connectMap(std::string_view input, UsdMap::Role role, std::string_view output) {
        if (has(role)) {
            connect(input, UsdMap{role}.name(), output);
        }
        return has(role);
    }

    void writeColor(std::string_view input) {
        m_out.line("{} = {}", input, usdTuple(glm::vec3(m_look.color)));
        if (!connectMap(input, UsdMap::Role::Color, "rgb") && showsVertexColors()) {
            connect(input, "displayColorReader", "result");
        }
    }

    void writeOpacity() {
        if (showsMapAlpha()) {
            connectMap("float inputs:opacity", UsdMap::Role::Color, "a");
        } else if (showsVertexAlpha()) {
            connect("float inputs:opacity", "displayOpacityReader", "result");
        } else if (!m_fade.empty() || opacityOn(0) < 1) {
            m_out.keyed("float inputs:opacity", m_fade.size(),
                        [&](std::size_t key) { return usdNumber(opacityOn(key)); });
        }
        // With a threshold, a fade would be a sudden change.
        if (m_alpha == Material::Alpha::Mask && m_fade.empty()) {
            m_out.line("float inputs:opacityThreshold = {}", usdNumber(m_material.alphaCutoff));
        }
    }

    void writeSurface() {
        using enum UsdMap::Role;
        m_out.open("def Shader", "previewSurface");
        m_out.line("uniform token info:id = \"UsdPreviewSurface\"");
        if (m_material.isUnlit) {
            // Black metal reflects nothing.
            m_out.line("color3f inputs:diffuseColor = (0, 0, 0)");
            m_out.line("float inputs:metallic = 1");
            writeColor("color3f inputs:emissiveColor");
        } else {
            writeColor("color3f inputs:diffuseColor");
            if (!connectMap("color3f inputs:emissiveColor", Emission, "rgb") && m_material.emission != Vec3(0)) {
                m_out.line("color3f inputs:emissiveColor = {}", usdTuple(glm::vec3(m_material.emission)));
            }
            if (!connectMap("float inputs:roughness", RoughnessAndMetal, "g")) {
                m_out.line("float inputs:roughness = {}", usdNumber(roughness()));
            }
            if (!connectMap("float inputs:metallic", RoughnessAndMetal, "b")) {
                m_out.line("float inputs:metallic = {}", usdNumber(metalness()));
            }
            connectMap("normal3f inputs:normal", Normal, "rgb");
            connectMap("float inputs:occlusion", Occlusion, "r");
        }
        writeOpacity();
        m_out.line("token outputs:surface");
        m_out.close();
    }

    /// The material's factors go here, as a surface cannot multiply its inputs.
    void writeScaleAndBias(UsdMap::Role role) {
        const auto set = [&](std::string_view input, const Vec4& value) {
            m_out.line("float4 inputs:{} = {}", input, usdTuple(glm::vec4(value)));
        };
        switch (role) {
        case UsdMap::Role::Color:
            m_out.keyed("float4 inputs:scale", showsMapAlpha() ? m_fade.size() : 1, [&](std::size_t key) {
                return usdTuple(glm::vec4(m_look.color, showsMapAlpha() ? opacityOn(key) : 1));
            });
            break;
        case UsdMap::Role::Emission: set("scale", {m_material.emission, 1}); break;
        case UsdMap::Role::RoughnessAndMetal: set("scale", {1, roughness(), metalness(), 1}); break;
        case UsdMap::Role::Normal: {
            const double strength = m_material.gltf->material.normalTexture.scale;
            set("scale", {2 * strength, 2 * strength, 2, 1});
            set("bias", {-strength, -strength, -1, 0});
            break;
        }
        case UsdMap::Role::Occlusion: {
            const double strength = m_material.gltf->material.occlusionTexture.strength;
            set("scale", {strength, 1, 1, 1});
            set("bias", {1 - strength, 0, 0, 0});
            break;
        }
        }
    }

    void writeMap(const UsdMap& map, const UsdTextures& textures) {
        const bool isColor = map.role == UsdMap::Role::Color || map.role == UsdMap::Role::Emission;
        m_out.open("def Shader", map.name());
        m_out.line("uniform token info:id = \"UsdUVTexture\"");
        m_out.line("asset inputs:file = @./{}@", textures.pathOf(*map.texture.image));
        m_out.line("token inputs:sourceColorSpace = \"{}\"", isColor ? "sRGB" : "raw");
        m_out.line("token inputs:wrapS = \"{}\"", usdWrapOf(map.texture.sampler.wrapU));
        m_out.line("token inputs:wrapT = \"{}\"", usdWrapOf(map.texture.sampler.wrapV));
        connect("float2 inputs:st", map.coordinatesOn(m_look.mesh) + "Reader", "result");
        writeScaleAndBias(map.role);
        m_out.line("float3 outputs:rgb");
        for (const char channel : std::string_view("rgba")) {
            m_out.line("float outputs:{}", channel);
        }
        m_out.close();
    }

    void writeReader(std::string_view type, const std::string& primvar) {
        m_out.open("def Shader", primvar + "Reader");
        m_out.line("uniform token info:id = \"UsdPrimvarReader_{}\"", type);
        m_out.line("string inputs:varname = \"{}\"", primvar);
        m_out.line("{} outputs:result", type);
        m_out.close();
    }

    UsdText& m_out;
    const std::string& m_path;
    const UsdLook& m_look;
    const Material& m_material;
    std::span<const float> m_fade;
    std::vector<UsdMap> m_maps;
    Material::Alpha m_alpha;
};

} // namespace

UsdLook::UsdLook(const Model& model, const Mesh& drawn, const std::optional<Vec3>& actorColor)
    : material(model.materials[drawn.material]), mesh(drawn),
      color(glm::clamp(srgbToLinear(actorColor ? material.tinted(*actorColor) : material.color), 0.0, 1.0)) {}

void writeUsdMaterial(UsdText& out, const std::string& path, const UsdLook& look, const UsdTextures& textures,
                      std::span<const float> fade, std::set<std::string>& losses) {
    UsdMaterialWriter writer(out, path, look, fade);
    writer.write(textures);
    writer.noteLosses(losses);
}

} // namespace hitmark
