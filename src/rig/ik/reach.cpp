#include "rig/ik/reach.h"

#include "base/contract.h"
#include "rig/body/body.h"
#include "rig/body/stand_ins.h"

namespace hitmark {

namespace {

std::vector<Limb> humanoidLegs(const Posture& rest) {
    const Skeleton& skeleton = rest.skeleton();
    std::vector<Limb> legs;
    for (const Body::Side& side : Body(skeleton.bodyParts).sides) {
        if (side.hasLeg()) {
            legs.push_back(Limb::make(rest, side.thigh, side.shin, standInFor(skeleton, side.foot), unitZ));
        }
    }
    return legs;
}

/// The two bones that swing `end`: the next two above it, but for a humanoid's twist bones.
std::pair<BoneIndex, BoneIndex> limbAbove(const Skeleton& skeleton, BoneIndex end) {
    for (const Body::Side& side : Body(skeleton.bodyParts).sides) {
        for (const auto& [upper, middle, last] :
             {std::array{side.upperArm, side.forearm, side.hand}, std::array{side.thigh, side.shin, side.foot}}) {
            if (skeleton.isHumanoid && standInFor(skeleton, last) == end && skeleton.isBelow(end, middle) &&
                skeleton.isBelow(middle, upper)) {
                return {upper, middle};
            }
        }
    }
    const BoneIndex middle = skeleton[end].parent;
    return {middle == noBone ? noBone : skeleton[middle].parent, middle};
}

} // namespace

std::optional<Reacher> Reacher::forBone(const Skeleton& skeleton, BoneIndex bone) {
    HITMARK_ASSERT(bone < skeleton.size());
    bone = standInFor(skeleton, bone);
    const auto [upper, middle] = limbAbove(skeleton, bone);
    if (upper == noBone) {
        return std::nullopt;
    }
    const Posture rest(skeleton, skeleton.restPose());
    const BoneIndex hub = skeleton.hub();
    Reacher reacher;
    for (BoneIndex above = skeleton[upper].parent; above != hub && skeleton.isBelow(above, hub);
         above = skeleton[above].parent) {
        reacher.m_trunk.insert(reacher.m_trunk.begin(), above);
    }
    const Vec3 hips = rest.position(hub);
    const bool isLeg = rest.position(upper).y < hips.y + 0.1 * glm::distance(hips, rest.position(bone));
    const double side = rest.position(upper).x < hips.x ? -1 : 1;
    reacher.m_pelvis = hub;
    // A knee leads forward; an elbow hangs back and a little out.
    if (isLeg) {
        reacher.m_limb = Limb::make(rest, upper, middle, bone, unitZ);
        reacher.m_naturalPole = {0.1 * side, 0, 1};
        reacher.m_hanging = glm::normalize(Vec3(0, -1, 0.3));
    } else {
        reacher.m_limb = Limb::make(rest, upper, middle, bone, -unitZ);
        reacher.m_naturalPole = {0.45 * side, 0, -1};
        reacher.m_hanging = glm::normalize(Vec3(0.3 * side, -0.5, 0.8));
        reacher.m_legs = humanoidLegs(rest);
        const Body::Side other = Body(skeleton.bodyParts).sides[side < 0 ? 0 : 1];
        if (reacher.isArm() && other.hasArm() && skeleton.isBelow(standInFor(skeleton, other.hand), other.forearm)) {
            reacher.m_freeArm =
                Limb::make(rest, other.upperArm, other.forearm, standInFor(skeleton, other.hand), -unitZ);
        }
    }
    return reacher;
}

void Reacher::lean(Posture& posture, const Vec3& target, double weight) const {
    const Posture upright = posture;
    if (m_legs.size() == 2) {
        crouch(posture, target, weight);
    }
    bendTrunk(posture, target, weight);
    if (m_freeArm) {
        restFreeArm(posture, upright, *m_freeArm);
    }
}

/// An arm that hung goes on hanging as the trunk bends, and in a crouch its hand comes to rest on the knee.
void Reacher::restFreeArm(Posture& posture, const Posture& upright, const Limb& arm) const {
    const Vec3 hung = upright.position(arm.end) - upright.position(arm.upper);
    const double hangs = easeInOut((-hung.y / arm.length(upright) - 0.7) / 0.15);
    const Quat carried = posture.rotation(arm.upper);
    posture.setRotation(arm.upper, slerp(carried, upright.rotation(arm.upper), hangs));

    const bool isLeft = m_naturalPole.x < 0;
    const Limb& leg = m_legs[isLeft ? 0 : 1];
    const double length = leg.length(posture);
    const double sunk = (upright.position(m_pelvis).y - posture.position(m_pelvis).y) / length;
    if (const double rests = hangs * easeInOut(sunk / 0.3); rests > 0) {
        const Vec3 outward = unitX * (isLeft ? 1.0 : -1.0);
        const Vec3 knee = glm::mix(posture.position(leg.upper), posture.position(leg.middle), 0.8) +
                          (unitY * 0.11 + outward * 0.05) * length;
        const Vec3 goal = glm::mix(posture.position(arm.end), knee, rests);
        arm.solve(posture, goal, glm::mix(arm.poleToward(posture, goal), outward * 0.8 - unitZ * 0.6, rests));
    }
}

/// The hips sink about as far as the target is below where the hand hangs.
double Reacher::depthFor(const Posture& posture, const Vec3& target) const {
    const double hanging = posture.position(m_limb.upper).y - m_limb.length(posture);
    return std::clamp(0.8 * (hanging - target.y), 0.0, 0.65 * m_legs.front().length(posture));
}

double Reacher::secondsToReach(const Posture& posture, const Vec3& target) const {
    const double arm = std::min(glm::distance(posture.position(m_limb.end), target) / m_limb.length(posture), 1.6);
    return 0.3 + 0.25 * arm + 1.25 * depthFor(posture, target) / m_legs.front().length(posture);
}

/// With the feet staying put.
void Reacher::crouch(Posture& posture, const Vec3& target, double weight) const {
    const double depth = depthFor(posture, target) * weight;
    if (depth <= 0) {
        return;
    }
    const Posture standing = posture;
    posture.move(m_pelvis, Vec3(0, -1, -0.25) * depth);
    posture.turn(m_pelvis, glm::angleAxis(depth / m_legs.front().length(posture), unitX));
    for (const Limb& leg : m_legs) {
        leg.solve(posture, standing.position(leg.end), standing.rotation(leg.upper) * leg.poleHint);
        posture.setRotation(leg.end, standing.rotation(leg.end));
    }
    followStandIns(posture);
}

/// Bends each bone of the spine toward the target, until the limb can reach it without locking straight.
void Reacher::bendTrunk(Posture& posture, const Vec3& target, double weight) const {
    constexpr double largestBend = 30 * pi / 180;
    const double comfortable = 0.96 * m_limb.length(posture);
    for (std::size_t i = 0; i < m_trunk.size(); ++i) {
        const Vec3 pivot = posture.position(m_trunk[i]);
        const Vec3 toShoulder = posture.position(m_limb.upper) - pivot;
        const Vec3 toTarget = target - pivot;
        const double a = glm::length(toShoulder);
        const double b = glm::length(toTarget);
        if (a * b < 1e-12) {
            continue;
        }
        // By the law of cosines, the angle at the pivot that leaves the shoulder a comfortable reach from the target.
        const double wanted =
            std::acos(std::clamp((a * a + b * b - comfortable * comfortable) / (2 * a * b), -1.0, 1.0));
        // The lowest bone has the longest lever, so it takes most of the bend.
        const double share = i + 1 == m_trunk.size() ? 1 : 0.7;
        const double angle = std::clamp((angleBetween(toShoulder, toTarget) - wanted) * share, 0.0, largestBend);
        if (angle > 0) {
            posture.turn(m_trunk[i], glm::angleAxis(angle * weight, unitOr(glm::cross(toShoulder, toTarget), unitX)));
        }
    }
}

void Reacher::extend(Posture& posture, Posture arrived, const Vec3& target, double weight) const {
    // An arm's goal is where it will be, seen from the shoulder, so the elbow does not lock while the body catches up.
    Posture& solved = isArm() ? arrived : posture;
    const double share = isArm() ? 1 : weight;
    const Vec3 goal = glm::mix(solved.position(m_limb.end), target, share);
    const Vec3 axis = unitOr(goal - solved.position(m_limb.upper), -unitY);
    // Swinging the pole with the limb keeps it clear of the limb's own axis everywhere the limb can go.
    const Vec3 relaxed = rotationBetween(-unitY, m_hanging) * m_naturalPole;
    const Vec3 natural = rotationBetween(m_hanging, axis) * relaxed;
    m_limb.solve(solved, goal, glm::mix(m_limb.poleToward(solved, goal), glm::normalize(natural), share));
    if (isArm()) {
        const Skeleton& skeleton = posture.skeleton();
        Pose pose = posture.releasePose();
        for (const BoneIndex bone : {m_limb.upper, m_limb.middle}) {
            pose[bone].rotation = slerp(pose[bone].rotation, arrived.pose()[bone].rotation, weight);
        }
        posture.repose(skeleton, std::move(pose));
    }
    if (m_legs.empty()) {
        followStandIns(posture);
    }
}

} // namespace hitmark
