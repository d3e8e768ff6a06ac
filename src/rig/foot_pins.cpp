#include "rig/foot_pins.h"

namespace hitmark {

namespace {

/// One leg in the model's space. Only the bones above it are composed, which is a fraction of a whole posture.
struct PosedLeg {
    Quat base;
    Quat upper;
    Quat middle;
    Vec3 footScale;
    LimbShape shape;
    bool ridesOnHub = false;
};

PosedLeg posedLeg(const Skeleton& skeleton, const Pose& pose, const Limb& limb, BoneIndex hub) {
    const Transform base = skeleton.modelTransform(pose, skeleton[limb.upper].parent);
    const Transform upper = base * pose[limb.upper];
    const Transform middle = upper * pose[limb.middle];
    return {base.rotation,
            upper.rotation,
            middle.rotation,
            middle.scale * pose[limb.end].scale,
            {upper.position, middle.position, middle.apply(pose[limb.end].position), upper.rotation * limb.bend},
            skeleton.isBelow(limb.upper, hub)};
}

/// How far the hips must go for every planted foot to be within reach.
Vec3 giveWay(std::span<const PosedLeg> legs, std::span<const FootGoal> goals) {
    Vec3 shift(0);
    const auto toAnkleOf = [&](std::size_t foot) {
        return goals[foot].ankle - legs[foot].shape.root() - (legs[foot].ridesOnHub ? shift : Vec3(0));
    };
    // In a tight turn a long body swings away from a planted foot, further than sinking can make up for.
    for (std::size_t foot = 0; foot < goals.size(); ++foot) {
        const Vec3 toAnkle = horizontal(toAnkleOf(foot));
        const double length = legs[foot].shape.length();
        if (const double excess = glm::length(toAnkle) - 0.8 * length; excess > 0) {
            shift += glm::normalize(toAnkle) * (std::min(excess, length) * goals[foot].support);
        }
    }
    double drop = 0;
    for (std::size_t foot = 0; foot < goals.size(); ++foot) {
        const double reach = std::max(0.995 * legs[foot].shape.length(), legs[foot].shape.span());
        const Vec3 toAnkle = toAnkleOf(foot);
        const double stretchSquared = std::min(toAnkle.x * toAnkle.x + toAnkle.z * toAnkle.z, 0.81 * reach * reach);
        const double needed = -toAnkle.y - std::sqrt(reach * reach - stretchSquared);
        drop = std::max(drop, std::min(needed, 0.6 * reach) * goals[foot].support);
    }
    return shift - unitY * drop;
}

void placeFoot(const Skeleton& skeleton, const Leg& leg, const PosedLeg& posed, FootGoal goal, Pose& pose) {
    if (leg.toe != leg.limb.end) {
        Vec3 toe = pose[leg.toe].position;
        Quat between = noRotation;
        for (BoneIndex bone = skeleton[leg.toe].parent; bone != leg.limb.end; bone = skeleton[bone].parent) {
            toe = pose[bone].apply(toe);
            between = pose[bone].rotation * between;
        }
        // Bones between the ankle and the toe keep the clip's bend, so the foot is swung to make up for them.
        const Vec3 actual = goal.ankleRotation * (posed.footScale * toe);
        if (const Vec3 miss = goal.ankleToToe - actual; glm::dot(miss, miss) > 1e-18) {
            goal.ankleRotation = rotationBetween(actual, goal.ankleToToe) * goal.ankleRotation;
            goal.ankle += goal.ankleToToe - unitOr(goal.ankleToToe, unitZ) * glm::length(actual);
        }
        pose[leg.toe].rotation = glm::conjugate(goal.ankleRotation * between) * goal.toeRotation;
    }
    const LimbShape::Turns turns =
        posed.shape.turnsToward(goal.ankle, goal.kneeTwist * posed.shape.poleToward(goal.ankle));
    const Quat upper = turns.upper * posed.upper;
    const Quat middle = turns.middle * posed.middle;
    pose[leg.limb.upper].rotation = glm::conjugate(posed.base) * upper;
    pose[leg.limb.middle].rotation = glm::conjugate(upper) * middle;
    pose[leg.limb.end].rotation = glm::conjugate(middle) * goal.ankleRotation;
}

} // namespace

void pinFeet(const Gait& gait, const Quat& lean, std::span<const FootGoal> goals, Pose& pose) {
    const Skeleton& skeleton = gait.standing->model().skeleton;
    Transform& hub = pose[gait.hub];
    const BoneIndex parent = skeleton[gait.hub].parent;
    const Transform above = skeleton.modelTransform(pose, parent);
    const Vec3 hips = parent == noBone ? hub.position : above.apply(hub.position);
    const auto placeHips = [&](const Vec3& place) { hub.position = parent == noBone ? place : above.unapply(place); };

    const Vec3 leaning = (hips + lean * hips) * 0.5;
    placeHips(leaning);
    hub.rotation = (parent == noBone ? lean : glm::conjugate(above.rotation) * lean * above.rotation) * hub.rotation;

    thread_local std::vector<PosedLeg> scratch;
    std::vector<PosedLeg>& legs = scratch;
    legs.clear();
    for (const Leg& leg : gait.legs) {
        legs.push_back(posedLeg(skeleton, pose, leg.limb, gait.hub));
    }
    const Vec3 shift = giveWay(legs, goals);
    placeHips(leaning + shift);
    for (std::size_t foot = 0; foot < goals.size(); ++foot) {
        // The leg was measured before the hips moved, so the goal moves the other way.
        FootGoal goal = goals[foot];
        goal.ankle -= legs[foot].ridesOnHub ? shift : Vec3(0);
        placeFoot(skeleton, gait.legs[foot], legs[foot], goal, pose);
    }
}

} // namespace hitmark
