#include "io/import/gltf/gltf_import.h"

#include "base/limits.h"
#include "io/import/gltf/gltf_accessors.h"
#include "io/import/gltf/gltf_keys.h"
#include "io/import/gltf/gltf_meshes.h"
#include "io/import/gltf/vrm.h"
#include "io/import/node_rig.h"

#include <glm/gtc/type_ptr.hpp>

#include <set>

namespace hitmark {

namespace {

Transform localOf(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) {
        return decompose(glm::make_mat4(node.matrix.data()));
    }
    Transform local;
    if (node.translation.size() == 3) {
        local.position = glm::make_vec3(node.translation.data());
    }
    if (const std::vector<double>& q = node.rotation; q.size() == 4) {
        local.rotation = glm::normalize(Quat(q[3], q[0], q[1], q[2]));
    }
    if (node.scale.size() == 3) {
        local.scale = glm::make_vec3(node.scale.data());
    }
    return local;
}

/// Scenes key bones by these, so they must never change.
std::vector<std::string> uniqueNodeNames(const tinygltf::Model& gltf) {
    std::vector<std::string> names;
    std::set<std::string> taken;
    for (const tinygltf::Node& node : gltf.nodes) {
        std::string name = node.name.empty() ? fmt::format("nodes[{}]", names.size()) : node.name;
        while (!taken.insert(name).second) {
            name += fmt::format("_{}", names.size());
        }
        names.push_back(std::move(name));
    }
    return names;
}

std::vector<int> rootsOf(const tinygltf::Model& gltf) {
    if (!gltf.scenes.empty()) {
        return gltfEntry(gltf.scenes, std::max(gltf.defaultScene, 0), "scene").nodes;
    }
    std::set<int> children;
    for (const tinygltf::Node& node : gltf.nodes) {
        children.insert(node.children.begin(), node.children.end());
    }
    std::vector<int> roots;
    for (int node = 0; node < std::ssize(gltf.nodes); ++node) {
        if (!children.contains(node)) {
            roots.push_back(node);
        }
    }
    return roots;
}

std::string morphNameOf(const tinygltf::Mesh& mesh, std::size_t target) {
    // Early VRM exporters put the names on the primitives.
    for (const tinygltf::Value* extras : {&mesh.extras, &mesh.primitives.front().extras}) {
        const auto& names = fieldOf(*extras, "targetNames").Get<tinygltf::Value::Array>();
        if (target < names.size() && !names[target].Get<std::string>().empty()) {
            return names[target].Get<std::string>();
        }
    }
    return fmt::format("target{}", target + 1);
}

class GltfImporter {
public:
    GltfImporter(const GltfDocument& document, SideFiles& files)
        : m_document(document), m_gltf(document.gltf), m_files(files), m_materials(document, files, m_model.materials),
          m_placeOf(m_gltf.nodes.size()) {}

    Model build() {
        listNodes();
        markJoints();
        m_keys = readGltfKeys(m_document, m_placeOf);
        NodeRig rig(m_model, m_nodes, m_keys.animations);
        for (std::size_t node = 0; node < m_nodes.size(); ++node) {
            if (m_nodes[node].showsMesh) {
                addMeshes(rig, node);
            }
        }
        addVowels();
        for (std::size_t target = 0; target < m_morphKeys.size(); ++target) {
            for (auto& [animation, weight] : m_morphKeys[target]) {
                m_keys.animations[animation].timeline.morphTracks.push_back({target, std::move(weight)});
            }
        }
        rig.addAnimations(std::move(m_keys.animations));
        for (const auto& [part, node] : vrmBodyNodes(m_gltf)) {
            if (const std::optional<std::size_t> place = gltfEntry(m_placeOf, node, "node")) {
                m_model.skeleton.bodyParts[part] = rig.boneOf(*place);
            }
        }
        if (facesBackward(m_gltf)) {
            m_model.place(Quat(0, 0, 1, 0), 1);
        }
        if (m_hasLines) {
            m_files.warn("its points and lines are left out");
        }
        if (m_hasLines && m_model.meshes.empty() && m_model.animations.empty()) {
            throw FileError("it has only points and lines, which Hitmark does not draw");
        }
        return std::move(m_model);
    }

private:
    /// A morph target's weight, by animation.
    using MorphKeys = std::map<std::size_t, Channel<double>>;

    void listNodes() {
        const std::vector<std::string> names = uniqueNodeNames(m_gltf);
        std::vector<std::pair<int, std::optional<std::size_t>>> waiting;
        const auto addBelow = [&](const std::vector<int>& nodes, std::optional<std::size_t> parent) {
            std::for_each(nodes.rbegin(), nodes.rend(), [&](int node) { waiting.emplace_back(node, parent); });
        };
        for (addBelow(rootsOf(m_gltf), std::nullopt); !waiting.empty();) {
            const auto [index, parent] = waiting.back();
            waiting.pop_back();
            const tinygltf::Node& node = gltfEntry(m_gltf.nodes, index, "node");
            const std::string& name = names[static_cast<std::size_t>(index)];
            if (std::exchange(gltfEntry(m_placeOf, index, "node"), m_nodes.size())) {
                throw FileError(fmt::format("its node '{}' is in the scene twice, or is its own ancestor", name));
            }
            addBelow(node.children, m_nodes.size());
            m_nodes.push_back({name, parent, localOf(node), node.mesh >= 0});
            m_sources.push_back(&node);
        }
    }

    void markJoints() {
        std::set<int> skins;
        for (const tinygltf::Node* node : m_sources) {
            if (node->mesh >= 0 && node->skin >= 0) {
                skins.insert(node->skin);
            }
        }
        for (int skin = 0; m_gltf.meshes.empty() && skin < std::ssize(m_gltf.skins); ++skin) {
            skins.insert(skin);
        }
        for (const int skin : skins) {
            for (const int joint : gltfEntry(m_gltf.skins, skin, "skin").joints) {
                m_nodes[placeOfJoint(joint)].isJoint = true;
            }
        }
        for (const auto& [part, node] : vrmBodyNodes(m_gltf)) {
            if (const std::optional<std::size_t> place = gltfEntry(m_placeOf, node, "node")) {
                m_nodes[*place].isJoint = true;
            }
        }
    }

    std::size_t placeOfJoint(int joint) const {
        const std::optional<std::size_t> place = gltfEntry(m_placeOf, joint, "node");
        if (!place) {
            throw FileError(fmt::format("a skin uses node {}, which is not in the scene", joint));
        }
        return *place;
    }

    std::vector<SkinJoint> jointsOf(int index) const {
        const tinygltf::Skin& skin = gltfEntry(m_gltf.skins, index, "skin");
        const bool hasBinds = skin.inverseBindMatrices >= 0;
        const AccessorData binds = hasBinds ? readAccessor(m_document, skin.inverseBindMatrices) : AccessorData();
        if (hasBinds && (binds.width != 16 || binds.size() < skin.joints.size())) {
            throw FileError(fmt::format("skin {} does not have an inverse bind matrix for each joint", index));
        }
        std::vector<SkinJoint> joints;
        joints.reserve(skin.joints.size());
        for (const int joint : skin.joints) {
            joints.push_back(
                {placeOfJoint(joint), hasBinds ? glm::make_mat4(&binds.numbers[16 * joints.size()]) : Mat4(1)});
        }
        return joints;
    }

    /// Targets of one name are one target across all meshes, unless the file gives them different weights.
    std::vector<std::size_t> morphTargetsOf(std::size_t node, const tinygltf::Mesh& mesh) {
        const std::vector<double>& defaults =
            m_sources[node]->weights.empty() ? mesh.weights : m_sources[node]->weights;
        std::size_t count = 0;
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            count = std::max(count, primitive.targets.size());
        }
        std::vector<std::size_t> targets;
        for (std::size_t own = 0; own < count; ++own) {
            const double rest = own < defaults.size() ? defaults[own] : 0;
            MorphKeys keys;
            for (const auto& [animation, weights] : m_keys.weights[node]) {
                if (own < weights.size()) {
                    keys[animation] = weights[own];
                }
            }
            std::string name = morphNameOf(mesh, own);
            auto found = m_morphByName.find(name);
            while (found != m_morphByName.end() &&
                   (m_model.restWeights[found->second] != rest || m_morphKeys[found->second] != keys ||
                    std::ranges::count(targets, found->second) > 0)) {
                name = fmt::format("{}.{}", m_nodes[node].name, name);
                found = m_morphByName.find(name);
            }
            targets.push_back(m_morphByName.emplace(name, m_morphKeys.size()).first->second);
            if (targets.back() == m_morphKeys.size()) {
                limits::require(m_morphByName.size(), limits::morphTargets, "morph targets");
                m_model.morphNames.push_back(name);
                m_model.restWeights.push_back(rest);
                m_morphKeys.push_back(std::move(keys));
            }
        }
        return targets;
    }

    /// A mesh counts once for each node and instance that shows it, so a small file can hold a vast model.
    void count(const tinygltf::Primitive& primitive, std::size_t copies) {
        const auto countOf = [&](int accessor) {
            return std::min(gltfEntry(m_gltf.accessors, accessor, "accessor").count, limits::modelMorphVertices);
        };
        const std::size_t vertices = countOf(primitive.attributes.at("POSITION"));
        const std::size_t corners = primitive.indices >= 0 ? countOf(primitive.indices) : vertices;
        limits::require(m_vertices += copies * vertices, limits::modelVertices, "vertices");
        limits::require(m_triangles += copies * (primitive.mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : corners),
                        limits::modelTriangles, "triangles");
        limits::require(m_morphVertices += copies * vertices * primitive.targets.size(), limits::modelMorphVertices,
                        "vertices in its morph targets");
    }

    void addMeshes(NodeRig& rig, std::size_t node) {
        const tinygltf::Node& source = *m_sources[node];
        const tinygltf::Mesh& shown = gltfEntry(m_gltf.meshes, source.mesh, "mesh");
        const std::vector<SkinJoint> joints = source.skin >= 0 ? jointsOf(source.skin) : std::vector<SkinJoint>();
        const std::vector<Mat4> instances = instancesOf(m_document, source);
        const std::vector<std::size_t>& targets = m_targetsOfNode[node] = morphTargetsOf(node, shown);
        for (const tinygltf::Primitive& primitive : shown.primitives) {
            if (!hasTriangles(primitive)) {
                m_hasLines = true;
                continue;
            }
            count(primitive, std::max<std::size_t>(instances.size(), 1));
            Mesh mesh = readPrimitive(m_document, primitive, m_materials[primitive.material], joints.size());
            if (!instances.empty()) {
                mesh = copiesOf(mesh, instances);
            }
            std::vector<MorphTarget> own = std::exchange(mesh.morphs, {});
            for (std::size_t i = 0; i < own.size(); ++i) {
                mesh.morphs.resize(std::max(mesh.morphs.size(), targets[i] + 1));
                mesh.morphs[targets[i]] = std::move(own[i]);
            }
            rig.addMesh(std::move(mesh), shown.name, node, joints);
        }
    }

    /// By the model's morph target.
    std::map<std::size_t, double> weightsOf(const std::vector<VrmBind>& binds) const {
        std::map<std::size_t, double> weights;
        for (const auto& [node, targets] : m_targetsOfNode) {
            for (const VrmBind& bind : binds) {
                const bool isBound =
                    bind.mesh == m_sources[node]->mesh || bind.node == m_sources[node] - m_gltf.nodes.data();
                if (isBound && bind.target >= 0 && bind.target < std::ssize(targets)) {
                    weights[targets[static_cast<std::size_t>(bind.target)]] = bind.weight;
                }
            }
        }
        return weights;
    }

    /// A VRM's vowels are mixtures of morph targets with any names. Each becomes a morph target, such as `vrm_aa`.
    void addVowels() {
        for (const auto& [vowel, binds] : vrmVowels(m_gltf)) {
            const std::map<std::size_t, double> weights = weightsOf(binds);
            if (weights.empty() || m_morphByName.contains("vrm_" + vowel)) {
                continue;
            }
            for (Mesh& mesh : m_model.meshes) {
                if (MorphTarget mixed = mixtureOf(mesh, weights); !mixed.positions.empty()) {
                    mesh.morphs.resize(m_model.morphNames.size());
                    mesh.morphs.push_back(std::move(mixed));
                }
            }
            m_model.morphNames.push_back("vrm_" + vowel);
            m_model.restWeights.push_back(0);
        }
    }

    static MorphTarget mixtureOf(const Mesh& mesh, const std::map<std::size_t, double>& weights) {
        MorphTarget mixed;
        for (const auto& [morph, weight] : weights) {
            for (const auto field : {&MorphTarget::positions, &MorphTarget::normals}) {
                const std::size_t count = morph < mesh.morphs.size() ? (mesh.morphs[morph].*field).size() : 0;
                (mixed.*field).resize(std::max(count, (mixed.*field).size()), glm::vec3(0));
                for (std::size_t i = 0; i < count; ++i) {
                    (mixed.*field)[i] += (mesh.morphs[morph].*field)[i] * static_cast<float>(weight);
                }
            }
        }
        return mixed;
    }

    static Mesh copiesOf(const Mesh& mesh, const std::vector<Mat4>& instances) {
        Mesh all = mesh;
        all.indices.clear();
        all.gatherVertices({});
        for (const Mat4& instance : instances) {
            Mesh copy = mesh;
            transformMesh(copy, instance);
            all.append(copy);
        }
        return all;
    }

    const GltfDocument& m_document;
    const tinygltf::Model& m_gltf;
    SideFiles& m_files;
    Model m_model;
    GltfMaterials m_materials;
    std::vector<std::optional<std::size_t>> m_placeOf; ///< Of each of the glTF's nodes, in `m_nodes`.
    std::vector<FileNode> m_nodes;
    std::vector<const tinygltf::Node*> m_sources; ///< Beside `m_nodes`.
    GltfKeys m_keys;
    std::map<std::string, std::size_t> m_morphByName;
    std::map<std::size_t, std::vector<std::size_t>> m_targetsOfNode; ///< The model's, for each of its mesh's own.
    std::vector<MorphKeys> m_morphKeys;                              ///< Beside the model's morph targets.
    std::size_t m_vertices = 0;
    std::size_t m_triangles = 0;
    std::size_t m_morphVertices = 0;
    bool m_hasLines = false;
};

} // namespace

std::optional<Model> importGltf(std::string_view bytes, SideFiles& files) {
    const std::optional<GltfDocument> document = GltfDocument::parse(bytes, files);
    return document ? std::optional(GltfImporter(*document, files).build()) : std::nullopt;
}

} // namespace hitmark
