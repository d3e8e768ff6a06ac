#include "rig/ik/trunk.h"

#include "rig/body/body.h"
#include "rig/body/stand_ins.h"
#include "rig/locomotion/slight_rotation.h"

namespace hitmark {

std::optional<Trunk> Trunk::of(const Posture& standing) {
    const Skeleton& skeleton = standing.skeleton();
    const Body body(skeleton.bodyParts);
    if (!skeleton.isHumanoid || !body.hasLegs()) {
        return std::nullopt;
    }
    Trunk trunk;
    trunk.m_bones = {skeleton.hub(),        body.spine, body.chest, body.neck, body.head, skeleton.part("eye_l"),
                     skeleton.part("eye_r")};
    for (std::size_t joint = 0; joint < JointCount; ++joint) {
        const BoneIndex parent = trunk.m_bones[joint] == noBone ? noBone : skeleton[trunk.m_bones[joint]].parent;
        trunk.m_toParents[joint] = parent == noBone ? noRotation : glm::conjugate(standing.rotation(parent));
        if (joint == Hips && parent != noBone) {
            trunk.m_toHipsParent = glm::inverse(Mat3(standing.matrices()[parent]));
        }
    }
    for (std::size_t i = 0; i < trunk.m_legs.size(); ++i) {
        const Body::Side& side = body.sides[i];
        const BoneIndex foot = standInFor(skeleton, side.foot);
        if (!skeleton.isBelow(foot, side.shin) || !skeleton.isBelow(side.shin, side.thigh)) {
            return std::nullopt;
        }
        trunk.m_legs[i] = Limb::make(standing, side.thigh, side.shin, foot, unitZ);
    }
    trunk.m_legLength = trunk.m_legs[0].length(standing);
    return trunk.m_legLength > 1e-6 ? std::optional(trunk) : std::nullopt;
}

void Trunk::turn(Pose& pose, Joint joint, const Quat& by) const {
    if (m_bones[joint] != noBone) {
        Quat& rotation = pose[m_bones[joint]].rotation;
        rotation = Quat(by.w, m_toParents[joint] * Vec3(by.x, by.y, by.z)) * rotation;
    }
}

void Trunk::shift(Pose& pose, const Vec3& by) const {
    pose[m_bones[Hips]].position += m_toHipsParent * by;
}

void Trunk::turnChest(Pose& pose, double angle) const {
    const Quat half = slightRotation(angle / 2, unitY);
    turn(pose, m_bones[Spine] == noBone ? Chest : Spine, half);
    turn(pose, m_bones[Chest] == noBone ? Spine : Chest, half);
}

void Trunk::turnHead(Pose& pose, double angle) const {
    const Quat half = slightRotation(angle / 2, unitY);
    turn(pose, m_bones[Neck] == noBone ? Head : Neck, half);
    turn(pose, Head, half);
}

void Trunk::turnEyes(Pose& pose, double angle) const {
    if (m_bones[LeftEye] != noBone) {
        const Quat by = slightRotation(std::clamp(angle, -eyeReach, eyeReach), unitY);
        turn(pose, LeftEye, by);
        turn(pose, RightEye, by);
    }
}

void Trunk::replantFeet(Posture& posture, const Posture& planted) const {
    double drop = 0;
    for (const Limb& leg : m_legs) {
        const double reach = std::max(0.995 * leg.length(posture),
                                      glm::distance(planted.position(leg.end), planted.position(leg.upper)));
        const Vec3 toAnkle = planted.position(leg.end) - posture.position(leg.upper);
        const double spread = std::min(glm::length(horizontal(toAnkle)), 0.9 * reach);
        drop = std::max(drop, std::min(-toAnkle.y - std::sqrt(reach * reach - spread * spread), 0.3 * reach));
    }
    posture.move(m_bones[Hips], -unitY * drop);
    for (const Limb& leg : m_legs) {
        const Vec3 ankle = planted.position(leg.end);
        // The knee goes on pointing over its foot.
        leg.solve(posture, ankle,
                  leg.poleToward(planted, ankle - posture.position(leg.upper) + planted.position(leg.upper)));
        posture.setRotation(leg.end, planted.rotation(leg.end));
    }
    followStandIns(posture);
}

} // namespace hitmark
