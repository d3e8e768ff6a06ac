#include "rig/retarget/retarget.h"

#include "base/contract.h"

#include <array>

namespace hitmark {

namespace {

struct LegPair {
    std::array<BoneIndex, 2> thighs{};
    std::array<BoneIndex, 2> feet{};

    /// The rotation from upright and facing +Z to the way this body stands.
    Quat orientation(const Posture& rest) const {
        const Vec3 up = nearestAxis(rest.position(thighs[0]) + rest.position(thighs[1]) - rest.position(feet[0]) -
                                    rest.position(feet[1]));
        return facing(nearestAxis(glm::cross(rest.position(thighs[0]) - rest.position(thighs[1]), up)), up);
    }

    double length(const Posture& rest) const { return glm::distance(rest.position(thighs[0]), rest.position(feet[0])); }

    double lowestFoot(const Posture& posture, const Vec3& up) const {
        return std::min(glm::dot(posture.position(feet[0]), up), glm::dot(posture.position(feet[1]), up));
    }
};

std::optional<LegPair> mappedLegs(const Skeleton& source, const Skeleton& target, const BoneMap& map,
                                  const HumanoidBones& parts) {
    const auto part = [&](std::string_view name) {
        const auto found = parts.find(name);
        return found == parts.end() ? noBone : found->second;
    };
    const LegPair legs{{part("thigh_l"), part("thigh_r")}, {part("foot_l"), part("foot_r")}};
    for (const BoneIndex bone : {legs.thighs[0], legs.thighs[1], legs.feet[0], legs.feet[1]}) {
        if (bone >= target.size() || map[bone] >= source.size()) {
            return std::nullopt;
        }
    }
    return legs;
}

/// The target's parts, from its own names or else from those of the source bones that drive them.
HumanoidBones targetParts(const Skeleton& source, const Skeleton& target, const BoneMap& map) {
    HumanoidBones parts = findHumanoidBones(target);
    for (const auto& [part, bone] : findHumanoidBones(source)) {
        if (const auto driven = std::ranges::find(map, bone); driven != map.end()) {
            parts.emplace(part, static_cast<BoneIndex>(driven - map.begin()));
        }
    }
    return parts;
}

/// For each target bone, the turn that takes its limb from its own rest pose into the source's.
std::vector<Quat> restCorrections(const Posture& source, const Posture& target, const Quat& toTarget,
                                  const BoneMap& map, const HumanoidBones& parts) {
    std::vector<BoneIndex> pointsAt(map.size(), noBone);
    for (const auto& [upper, lower] :
         {std::pair("upper_arm", "forearm"), {"forearm", "hand"}, {"thigh", "shin"}, {"shin", "foot"}}) {
        for (const std::string side : {"_l", "_r"}) {
            const auto from = parts.find(upper + side);
            const auto to = parts.find(lower + side);
            if (from != parts.end() && to != parts.end() && map[from->second] != noBone && map[to->second] != noBone) {
                pointsAt[from->second] = to->second;
            }
        }
    }
    std::vector<Quat> corrections(map.size(), noRotation);
    for (BoneIndex bone = 0; bone < map.size(); ++bone) {
        const BoneIndex parent = target.skeleton()[bone].parent;
        corrections[bone] = parent == noBone ? noRotation : corrections[parent];
        if (const BoneIndex child = pointsAt[bone]; child != noBone) {
            const Vec3 own = corrections[bone] * (target.position(child) - target.position(bone));
            const Vec3 wanted = toTarget * (source.position(map[child]) - source.position(map[bone]));
            corrections[bone] = rotationBetween(own, wanted) * corrections[bone];
        }
    }
    return corrections;
}

} // namespace

bool isSameRig(const Animation& animation, const Skeleton& source, const Skeleton& target) {
    const auto matches = [&](const BoneTrack& track) {
        const Bone& bone = source[track.bone];
        const BoneIndex twin = target.find(bone.name);
        return twin != noBone && angleBetween(bone.rest.position, target[twin].rest.position) < 0.2;
    };
    // Nine tracks in ten are enough, since exporters add and drop helper bones.
    const auto matched = static_cast<std::size_t>(std::ranges::count_if(animation.tracks, matches));
    return matched > 0 && matched * 10 >= animation.tracks.size() * 9;
}

Animation copyAnimation(const Animation& animation, const Skeleton& source, const Skeleton& target) {
    double sourceSize = 0;
    double targetSize = 0;
    Animation copy = animation;
    std::erase_if(copy.tracks, [&](const BoneTrack& track) { return target.find(source[track.bone].name) == noBone; });
    for (const BoneTrack& track : copy.tracks) {
        sourceSize += glm::length(source[track.bone].rest.position);
        targetSize += glm::length(target[target.find(source[track.bone].name)].rest.position);
    }
    const double ratio = sourceSize > 0 ? targetSize / sourceSize : 1;
    for (BoneTrack& track : copy.tracks) {
        const Vec3 sourceRest = source[track.bone].rest.position;
        track.bone = target.find(source[track.bone].name);
        for (Vec3& position : track.position.values) {
            position = target[track.bone].rest.position + (position - sourceRest) * ratio;
        }
    }
    return copy;
}

Result<Animation> retarget(const Animation& animation, const Skeleton& source, const Skeleton& target,
                           const BoneMap& map) {
    HITMARK_ASSERT(map.size() == target.size());
    const HumanoidBones parts = targetParts(source, target, map);
    const std::optional<LegPair> legs = mappedLegs(source, target, map, parts);
    if (!legs) {
        return Refusal{
            "its bones have other names, and its thighs and feet could not be matched; pair them with <map>"};
    }
    const LegPair sourceLegs{{map[legs->thighs[0]], map[legs->thighs[1]]}, {map[legs->feet[0]], map[legs->feet[1]]}};
    const Posture sourceRest(source, source.restPose());
    const Posture targetRest(target, target.restPose());
    if (sourceLegs.length(sourceRest) < 1e-12) {
        return Refusal{"its legs have no length"};
    }
    const Quat toTarget = legs->orientation(targetRest) * glm::conjugate(sourceLegs.orientation(sourceRest));
    const Vec3 up = legs->orientation(targetRest) * unitY;
    const double ratio = legs->length(targetRest) / sourceLegs.length(sourceRest);
    const std::vector<Quat> corrections = restCorrections(sourceRest, targetRest, toTarget, map, parts);
    const auto pelvis = [](const Posture& posture, const LegPair& pair) {
        return (posture.position(pair.thighs[0]) + posture.position(pair.thighs[1])) / 2.0;
    };
    const BoneIndex hub = target.hub();
    const Vec3 start = toTarget * pelvis(Posture(source, animation.poseAt(source, 0)), sourceLegs) * ratio;

    const int frames = static_cast<int>(std::clamp(std::round(animation.duration * animation.frameRate), 1.0, 1e5));
    std::vector<Posture> postures;
    std::vector<double> footHeights;
    for (int frame = 0; frame <= frames; ++frame) {
        const Posture played(source, animation.poseAt(source, animation.duration * frame / frames));
        Posture posture = targetRest;
        for (BoneIndex bone = 0; bone < target.size(); ++bone) {
            if (map[bone] != noBone) {
                // The source bone's turn from its rest pose, in the model's space, is put on the target's.
                const Quat change = played.rotation(map[bone]) * glm::conjugate(sourceRest.rotation(map[bone]));
                posture.setRotation(bone, toTarget * change * glm::conjugate(toTarget) * corrections[bone] *
                                              targetRest.rotation(bone));
            }
        }
        posture.move(hub, toTarget * pelvis(played, sourceLegs) * ratio - start + pelvis(targetRest, *legs) -
                              pelvis(posture, *legs));
        footHeights.push_back(legs->lowestFoot(posture, up));
        postures.push_back(std::move(posture));
    }

    // The ground is where the lower foot spends its lowest moments, a few stray frames aside.
    std::ranges::sort(footHeights);
    const double lift = legs->lowestFoot(targetRest, up) - footHeights[footHeights.size() / 10];
    Animation result{.name = animation.name, .frameRate = animation.frameRate};
    for (int frame = 0; frame <= frames; ++frame) {
        Posture& posture = postures[static_cast<std::size_t>(frame)];
        posture.move(hub, up * lift);
        result.record(animation.duration * frame / frames, posture.pose());
    }
    result.dropStillChannels(target);
    return result;
}

} // namespace hitmark
