#include "rig/ik/gaze.h"

#include "base/contract.h"

namespace hitmark {

Gaze::Gaze(const Skeleton& skeleton, BoneIndex bone, double limit) : m_bone(bone), m_limit(limit) {
    HITMARK_ASSERT(bone < skeleton.size());
    m_toFace = glm::conjugate(Posture(skeleton, skeleton.restPose()).rotation(bone));
    const BoneIndex parent = skeleton[bone].parent;
    if (parent != noBone && skeleton.children(parent).size() == 1) {
        m_neck = parent;
    }
}

void Gaze::apply(Posture& posture, const Vec3& target, double weight) const {
    const Quat animated = posture.rotation(m_bone);
    const Quat face = animated * m_toFace;
    const Vec3 forward = face * unitZ;
    const auto turnToTarget = [&] {
        const Vec3 wanted = unitOr(target - posture.position(m_bone), forward);
        const double angle = angleBetween(forward, wanted);
        // Lets go of a target that passes behind, rather than whipping from one shoulder to the other.
        const double givesUpAt = (m_limit + pi) / 2;
        const double interest = m_limit >= pi ? 1 : 1 - easeInOut((angle - givesUpAt) / (pi - givesUpAt));
        const double share = angle > 0 ? std::min(angle, m_limit) / angle * interest : 0;
        const Vec3 aim = slerp(noRotation, rotationBetween(forward, wanted), share) * forward;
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
