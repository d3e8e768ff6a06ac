#include "io/import/assimp_keys.h"

#include "base/text.h"

#include <span>

namespace hitmark {

namespace {

/// For files that count in seconds, as glTF does, rather than in frames.
double frameRateFromKeys(const NodeAnimation& animation) {
    double shortest = 1;
    for (const auto& [node, track] : animation.tracks) {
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

} // namespace

Mat4 fromAssimp(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

std::vector<NodeAnimation> nodeAnimationsOf(const aiScene& scene) {
    std::vector<NodeAnimation> all;
    for (const aiAnimation* source : std::span(scene.mAnimations, scene.mNumAnimations)) {
        const double ticks = source->mTicksPerSecond > 0 ? source->mTicksPerSecond : 25;
        NodeAnimation animation{{toUtf8(source->mName.C_Str()), std::max(0.0, source->mDuration / ticks), ticks}};
        for (const aiNodeAnim* channel : std::span(source->mChannels, source->mNumChannels)) {
            animation.tracks[channel->mNodeName.C_Str()] = trackFrom(*channel, ticks);
        }
        if (ticks < 5 || ticks > 300) {
            animation.timeline.frameRate = frameRateFromKeys(animation);
        }
        all.push_back(std::move(animation));
    }
    return all;
}

} // namespace hitmark
