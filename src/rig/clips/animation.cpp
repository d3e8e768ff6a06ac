#include "rig/clips/animation.h"

#include "base/contract.h"

namespace hitmark {

namespace {

template <class T>
void dropIfStill(Channel<T>& channel, const T& rest) {
    if (std::ranges::all_of(channel.values, [&](const T& value) { return glm::length(value - rest) < 1e-12; })) {
        channel = {};
    }
}

} // namespace

Pose Animation::poseAt(const Skeleton& skeleton, double time) const {
    Pose pose = skeleton.restPose();
    for (const BoneTrack& track : tracks) {
        HITMARK_ASSERT(track.bone < pose.size());
        Transform& local = pose[track.bone];
        local = {track.position.at(time, local.position), track.rotation.at(time, local.rotation),
                 track.scale.at(time, local.scale)};
    }
    return pose;
}

void Animation::record(double time, const Pose& pose) {
    HITMARK_ASSERT(tracks.empty() || tracks.size() == pose.size());
    tracks.resize(pose.size());
    for (BoneIndex bone = 0; bone < pose.size(); ++bone) {
        tracks[bone].bone = bone;
        tracks[bone].position.add(time, pose[bone].position);
        tracks[bone].rotation.add(time, pose[bone].rotation);
        tracks[bone].scale.add(time, pose[bone].scale);
    }
    duration = time;
}

void Animation::dropStillChannels(const Skeleton& skeleton) {
    for (BoneTrack& track : tracks) {
        const Transform& rest = skeleton[track.bone].rest;
        dropIfStill(track.position, rest.position);
        dropIfStill(track.rotation, rest.rotation);
        dropIfStill(track.scale, rest.scale);
    }
    std::erase_if(tracks,
                  [](const BoneTrack& t) { return t.position.empty() && t.rotation.empty() && t.scale.empty(); });
}

} // namespace hitmark
