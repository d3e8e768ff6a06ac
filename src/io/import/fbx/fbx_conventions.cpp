#include "io/import/fbx/fbx_conventions.h"

#include "base/text.h"
#include "io/import/fbx/fbx_takes.h"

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
    FbxNodeMatcher(const aiScene& scene, std::string_view bytes) : m_file(bytes) {
        // Only some versions of Assimp put the file's axes and unit on the root.
        addChildren(*scene.mRootNode, m_nodes.add(*scene.mRootNode, std::nullopt, {}), 0, 0);
        m_nodes.animations = readFbxTakes(m_file, m_matched);
    }

    AssimpNodes nodes() { return std::move(m_nodes); }

private:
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

AssimpNodes fbxNodesOf(const aiScene& scene, std::string_view bytes) {
    return FbxNodeMatcher(scene, bytes).nodes();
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

} // namespace hitmark
