/// The parts of a glTF that do not move: nodes, meshes, materials, and the buffer that holds them.
#pragma once

#include "rig/skeleton/model.h"

#include <tiny_gltf.h>

#include <map>
#include <span>

namespace hitmark {

/// Assembles a glTF in one buffer, storing each model's geometry and each texture once.
class GltfBuilder {
public:
    GltfBuilder();

    tinygltf::Model& gltf() { return m_gltf; }

    /// `parent` is -1 for a root of the scene.
    int addNode(const std::string& name, const Transform& transform, int parent);
    /// Its skinned vertices use joint 0 for the model itself, and joint i + 1 for bone i.
    int meshFor(const Model& model, const std::string& name, const std::optional<Vec3>& color);
    int inverseBindsFor(const Model& model);
    /// `type` is a TINYGLTF_TYPE; `bounded` records the least and greatest values.
    int addFloats(std::span<const float> values, int type, bool bounded = false, int target = 0);

    /// One self-contained file.
    std::string serialize(bool binary);

private:
    int addView(std::span<const std::byte> bytes, int target);
    int addAccessor(std::span<const std::byte> bytes, int componentType, int type, int target);
    tinygltf::Primitive geometryOf(const Mesh& mesh, const Model& model);
    int materialFor(const Material& material, const Vec3& color);
    int textureFor(const Texture& texture);
    int imageFor(const Image& image);

    tinygltf::Model m_gltf;
    std::map<const Mesh*, tinygltf::Primitive> m_geometry;
    std::map<std::pair<const Model*, std::vector<int>>, int> m_meshes;
    std::map<std::pair<const Material*, std::array<double, 3>>, int> m_materials;
    std::map<const Image*, int> m_images;
    std::map<std::pair<const Image*, Sampler>, int> m_textures;
    std::map<const Model*, int> m_inverseBinds;
};

} // namespace hitmark
