#include "io/import/assimp/assimp_nodes.h"

#include "base/limits.h"
#include "base/text.h"

#include <span>

namespace hitmark {

namespace {

BoneTrack trackFrom(const aiNodeAnim& channel, double ticks) {
    BoneTrack track;
    for (const aiVectorKey& key : std::span(channel.mPositionKeys, channel.mNumPositionKeys)) {
        track.position.add(key.mTime / ticks, fromAssimp(key.mValue));
    }
    for (const aiQuatKey& key : std::span(channel.mRotationKeys, channel.mNumRotationKeys)) {
        track.rotation.add(key.mTime / ticks,
                           glm::normalize(Quat(key.mValue.w, key.mValue.x, key.mValue.y, key.mValue.z)));
    }
    for (const aiVectorKey& key : std::span(channel.mScalingKeys, channel.mNumScalingKeys)) {
        track.scale.add(key.mTime / ticks, fromAssimp(key.mValue));
    }
    return track;
}

NodeAnimation animationFrom(const aiAnimation& source, const AssimpNodes& nodes) {
    const double ticks = source.mTicksPerSecond > 0 ? source.mTicksPerSecond : 25;
    NodeAnimation animation{{toUtf8(source.mName.C_Str()), std::max(0.0, source.mDuration / ticks), ticks}};
    double shortestGap = 1;
    for (const aiNodeAnim* channel : std::span(source.mChannels, source.mNumChannels)) {
        if (const auto node = nodes.byName.find(channel->mNodeName.C_Str()); node != nodes.byName.end()) {
            const BoneTrack& track = animation.tracks[node->second] = trackFrom(*channel, ticks);
            shortestGap = std::min(shortestGap, shortestGapIn(track.rotation.times));
        }
    }
    if (ticks < 5 || ticks > 300) {
        animation.timeline.frameRate = frameRateOfKeysApart(shortestGap);
    }
    return animation;
}

void addWithChildren(AssimpNodes& nodes, const aiNode& node, std::optional<std::size_t> parent, std::size_t depth) {
    requireModestDepth(depth);
    const std::size_t place = nodes.add(node, parent, decompose(fromAssimp(node.mTransformation)));
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        addWithChildren(nodes, *child, place, depth + 1);
    }
}

} // namespace

Mat4 fromAssimp(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

AssimpNodes AssimpNodes::of(const aiScene& scene) {
    AssimpNodes nodes;
    addWithChildren(nodes, *scene.mRootNode, std::nullopt, 0);
    for (const aiAnimation* source : std::span(scene.mAnimations, scene.mNumAnimations)) {
        nodes.animations.push_back(animationFrom(*source, nodes));
    }
    return nodes;
}

std::size_t AssimpNodes::add(const aiNode& node, std::optional<std::size_t> parent, const Transform& local) {
    byName.emplace(node.mName.C_Str(), nodes.size());
    nodes.push_back({toUtf8(node.mName.C_Str()), parent, local, node.mNumMeshes > 0});
    sources.push_back(&node);
    return nodes.size() - 1;
}

void requireModestDepth(std::size_t depth) {
    limits::require(depth, maxBones, "levels of nodes");
}

} // namespace hitmark
