#include "rig/retarget/bone_map.h"

#include "rig/body/body.h"
#include "rig/body/bone_names.h"

#include <utility>

namespace hitmark {

namespace {

/// From the bone below `top` down to `bottom`, or from the highest that there is.
std::vector<BoneIndex> chainDownTo(const Skeleton& skeleton, BoneIndex top, BoneIndex bottom) {
    std::vector<BoneIndex> chain;
    for (; bottom != noBone && !skeleton.isBelow(top, bottom); bottom = skeleton[bottom].parent) {
        chain.insert(chain.begin(), bottom);
    }
    return chain;
}

/// The bones of a spine, with where each begins as a share of the way up the trunk.
struct Spine {
    std::vector<BoneIndex> bones;
    std::vector<double> starts; ///< And 1, at the end.

    Spine(const Skeleton& skeleton, const Body& body) : bones(chainDownTo(skeleton, body.hips, body.chest)) {
        const Posture rest(skeleton, skeleton.restPose());
        Vec3 before = body.center(rest);
        double length = 0;
        for (std::size_t i = 0; i <= bones.size(); ++i) {
            const Vec3 place = rest.position(i < bones.size() ? bones[i] : body.trunkTop());
            starts.push_back(length += glm::distance(std::exchange(before, place), place));
        }
        for (double& start : starts) {
            start /= std::max(length, 1e-12);
        }
    }

    BoneIndex boneAt(double share) const {
        const auto next = std::upper_bound(starts.begin() + 1, starts.end() - 1, share);
        return bones[static_cast<std::size_t>(next - starts.begin()) - 1];
    }
};

/// The two trunks may have any number of bones.
void mapTrunk(const Skeleton& source, const Skeleton& target, BoneMap& map) {
    const Body from(source.bodyParts);
    const Body to(target.bodyParts);
    if (!from.hasLegs() || !to.hasLegs()) {
        return;
    }
    const BoneIndex pelvis = from.pelvis != noBone ? from.pelvis : from.hips;
    const BoneIndex chest = from.chest != noBone ? from.chest : from.trunkTop();
    const Spine sourceSpine(source, from);
    const Spine spine(target, to);
    for (std::size_t i = 0; i < spine.bones.size(); ++i) {
        const bool isBetween = spine.bones[i] != to.chest && !sourceSpine.bones.empty();
        map[spine.bones[i]] = isBetween ? sourceSpine.boneAt((spine.starts[i] + spine.starts[i + 1]) / 2) : chest;
    }
    for (const BoneIndex bone :
         to.chest == noBone ? std::vector<BoneIndex>() : chainDownTo(target, to.chest, to.head)) {
        if (bone != to.head) {
            map[bone] = bone < to.neck || target.isBelow(to.sides[0].upperArm, bone) ? chest : from.neck;
        }
    }
    // Whatever carries both legs turns as the pelvis does, or the hip joints would part from it.
    const BoneIndex legFork = target.commonAncestor(to.sides[0].thigh, to.sides[1].thigh);
    for (const BoneIndex bone : chainDownTo(target, to.hips, legFork)) {
        map[bone] = pelvis;
    }
    map[to.hips] = pelvis;
}

/// A mitten's one finger, or the last of three, bends all the fingers beyond it.
void mapSpareFingers(const Skeleton& source, const Skeleton& target, BoneMap& map) {
    for (std::size_t side = 0; side < sideSuffixes.size(); ++side) {
        for (std::size_t joint = 0; joint < jointsInFinger; ++joint) {
            BoneIndex driver = noBone;
            for (std::size_t finger = 1; finger < fingerNames.size(); ++finger) {
                const std::string part = fingerPart(finger, joint, side);
                driver = source.part(part) != noBone ? source.part(part) : driver;
                if (target.part(part) != noBone) {
                    map[target.part(part)] = driver;
                }
            }
        }
    }
}

} // namespace

BoneMap mapNamesakes(const Skeleton& source, const Skeleton& target) {
    std::map<std::string, BoneIndex> exact;
    std::map<std::string, BoneIndex> bare;
    for (BoneIndex bone = 0; bone < source.size(); ++bone) {
        exact.emplace(source[bone].name, bone);
        bare.emplace(bareBoneName(source[bone].name), bone);
    }
    BoneMap map(target.size(), noBone);
    for (BoneIndex bone = 0; bone < target.size(); ++bone) {
        if (const auto same = exact.find(target[bone].name); same != exact.end()) {
            map[bone] = same->second;
        } else if (const auto alike = bare.find(bareBoneName(target[bone].name)); alike != bare.end()) {
            map[bone] = alike->second;
        }
    }
    for (const StandIn& standIn : target.standIns) {
        map[standIn.bone] = noBone;
    }
    return map;
}

Kinship kinshipOf(const Skeleton& source, const Skeleton& target) {
    const BoneMap map = mapNamesakes(source, target);
    const Posture from(source, source.restPose());
    const Posture to(target, target.restPose());
    const BoneIndex hub = target.hub();
    std::size_t compared = 0;
    std::vector<double> ratios;
    for (BoneIndex bone = 0; bone < target.size(); ++bone) {
        const BoneIndex parent = target[bone].parent;
        // The hub, and what is above it, may be anywhere.
        if (map[bone] == noBone || parent == noBone || map[parent] == noBone ||
            (target.isHumanoid && target.isBelow(hub, bone))) {
            continue;
        }
        const Vec3 own = glm::conjugate(to.rotation(parent)) * lineBetween(to, parent, bone);
        const Vec3 other = glm::conjugate(from.rotation(map[parent])) * lineBetween(from, map[parent], map[bone]);
        if (glm::length(own) > 1e-6 && glm::length(other) > 1e-6) {
            ++compared;
            if (angleBetween(own, other) < 0.2) {
                ratios.push_back(glm::length(own) / glm::length(other));
            }
        }
    }
    // Nine in ten are enough, since exporters add and drop helper bones, and a rest pose may be a frame of the motion.
    const auto named = std::ssize(map) - std::ranges::count(map, noBone);
    const bool limbsAreNamed = std::ranges::all_of(target.bodyParts, [&](const auto& part) {
        const bool isLimb = part.first.starts_with("shin") || part.first.starts_with("forearm");
        return !isLimb || source.part(part.first) == noBone || map[part.second] != noBone;
    });
    if (named == 0 || 10 * ratios.size() < 9 * compared || !limbsAreNamed) {
        return Kinship::None;
    }
    std::ranges::sort(ratios);
    const auto isUsual = [&](double ratio) { return std::abs(ratio / ratios[ratios.size() / 2] - 1) < 0.01; };
    return 10 * std::ranges::count_if(ratios, isUsual) >= 9 * std::ssize(ratios) ? Kinship::SameBuild
                                                                                 : Kinship::SameJoints;
}

BoneMap mapBones(const Skeleton& source, const Skeleton& target) {
    BoneMap namesakes = mapNamesakes(source, target);
    const bool eitherIsHumanoid = source.isHumanoid || target.isHumanoid;
    const Kinship kinship = kinshipOf(source, target);
    if (kinship == Kinship::SameBuild || (!eitherIsHumanoid && kinship == Kinship::SameJoints)) {
        return namesakes;
    }
    BoneMap map(target.size(), noBone);
    for (const auto& [part, bone] : target.bodyParts) {
        map[bone] = source.part(part);
    }
    mapTrunk(source, target, map);
    mapSpareFingers(source, target, map);
    // Faces, hair, twist bones and props, where they hang from bones that are paired.
    for (BoneIndex bone = 0; bone < target.size(); ++bone) {
        const BoneIndex twin = namesakes[bone];
        const BoneIndex parent = target[bone].parent;
        if (map[bone] != noBone || twin == noBone || std::ranges::count(map, twin) > 0) {
            continue;
        }
        if (!eitherIsHumanoid || (parent != noBone && map[parent] != noBone && map[parent] == source[twin].parent)) {
            map[bone] = twin;
        }
    }
    return map;
}

} // namespace hitmark
