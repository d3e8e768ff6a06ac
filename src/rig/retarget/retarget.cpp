#include "rig/retarget/retarget.h"

#include "base/contract.h"
#include "rig/body/stand_ins.h"
#include "rig/retarget/humanoid_retarget.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// Keys only what leaves the rest pose, from the key before it first does.
class PoseRecorder {
public:
    explicit PoseRecorder(const Skeleton& skeleton) : m_skeleton(skeleton), m_tracks(skeleton.size()) {}

    void record(double time, const Pose& pose) {
        for (BoneIndex bone = 0; bone < pose.size(); ++bone) {
            const Transform& rest = m_skeleton[bone].rest;
            const Transform& local = pose[bone];
            BoneTrack& track = m_tracks[bone];
            track.bone = bone;
            // Files store single-precision numbers.
            const auto differs = [](const Vec3& a, const Vec3& b) {
                return glm::distance(a, b) > 1e-6 * glm::length(b);
            };
            add(track.position, time, local.position, rest.position, differs(local.position, rest.position));
            add(track.rotation, time, local.rotation, rest.rotation,
                angleBetween(local.rotation, rest.rotation) > 1e-7);
            add(track.scale, time, local.scale, rest.scale, differs(local.scale, rest.scale));
        }
        m_before = time;
    }

    std::vector<BoneTrack> finish() {
        std::erase_if(m_tracks,
                      [](const BoneTrack& t) { return t.position.empty() && t.rotation.empty() && t.scale.empty(); });
        return std::move(m_tracks);
    }

private:
    template <class T>
    void add(Channel<T>& channel, double time, const T& value, const T& rest, bool differs) const {
        if (channel.empty() && differs && m_before) {
            channel.add(*m_before, rest);
        }
        if (!channel.empty() || differs) {
            channel.add(time, value);
        }
    }

    const Skeleton& m_skeleton;
    std::vector<BoneTrack> m_tracks;
    std::optional<double> m_before;
};

/// All but the bones' tracks.
Animation timelineFor(const Animation& animation, const Model& source, const Model& target, const BoneMap& map) {
    Animation timeline{animation.name, animation.duration, animation.frameRate};
    for (BoneIndex bone = 0; bone < map.size(); ++bone) {
        const auto holdsDriver = [&](const std::string& top) {
            return source.skeleton.isBelow(map[bone], source.skeleton.find(top));
        };
        if (std::ranges::any_of(animation.defaultMask, holdsDriver)) {
            timeline.defaultMask.push_back(target.skeleton[bone].name);
        }
    }
    timeline.hipTurn = animation.hipTurn;
    timeline.isStill = animation.isStill;
    timeline.staysDown = animation.staysDown;
    for (const MorphTrack& track : animation.morphTracks) {
        const auto found = std::ranges::find(target.morphNames, source.morphNames[track.target]);
        if (found != target.morphNames.end()) {
            timeline.morphTracks.push_back({static_cast<std::size_t>(found - target.morphNames.begin()), track.weight});
        }
    }
    return timeline;
}

bool hasUsableLegs(const Skeleton& skeleton, const BodyParts& parts) {
    const Body body(parts);
    return body.hasLegs() && body.legLength(Posture(skeleton, skeleton.restPose())) > 1e-9;
}

/// Limbs that the author left at rest on purpose are not among them.
std::vector<std::string> doubtsOfPairing(const Skeleton& source, const Skeleton& target, const PairedParts& parts) {
    std::vector<std::string> doubts;
    const Body from(parts.source);
    const Body to(parts.target);
    for (std::size_t side = 0; side < 2; ++side) {
        const char* name = side == 0 ? "left" : "right";
        if (to.sides[side].hasArm() && !from.sides[side].hasArm()) {
            doubts.push_back(fmt::format("nothing drives the {} arm", name));
        } else if (!to.sides[side].hasArm() && from.sides[side].hasArm()) {
            doubts.push_back(fmt::format("the model's {} arm was not found", name));
        }
    }
    if (doubts.empty() && !target.isHumanoid && source.isHumanoid && Body(target.bodyParts).hasLegs()) {
        doubts.emplace_back("the model does not stand upright on two legs, as the source does");
    }
    return doubts;
}

/// Of the bones that the animation moves.
double shareThatDrives(const Animation& animation, const BoneMap& map) {
    const auto drives = [&](const BoneTrack& track) { return std::ranges::count(map, track.bone) > 0; };
    return static_cast<double>(std::ranges::count_if(animation.tracks, drives)) /
           static_cast<double>(animation.tracks.size());
}

} // namespace

Result<std::vector<Retargeted>> retarget(const Model& source, const std::vector<std::size_t>& animations,
                                         const Model& target, const BoneMap& map, double from) {
    HITMARK_ASSERT(map.size() == target.skeleton.size());
    const PairedParts parts = PairedParts::of(source.skeleton, target.skeleton, map);
    const bool areOneAnimal = !source.skeleton.isHumanoid && !target.skeleton.isHumanoid &&
                              kinshipOf(source.skeleton, target.skeleton) != Kinship::None;
    std::optional<HumanoidRetarget> humanoid;
    if (!areOneAnimal && hasUsableLegs(source.skeleton, parts.source) && hasUsableLegs(target.skeleton, parts.target)) {
        humanoid.emplace(source, target, map, parts);
    }

    std::vector<Retargeted> results;
    for (const std::size_t index : animations) {
        const Animation& animation = source.animations[index];
        Retargeted& result = results.emplace_back(Retargeted{timelineFor(animation, source, target, map)});
        if (animation.tracks.empty()) {
            continue;
        }
        PoseRecorder recorder(target.skeleton);
        if (humanoid) {
            result.doubts = doubtsOfPairing(source.skeleton, target.skeleton, parts);
            std::ranges::move(humanoid->play(animation, from, animation.sampleTimes(),
                                             [&](double time, const Pose& pose) { recorder.record(time, pose); }),
                              std::back_inserter(result.doubts));
        } else {
            const double share = shareThatDrives(animation, map);
            if (share <= 0.5) {
                return Refusal{"the two have few bones in common, and are not both humanoids; pair their thighs, shins "
                               "and feet with <map>"};
            }
            if (share < 0.9) {
                result.doubts.push_back(
                    fmt::format("{:.0f}% of the bones that it moves drive nothing", 100 * (1 - share)));
            }
            auto [links, placement] = linkByRestPoses(source.skeleton, target.skeleton, map);
            const PoseTransfer transfer(target.skeleton, std::move(links));
            for (const double time : animation.sampleTimes()) {
                recorder.record(
                    time, transfer.apply({source.skeleton, animation.poseAt(source.skeleton, time)}, placement).pose());
            }
        }
        result.animation.tracks = recorder.finish();
        keyStandIns(result.animation, target.skeleton);
    }
    return results;
}

} // namespace hitmark
