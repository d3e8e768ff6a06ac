#include "io/import/fbx/fbx_conventions.h"

#include "base/text.h"
#include "io/import/fbx/fbx_takes.h"

#include <assimp/commonMetaData.h>
#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>
#include <span>

namespace hitmark {

namespace {

bool isPivot(std::string_view name) {
    return name.find("_$AssimpFbx$_") != std::string_view::npos;
}

bool isGeometricPivot(std::string_view name) {
    return name.find("_$AssimpFbx$_Geometric") != std::string_view::npos;
}

/// The others come after their node, and keep its geometric offset from its children.
bool leadsToItsNode(const aiNode& node) {
    const std::string_view name = node.mName.C_Str();
    return isPivot(name) && node.mNumChildren == 1 && !(isGeometricPivot(name) && name.ends_with("Inverse"));
}

/// Walks Assimp's nodes and the file's models side by side.
class FbxNodeMatcher {
public:
    FbxNodeMatcher(const aiScene& scene, std::string_view bytes, SideFiles& files) : m_file(bytes) {
        // Only some versions of Assimp put the file's axes and unit on the root.
        addChildren(*scene.mRootNode, m_nodes.add(*scene.mRootNode, std::nullopt, {}), 0, 0);
        m_nodes.animations = readFbxTakes(m_file, m_matched, files);
        readInverseBinds();
        if (const auto found =
                std::ranges::find_if(m_matched, [&](const FbxNode& each) { return ignoresParentsScale(each); });
            found != m_matched.end()) {
            files.warn(fmt::format("its node '{}' should ignore its parent's scale, and does not; export it without "
                                   "segment scale compensation",
                                   m_nodes.nodes[found->node].name));
        }
    }

    AssimpNodes nodes() { return std::move(m_nodes); }

private:
    /// Assimp works them out from where each mesh is now, which need not be where it was bound.
    void readInverseBinds() {
        std::map<FbxId, const FbxNode*> byId;
        for (const FbxNode& node : m_matched) {
            byId[node.id] = &node;
        }
        for (const FbxNode& mesh : m_matched) {
            for (const FbxScene::Connection& cluster : m_file.clustersOf(mesh.id)) {
                const std::vector<double>& toBone = cluster.object->child("Transform").array;
                const std::vector<FbxScene::Connection> bones = m_file.connectedTo(cluster.id, "Model");
                if (toBone.size() == 16 && !bones.empty() && byId.contains(bones.front().id)) {
                    const FbxNode& bone = *byId[bones.front().id];
                    m_nodes.inverseBinds[{mesh.node, bone.node}] =
                        glm::inverse(bone.geometric.matrix()) * glm::make_mat4(toBone.data()) * mesh.geometric.matrix();
                }
            }
        }
    }

    /// Where that shows: the parent is scaled, at rest or in some take.
    bool ignoresParentsScale(const FbxNode& node) const {
        const std::optional<std::size_t> parent = m_nodes.nodes[node.node].parent;
        const auto isScaled = [](const Vec3& scale) { return glm::distance(scale, Vec3(1)) > 0.01; };
        const auto scalesParent = [&](const NodeAnimation& take) {
            const auto track = take.tracks.find(*parent);
            return track != take.tracks.end() && std::ranges::any_of(track->second.scale.values, isScaled);
        };
        return !node.pivots.inheritsScale && parent &&
               (isScaled(m_nodes.nodes[*parent].local.scale) || std::ranges::any_of(m_nodes.animations, scalesParent));
    }

    void addChildren(const aiNode& parent, std::size_t place, FbxId model, std::size_t depth) {
        requireModestDepth(depth);
        std::multimap<std::string, FbxScene::Connection, std::less<>> models;
        for (const FbxScene::Connection& link : m_file.connectedTo(model, "Model")) {
            models.emplace(FbxScene::nameOf(*link.object), link);
        }
        for (const aiNode* node : std::span(parent.mChildren, parent.mNumChildren)) {
            Mat4 pivoted(1);
            Mat4 geometric(1);
            for (; leadsToItsNode(*node); node = node->mChildren[0]) {
                (isGeometricPivot(node->mName.C_Str()) ? geometric : pivoted) *= fromAssimp(node->mTransformation);
            }
            const std::size_t added =
                m_nodes.add(*node, place, decompose(pivoted * geometric * fromAssimp(node->mTransformation)));
            std::string_view name = node->mName.C_Str();
            if (isPivot(name)) {
                m_nodes.nodes[added].isHelper = true;
                addChildren(*node, added, model, depth + 1);
                continue;
            }
            // Assimp numbers a name that is taken.
            while (!models.contains(name) && !name.empty()) {
                name.remove_suffix(1);
            }
            const auto found = models.lower_bound(name);
            if (found == models.end() || found->first != name) {
                addChildren(*node, added, -1, depth + 1);
                continue;
            }
            const FbxScene::Connection link = models.extract(found).mapped();
            const FbxNode& matched = m_matched.emplace_back(FbxNode{link.id, added, m_file.pivotsOf(*link.object),
                                                                    m_file.restOf(*link.object), decompose(geometric)});
            m_nodes.nodes[added].local = matched.pivots.localOf(matched.rest) * matched.geometric;
            addChildren(*node, added, link.id, depth + 1);
        }
    }

    FbxScene m_file;
    AssimpNodes m_nodes;
    std::vector<FbxNode> m_matched;
};

Vec3 declaredAxis(const aiMetadata& settings, const std::string& name, std::int32_t index) {
    std::int32_t sign = 1;
    settings.Get(name, index);
    settings.Get(name + "Sign", sign);
    Vec3 axis(0);
    axis[std::clamp(index, 0, 2)] = sign < 0 ? -1 : 1;
    return axis;
}

} // namespace

AssimpNodes fbxNodesOf(const aiScene& scene, std::string_view bytes, SideFiles& files) {
    return FbxNodeMatcher(scene, bytes, files).nodes();
}

void placeFbx(Model& model, const aiScene& scene) {
    const aiMetadata none;
    const aiMetadata& settings = scene.mMetaData ? *scene.mMetaData : none;
    // An FBX counts in centimetres, times its own factor.
    double factor = 1;
    if (float single = 1; !settings.Get("UnitScaleFactor", factor) && settings.Get("UnitScaleFactor", single)) {
        factor = single;
    }
    const Vec3 up = declaredAxis(settings, "UpAxis", 1);
    const Vec3 front = declaredAxis(settings, "FrontAxis", 2);
    model.place(glm::dot(up, front) == 0 ? glm::conjugate(facing(front, up)) : noRotation,
                factor > 0 ? factor / 100 : 0.01);
}

void convertFbxColors(Model& model, const aiScene& scene) {
    aiString creator;
    if (scene.mMetaData && scene.mMetaData->Get(AI_METADATA_SOURCE_GENERATOR, creator) &&
        std::string_view(creator.C_Str()).starts_with("Hitmark")) {
        for (Material& material : model.materials) {
            material.color = linearToSrgb(material.color);
        }
    }
}

} // namespace hitmark
