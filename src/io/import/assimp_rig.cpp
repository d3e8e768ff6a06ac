#include "io/import/assimp_rig.h"

#include "base/result.h"
#include "base/text.h"
#include "io/import/fbx_conventions.h"

#include <fmt/format.h>

#include <span>

namespace hitmark {

namespace {

bool nearlyEqual(const Mat4& a, const Mat4& b) {
    const double size = glm::length(Vec3(a[0])) + glm::length(Vec3(a[1])) + glm::length(Vec3(a[2]));
    for (int column = 0; column < 4; ++column) {
        if (glm::distance(a[column], b[column]) > 1e-4 * (size + glm::length(Vec3(a[column])))) {
            return false;
        }
    }
    return true;
}

} // namespace

AssimpRig::AssimpRig(const aiScene& scene, const std::vector<NodeAnimation>& animations, Skeleton& skeleton)
    : m_skeleton(skeleton) {
    // True for a node that moves a skin or is animated, and false for one that only holds such nodes.
    std::map<const aiNode*, bool> roles;
    const auto mark = [&](const char* name) {
        const aiNode* node = scene.mRootNode->FindNode(name);
        for (const aiNode* above = node; above; above = above->mParent) {
            roles[above] = roles[above] || above == node;
        }
    };
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        for (const aiBone* bone : std::span(mesh->mBones, mesh->mNumBones)) {
            mark(bone->mName.C_Str());
        }
    }
    for (const NodeAnimation& animation : animations) {
        for (const auto& [node, track] : animation.tracks) {
            mark(node.c_str());
        }
    }
    addNode(*scene.mRootNode, {}, roles, 0);
    m_skeleton.bindAtRest();
    m_bound.resize(m_skeleton.size());
}

void AssimpRig::addNode(const aiNode& node, const Place& parent, const std::map<const aiNode*, bool>& roles,
                        int depth) {
    if (depth > static_cast<int>(maxBones)) {
        throw FileError("its nodes are nested too deeply");
    }
    Place place{parent.bone, parent.inBone * fromAssimp(node.mTransformation)};
    const auto role = roles.find(&node);
    const Vec3 scale = decompose(place.inBone).scale;
    // A holder above the first bone folds into it, unless an uneven scale would then need shear.
    const bool evenlyScaled = glm::distance(scale, Vec3(scale.y)) < 1e-5 * scale.y;
    const bool isEndOfChain = role == roles.end() && node.mNumMeshes == 0 && node.mNumChildren == 0 &&
                              roles.contains(node.mParent) && roles.at(node.mParent);
    const bool isNeeded = role != roles.end() && (role->second || parent.bone != noBone || !evenlyScaled);
    if ((isEndOfChain || isNeeded) && !isFbxPivot(node)) {
        place = {m_skeleton.add({toUtf8(node.mName.C_Str()), parent.bone, decompose(place.inBone)})};
        m_boneByName.emplace(node.mName.C_Str(), place.bone);
        m_above.push_back(parent.inBone);
    }
    m_places[&node] = place;
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        addNode(*child, place, roles, depth + 1);
    }
}

BoneIndex AssimpRig::boneOf(const std::string& name) const {
    const auto found = m_boneByName.find(name);
    return found == m_boneByName.end() ? noBone : found->second;
}

/// A bone that two meshes were bound to in different poses gets a twin for the second.
BoneIndex AssimpRig::bindBone(BoneIndex bone, const Mat4& inverseBind) {
    if (!m_bound[bone]) {
        m_bound[bone] = true;
        m_skeleton.bones[bone].inverseBind = inverseBind;
    }
    if (nearlyEqual(m_skeleton[bone].inverseBind, inverseBind)) {
        return bone;
    }
    return m_skeleton.add({m_skeleton[bone].name + "_bind", bone, {}, inverseBind});
}

void AssimpRig::bind(Mesh& mesh, const aiMesh& source, const aiNode& node) {
    const Place& place = m_places.at(&node);
    std::vector<std::pair<BoneIndex, const aiBone*>> skin;
    for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
        if (boneOf(bone->mName.C_Str()) != noBone && bone->mNumWeights > 0) {
            skin.emplace_back(boneOf(bone->mName.C_Str()), bone);
        }
    }
    // The mesh moves so that one bone keeps the bind matrix it has: an already bound one, if there is any.
    const auto bound = std::ranges::find_if(skin, [&](const auto& entry) { return m_bound[entry.first]; });
    BoneIndex anchor = place.bone;
    Mat4 inAnchor = place.inBone;
    if (!skin.empty()) {
        const auto& reference = bound == skin.end() ? skin.front() : *bound;
        anchor = reference.first;
        inAnchor = fromAssimp(reference.second->mOffsetMatrix);
    }
    const Mat4 toModel = anchor == noBone ? inAnchor : glm::inverse(m_skeleton[anchor].inverseBind) * inAnchor;
    transformMesh(mesh, toModel);

    for (const auto& [bone, weighted] : skin) {
        const BoneIndex carrier = bindBone(bone, fromAssimp(weighted->mOffsetMatrix) * glm::inverse(toModel));
        for (const aiVertexWeight& weight : std::span(weighted->mWeights, weighted->mNumWeights)) {
            if (weight.mVertexId < mesh.vertices.size()) {
                mesh.vertices[weight.mVertexId].skin.add(carrier, weight.mWeight);
            }
        }
    }
    for (Vertex& vertex : mesh.vertices) {
        if (skin.empty() && anchor != noBone) {
            m_bound[anchor] = true;
            vertex.skin.add(anchor, 1);
        }
        vertex.skin.normalize();
    }
}

std::vector<Animation> AssimpRig::onBones(std::vector<NodeAnimation> animations) const {
    std::vector<Animation> all;
    for (auto& [animation, tracks] : animations) {
        for (auto& [node, track] : tracks) {
            track.bone = boneOf(node);
            if (track.bone == noBone) {
                continue;
            }
            const Transform above = decompose(m_above[track.bone]);
            for (Vec3& position : track.position.values) {
                position = above.apply(position);
            }
            for (Quat& rotation : track.rotation.values) {
                rotation = above.rotation * rotation;
            }
            for (Vec3& scale : track.scale.values) {
                scale *= above.scale;
            }
            animation.tracks.push_back(std::move(track));
        }
        std::ranges::sort(animation.tracks, {}, &BoneTrack::bone);
        if (animation.name.empty() || std::ranges::count(all, animation.name, &Animation::name) > 0) {
            animation.name = fmt::format("{}{}", animation.name.empty() ? "animation" : animation.name, all.size() + 1);
        }
        if (!animation.tracks.empty()) {
            all.push_back(std::move(animation));
        }
    }
    return all;
}

} // namespace hitmark
