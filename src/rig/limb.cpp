#include "rig/limb.h"

namespace hitmark {

Limb Limb::make(const Posture& posture, BoneIndex upper, BoneIndex middle, BoneIndex end, const Vec3& modelBend) {
    return {upper, middle, end, glm::conjugate(posture.rotation(upper)) * modelBend};
}

double Limb::length(const Posture& posture) const {
    return glm::distance(posture.position(upper), posture.position(middle)) +
           glm::distance(posture.position(middle), posture.position(end));
}

Vec3 Limb::poleToward(const Posture& posture, const Vec3& target) const {
    const Vec3 root = posture.position(upper);
    const Vec3 axis = unitOr(posture.position(end) - root, -unitY);
    // The hint decides only while the limb is nearly straight and its own bend says little.
    const Vec3 hint = posture.rotation(upper) * bend * (0.02 * length(posture));
    const Vec3 pole = unitOr(across(posture.position(middle) - root + hint, axis), sideways(axis));
    return rotationBetween(axis, target - root) * pole;
}

void Limb::solve(Posture& posture, const Vec3& target, const Vec3& pole) const {
    const Vec3 root = posture.position(upper);
    const Vec3 upperSpan = posture.position(middle) - root;
    const Vec3 lowerSpan = posture.position(end) - posture.position(middle);
    const double a = glm::length(upperSpan);
    const double b = glm::length(lowerSpan);
    if (a < 1e-9 || b < 1e-9) {
        return;
    }
    const Vec3 oldAxis = unitOr(upperSpan + lowerSpan, -unitY);
    const Vec3 oldHinge = glm::cross(oldAxis, poleToward(posture, posture.position(end)));

    const Vec3 axis = unitOr(target - root, oldAxis);
    const Vec3 outward = unitOr(across(pole, axis), sideways(axis));
    const Vec3 hinge = glm::cross(axis, outward);
    const double reach = std::clamp(glm::distance(root, target), std::abs(a - b) + 1e-9, a + b);
    const double along = (reach * reach + a * a - b * b) / (2 * reach);
    const Vec3 newUpper = axis * along + outward * std::sqrt(std::max(0.0, a * a - along * along));

    // Both bones carry their hinge axis along, so that the joint bends the way it was built to.
    const auto carried = [&](BoneIndex bone, const Vec3& from, const Vec3& to) {
        return facing(to, hinge) * glm::conjugate(facing(from, oldHinge)) * posture.rotation(bone);
    };
    const Quat middleRotation = carried(middle, lowerSpan, axis * reach - newUpper);
    posture.setRotation(upper, carried(upper, upperSpan, newUpper));
    posture.setRotation(middle, middleRotation);
}

} // namespace hitmark
