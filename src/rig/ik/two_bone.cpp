// GCC leaves GLM's small functions as calls, which cost more than their arithmetic. `flatten` has them inlined.

#include "rig/ik/two_bone.h"

namespace hitmark {

namespace {

/// `v`, which is at right angles to `axis`, as a unit vector. If it has no length, any such direction will do.
Vec3 unitNormal(const Vec3& v, const Vec3& axis) {
    // Not 1 / length: this way the square root and the division, which are both slow, do not wait for each other.
    const double squared = glm::dot(v, v);
    return squared > 1e-24 ? v * (std::sqrt(squared) * (1 / squared)) : sideways(axis);
}

/// The frame whose Z is the bone and whose Y is as near to the hinge as it can be. Both are unit vectors.
Mat3 boneFrame(const Vec3& bone, const Vec3& hinge) {
    const Vec3 side = unitNormal(glm::cross(hinge, bone), bone);
    return {side, glm::cross(bone, side), bone};
}

/// The same, for a hinge that is already at right angles to the bone.
Mat3 squareBoneFrame(const Vec3& bone, const Vec3& hinge) {
    return {glm::cross(hinge, bone), hinge, bone};
}

Quat rotationBetweenFrames(const Mat3& from, const Mat3& to) {
    return glm::quat_cast(to * glm::transpose(from));
}

} // namespace

[[gnu::flatten]] TwoBoneChain::TwoBoneChain(const Vec3& root, const Vec3& middle, const Vec3& end, const Vec3& poleHint)
    : m_root(root), m_upper(middle - root), m_lower(end - middle), m_upperLength(glm::length(m_upper)),
      m_lowerLength(glm::length(m_lower)), m_span(glm::distance(root, end)),
      m_axis(m_span > 1e-12 ? (end - root) * (1 / m_span) : -unitY) {
    // The hint is short, so it decides only while the limb is nearly straight and its own bend says little.
    constexpr double hintShare = 0.02;
    m_pole = unitNormal(across(m_upper + poleHint * (hintShare * length()), m_axis), m_axis);
}

[[gnu::flatten]] Vec3 TwoBoneChain::poleToward(const Vec3& target) const {
    const Vec3 toTarget = target - m_root;
    const double distance = glm::length(toTarget);
    // The smallest turn from a to b takes a vector p that is at right angles to a to p - (a + b)(p·b) / (1 + a·b),
    // which needs no angle. Here b is left at its length, and the factors of `distance` make up for it.
    const double opening = distance + glm::dot(m_axis, toTarget);
    if (opening <= 1e-6 * distance) {
        // The target is straight behind the root, or on it, and the formula would divide by zero.
        return rotationBetween(m_axis, toTarget) * m_pole;
    }
    return m_pole - (m_axis * distance + toTarget) * (glm::dot(m_pole, toTarget) / (opening * distance));
}

[[gnu::flatten]] TwoBoneChain::Correction TwoBoneChain::solve(const Vec3& target, const Vec3& pole) const {
    const double a = m_upperLength;
    const double b = m_lowerLength;
    if (std::min(a, b) <= 1e-9) {
        return {noRotation, noRotation};
    }
    // A direction leaves a bone free to twist. Each bone also carries the middle joint's hinge to its new place, so
    // that a knee or an elbow still bends about the axis that it was built with.
    const Vec3 oldHinge = glm::cross(m_axis, m_pole);
    const Mat3 oldUpper = boneFrame(m_upper * (1 / a), oldHinge);
    const Mat3 oldLower = boneFrame(m_lower * (1 / b), oldHinge);

    const double distance = glm::distance(m_root, target);
    const Vec3 axis = distance > 1e-12 ? (target - m_root) * (1 / distance) : m_axis;
    const Vec3 outward = unitNormal(across(pole, axis), axis);

    // The bones and the axis make a triangle with sides a, b and `reach`. The law of cosines gives how far along the
    // axis the middle joint lies, and Pythagoras how far out from it.
    const double reach = std::clamp(distance, std::abs(a - b) + 1e-9, a + b);
    const double along = std::clamp((reach * reach + a * a - b * b) / (2 * reach), -a, a);
    const Vec3 upper = axis * along + outward * std::sqrt(a * a - along * along);
    const Vec3 lower = axis * reach - upper;

    const Vec3 newHinge = glm::cross(axis, outward);
    const Mat3 newUpper = squareBoneFrame(upper * (1 / a), newHinge);
    const Mat3 newLower = squareBoneFrame(lower * (1 / b), newHinge);
    return {rotationBetweenFrames(oldUpper, newUpper), rotationBetweenFrames(oldLower, newLower)};
}

} // namespace hitmark
