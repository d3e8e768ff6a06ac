#include "io/assimp_rig.h"

#include "base/result.h"
#include "base/text.h"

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

/// For files that count in seconds, as glTF does, rather than in frames.
double frameRateFromKeys(const Animation& animation) {
    double shortest = 1;
    for (const BoneTrack& track : animation.tracks) {
        for (std::size_t i = 1; i < track.rotation.times.size(); ++i) {
            shortest = std::min(shortest, track.rotation.times[i] - track.rotation.times[i - 1]);
        }
    }
    for (const double rate : {24.0, 25.0, 30.0, 48.0, 50.0, 60.0, 120.0}) {
        if (std::abs(shortest * rate - 1) < 0.01) {
            return rate;
        }
    }
    return 24;
}

} // namespace

Mat4 fromAssimp(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

AssimpRig::AssimpRig(const aiScene& scene, Skeleton& skeleton) : m_scene(scene), m_skeleton(skeleton) {
    // True for a node that moves a skin or is animated, and false for one that only holds such nodes.
    std::map<const aiNode*, bool> roles;
    const auto mark = [&](const aiString& name) {
        const aiNode* node = scene.mRootNode->FindNode(name);
        for (const aiNode* above = node; above; above = above->mParent) {
            roles[above] = roles[above] || above == node;
        }
    };
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        for (const aiBone* bone : std::span(mesh->mBones, mesh->mNumBones)) {
            mark(bone->mName);
        }
    }
    for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations)) {
        for (const aiNodeAnim* channel : std::span(animation->mChannels, animation->mNumChannels)) {
            mark(channel->mNodeName);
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
    if (isEndOfChain || (role != roles.end() && (role->second || parent.bone != noBone || !evenlyScaled))) {
        place = {m_skeleton.add({toUtf8(node.mName.C_Str()), parent.bone, decompose(place.inBone)})};
        m_boneByName.emplace(node.mName.C_Str(), place.bone);
        m_above.push_back(parent.inBone);
    }
    m_places[&node] = place;
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        addNode(*child, place, roles, depth + 1);
    }
}

BoneIndex AssimpRig::boneOf(const aiString& name) const {
    const auto found = m_boneByName.find(name.C_Str());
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
        if (boneOf(bone->mName) != noBone && bone->mNumWeights > 0) {
            skin.emplace_back(boneOf(bone->mName), bone);
        }
    }
    // The mesh moves so that one bone keeps the bind matrix it has: an already bound one, if there is any.
    const auto bound = std::ranges::find_if(skin, [&](const auto& entry) { return m_bound[entry.first]; });
    const auto* reference = skin.empty() ? nullptr : &(bound == skin.end() ? skin.front() : *bound);
    const BoneIndex anchor = reference ? reference->first : place.bone;
    const Mat4 inAnchor = reference ? fromAssimp(reference->second->mOffsetMatrix) : place.inBone;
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

std::vector<Animation> AssimpRig::animations() const {
    std::vector<Animation> all;
    for (const aiAnimation* source : std::span(m_scene.mAnimations, m_scene.mNumAnimations)) {
        const double ticks = source->mTicksPerSecond > 0 ? source->mTicksPerSecond : 25;
        Animation animation{toUtf8(source->mName.C_Str()), std::max(0.0, source->mDuration / ticks), ticks};
        for (const aiNodeAnim* channel : std::span(source->mChannels, source->mNumChannels)) {
            BoneTrack track{boneOf(channel->mNodeName)};
            if (track.bone == noBone) {
                continue;
            }
            const Transform above = decompose(m_above[track.bone]);
            for (const aiVectorKey& key : std::span(channel->mPositionKeys, channel->mNumPositionKeys)) {
                track.position.add(key.mTime / ticks, above.apply(fromAssimp(key.mValue)));
            }
            for (const aiQuatKey& key : std::span(channel->mRotationKeys, channel->mNumRotationKeys)) {
                track.rotation.add(key.mTime / ticks,
                                   above.rotation *
                                       glm::normalize(Quat(key.mValue.w, key.mValue.x, key.mValue.y, key.mValue.z)));
            }
            for (const aiVectorKey& key : std::span(channel->mScalingKeys, channel->mNumScalingKeys)) {
                track.scale.add(key.mTime / ticks, above.scale * fromAssimp(key.mValue));
            }
            animation.tracks.push_back(std::move(track));
        }
        if (ticks < 5 || ticks > 300) {
            animation.frameRate = frameRateFromKeys(animation);
        }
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
