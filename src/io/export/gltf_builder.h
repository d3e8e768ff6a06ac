/// The parts of a glTF that do not move: nodes, meshes, materials, and the buffer that holds them.
#pragma once

#include "io/export/gltf_file.h"
#include "rig/skeleton/model.h"

#include <deque>
#include <map>
#include <span>

namespace hitmark {

/// A crowd has so many that tinygltf's own would outweigh the file. -1 is none.
struct GltfNode {
    std::string name;
    Transform transform;
    std::vector<int> children;
    int mesh = -1;
    int skin = -1;
    int camera = -1;
    int light = -1;
};

/// Assembles a glTF in one buffer, storing each model's geometry and each texture once.
class GltfBuilder {
public:
    GltfBuilder();

    /// It has no nodes, animations, accessors or buffers.
    tinygltf::Model& gltf() { return m_gltf; }
    GltfBulk& bulk() { return m_bulk; }
    GltfNode& node(int index) { return m_nodes[static_cast<std::size_t>(index)]; }

    /// `parent` is -1 for a root of the scene.
    int addNode(const std::string& name, const Transform& transform, int parent);
    /// Bone i is joint i + `firstBone`. If that is 1, joint 0 is the model itself, for the vertices that have no bone.
    int meshFor(const Model& model, const std::string& name, const std::optional<Vec3>& color, int firstBone);
    int inverseBindsFor(const Model& model, int firstBone);
    /// `type` is a TINYGLTF_TYPE; `bounded` records the least and greatest values.
    int addFloats(std::span<const float> values, int type, bool bounded = false, int target = 0);

    /// One self-contained file. Nothing may be added after it.
    void write(Draft& draft, bool binary);

private:
    int addView(std::span<const std::byte> bytes, int target);
    int addAccessor(std::span<const std::byte> bytes, int componentType, int type, int target,
                    std::string_view bounds = "");
    tinygltf::Primitive geometryOf(const Mesh& mesh, const Model& model, int firstBone);
    int materialFor(const Material& material, const Vec3& color);
    int textureFor(const Texture& texture);
    int imageFor(const Image& image);

    tinygltf::Model m_gltf;
    GltfBulk m_bulk;
    std::deque<GltfNode> m_nodes;
    std::map<const Mesh*, tinygltf::Primitive> m_geometry;
    std::map<std::pair<const Model*, std::vector<int>>, int> m_meshes;
    std::map<std::pair<const Material*, std::array<double, 3>>, int> m_materials;
    std::map<const Image*, int> m_images;
    std::map<std::pair<const Image*, Sampler>, int> m_textures;
    std::map<const Model*, int> m_inverseBinds;
};

} // namespace hitmark
