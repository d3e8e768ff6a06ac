#include "io/gltf_material.h"

namespace hitmark {

const tinygltf::Value& extensionIn(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    static const tinygltf::Value none{tinygltf::Value::Object()};
    const auto found = extensions.find(name);
    return found != extensions.end() && found->second.IsObject() ? found->second : none;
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
