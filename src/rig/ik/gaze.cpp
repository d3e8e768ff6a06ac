#include "rig/ik/gaze.h"

#include "base/contract.h"
#include "rig/ik/trunk.h"

namespace hitmark {

Gaze::Gaze(const Skeleton& skeleton, BoneIndex bone, double limit, Way way)
    : m_bone(bone), m_limit(limit), m_way(limit < pi / 2 ? way : Way::Straight) {
    HITMARK_ASSERT(bone < skeleton.size());
    m_toFace = glm::conjugate(Posture(skeleton, skeleton.restPose()).rotation(bone));
    const BoneIndex parent = skeleton[bone].parent;
    if (parent != noBone && skeleton.children(parent).size() == 1) {
        m_neck = parent;
    }
    for (const BoneIndex eye : {skeleton.part("eye_l"), skeleton.part("eye_r")}) {
        if (eye != noBone && skeleton[eye].parent == bone) {
            m_eyes.push_back(eye);
        }
    }
}

void Gaze::applyToEyes(Posture& posture, const Vec3& target, double weight) const {
    const Quat head = posture.rotation(m_bone);
    for (const BoneIndex eye : m_eyes) {
        const Vec3 wanted = glm::conjugate(head) * unitOr(target - posture.position(eye), head * unitZ);
        const Vec3 turn = toRotationVector(rotationBetween(unitZ, wanted));
        const double angle = glm::length(turn);
        // They let go of what is behind, as the head does.
        const double share = angle > 0 ? std::min(angle, Trunk::eyeReach) / angle * easeInOut(2.6 - angle) : 0;
        // The lids leave less room up and down.
        const Vec3 held(std::clamp(turn.x * share, -0.13, 0.16), turn.y * share, 0);
        posture.setRotation(eye, slerp(posture.rotation(eye), head * fromRotationVector(held), weight));
    }
}

double Gaze::interestAt(double angle) const {
    const double givesUpAt = (m_limit + pi) / 2;
    return m_limit >= pi ? 1 : 1 - easeInOut((angle - givesUpAt) / (pi - givesUpAt));
}

Vec3 Gaze::straightToward(const Vec3& wanted) const {
    const double angle = angleBetween(unitZ, wanted);
    const double share = angle > 0 ? std::min(angle, m_limit) / angle * interestAt(angle) : 0;
    return slerp(noRotation, rotationBetween(unitZ, wanted), share) * unitZ;
}

Vec3 Gaze::roundToward(const Vec3& wanted) const {
    const double rise = std::clamp(elevationOf(wanted), -m_limit, m_limit);
    const double widest = std::acos(std::min(std::cos(m_limit) / std::cos(rise), 1.0));
    const double yaw = std::clamp(yawOf(wanted), -widest, widest) * interestAt(std::abs(yawOf(wanted)));
    const double pitch = rise * interestAt(angleBetween(unitZ, wanted));
    return yawRotation(yaw) * Vec3(0, std::sin(pitch), std::cos(pitch));
}

void Gaze::apply(Posture& posture, const Vec3& target, double weight) const {
    const Quat animated = posture.rotation(m_bone);
    const Quat face = animated * m_toFace;
    const Vec3 forward = face * unitZ;
    const auto turnToTarget = [&] {
        const Vec3 wanted = glm::conjugate(face) * unitOr(target - posture.position(m_bone), forward);
        const Vec3 aim = face * (m_way == Way::Round ? roundToward(wanted) : straightToward(wanted));
        return slerp(noRotation, facing(aim, face * unitY) * glm::conjugate(face), weight);
    };
    if (m_neck != noBone) {
        constexpr double neckShare = 0.4;
        posture.turn(m_neck, slerp(noRotation, turnToTarget(), neckShare));
    }
    // Worked out again, since the neck has moved the head.
    posture.setRotation(m_bone, turnToTarget() * animated);
}

} // namespace hitmark
