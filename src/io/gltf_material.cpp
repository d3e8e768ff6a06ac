#include "io/gltf_material.h"

#include "io/import/gltf/gltf_document.h"

namespace hitmark {

const tinygltf::Value& extensionIn(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    static const tinygltf::Value none{tinygltf::Value::Object()};
    const auto found = extensions.find(name);
    return found != extensions.end() && found->second.IsObject() ? found->second : none;
}

UvMapping uvMappingOf(int texCoord, const tinygltf::ExtensionMap& extensions) {
    const tinygltf::Value& transform = extensionIn(extensions, "KHR_texture_transform");
    const std::vector<double> offset = numbersOf(transform, "offset", {0, 0});
    const std::vector<double> scale = numbersOf(transform, "scale", {1, 1});
    const double cos = std::cos(numberOf(transform, "rotation", 0));
    const double sin = std::sin(numberOf(transform, "rotation", 0));
    const int set = transform.Has("texCoord") ? indexOf(transform, "texCoord") : texCoord;
    return {static_cast<std::size_t>(std::max(set, 0)),
            {scale[0] * Vec2(cos, -sin), scale[1] * Vec2(sin, cos)},
            {offset[0], offset[1]}};
}

void renumberTextures(tinygltf::Material& material, const std::function<int(int index, bool isPlain)>& visit) {
    const auto renumber = [&](auto& use) {
        if (use.index >= 0) {
            use.index = visit(use.index, use.texCoord == 0 && use.extensions.empty());
        }
    };
    renumber(material.pbrMetallicRoughness.baseColorTexture);
    renumber(material.pbrMetallicRoughness.metallicRoughnessTexture);
    renumber(material.normalTexture);
    renumber(material.occlusionTexture);
    renumber(material.emissiveTexture);
    for (auto& [name, extension] : material.extensions) {
        for (const std::string& key : extension.Keys()) {
            auto& fields = extension.Get<tinygltf::Value::Object>();
            tinygltf::Value& use = fields[key];
            if (!key.ends_with("Texture") || !use.Has("index")) {
                continue;
            }
            const int index = visit(use.Get("index").GetNumberAsInt(), !use.Has("texCoord") && !use.Has("extensions"));
            use.Get<tinygltf::Value::Object>()["index"] = tinygltf::Value(index);
            if (index < 0) {
                fields.erase(key);
            }
        }
    }
}

} // namespace hitmark
