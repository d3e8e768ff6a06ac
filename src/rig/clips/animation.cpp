#include "rig/clips/animation.h"

#include "base/contract.h"

#include <set>

namespace hitmark {

namespace {

template <class T>
void dropIfStill(Channel<T>& channel, const T& rest) {
    if (std::ranges::all_of(channel.values, [&](const T& value) { return glm::length(value - rest) < 1e-12; })) {
        channel = {};
    }
}

} // namespace

Animation Animation::holding(const Pose& pose) {
    Animation animation{.isInPlace = true, .isStill = true};
    animation.record(0, pose);
    animation.record(2, pose);
    return animation;
}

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

std::vector<double> Animation::sampleTimes() const {
    constexpr double instant = 1e-7;
    constexpr double longestGap = 0.045;
    constexpr double mostBetweenKeys = 1e5;
    std::set<double> keys{0, duration};
    const std::vector<double>* before = nullptr;
    for (const BoneTrack& track : tracks) {
        for (const std::vector<double>* times : {&track.position.times, &track.rotation.times, &track.scale.times}) {
            // Channels mostly share their times.
            if (times->empty() || (before && *before == *times)) {
                continue;
            }
            before = times;
            for (std::size_t i = 0; i < times->size(); ++i) {
                const bool jumps = i > 0 && (*times)[i] == (*times)[i - 1];
                keys.insert(std::clamp((*times)[i] - (jumps ? instant : 0), 0.0, duration));
            }
        }
    }
    // Where each channel has times of its own, an even rate serves as well.
    constexpr double evenRate = 240;
    const bool areTooMany = static_cast<double>(keys.size()) > 100 + 2 * evenRate * duration;
    if (areTooMany) {
        keys = {0, duration};
    }
    const double gap = std::max(areTooMany ? 1 / evenRate : longestGap, duration / mostBetweenKeys);
    std::vector<double> all{0};
    for (const double time : keys) {
        const double from = all.back();
        const int pieces = static_cast<int>(std::ceil((time - from) / gap));
        for (int piece = 1; piece <= pieces; ++piece) {
            all.push_back(piece == pieces ? time : from + (time - from) * piece / pieces);
        }
    }
    return all;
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
