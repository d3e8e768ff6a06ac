#include "rig/limb.h"

namespace hitmark {

namespace {

inline Vec3 unitOrSideways(const Vec3& v, const Vec3& axis) {
    const double length = glm::length(v);
    return length > 1e-12 ? v * (1 / length) : sideways(axis);
}

/// Turns one unit direction into another, and its hinge into the other's. The new two are at right angles.
Quat turnBetweenFrames(const Vec3& oldAlong, const Vec3& oldHinge, const Vec3& along, const Vec3& hinge) {
    const Vec3 oldSide = unitOrSideways(glm::cross(oldHinge, oldAlong), oldAlong);
    const Vec3 oldUp = glm::cross(oldAlong, oldSide);
    const Vec3 side = glm::cross(hinge, along);
    const auto column = [&](int i) { return side * oldSide[i] + hinge * oldUp[i] + along * oldAlong[i]; };
    return glm::quat_cast(Mat3(column(0), column(1), column(2)));
}

} // namespace

LimbShape::LimbShape(const Vec3& root, const Vec3& middle, const Vec3& end, const Vec3& bend)
    : m_root(root), m_upper(middle - root), m_lower(end - middle), m_upperLength(glm::length(m_upper)),
      m_lowerLength(glm::length(m_lower)), m_span(glm::distance(root, end)),
      m_axis(m_span > 1e-12 ? (end - root) * (1 / m_span) : -unitY),
      // The hint decides only while the limb is nearly straight and its own bend says little.
      m_pole(unitOrSideways(across(m_upper + bend * (0.02 * length()), m_axis), m_axis)) {}

Vec3 LimbShape::poleToward(const Vec3& target) const {
    const Vec3 way = target - m_root;
    const double distance = glm::length(way);
    const double opening = distance + glm::dot(m_axis, way);
    if (opening <= 1e-6 * distance) {
        return rotationBetween(m_axis, way) * m_pole;
    }
    // The smallest turn from the axis to `way`, for a vector at right angles to the axis.
    return m_pole - (m_axis * distance + way) * (glm::dot(m_pole, way) / (opening * distance));
}

LimbShape::Turns LimbShape::turnsToward(const Vec3& target, const Vec3& pole) const {
    const double a = m_upperLength;
    const double b = m_lowerLength;
    if (a < 1e-9 || b < 1e-9) {
        return {};
    }
    const double distance = glm::distance(m_root, target);
    const Vec3 axis = distance > 1e-12 ? (target - m_root) * (1 / distance) : m_axis;
    const Vec3 outward = unitOrSideways(across(pole, axis), axis);
    const double reach = std::min(std::max(distance, std::abs(a - b) + 1e-9), a + b);
    const double along = std::clamp((reach * reach + a * a - b * b) / (2 * reach), -a, a);
    const Vec3 upper = axis * along + outward * std::sqrt(a * a - along * along);

    // Both bones carry their hinge axis along, so that the joint bends the way it was built to.
    const Vec3 oldHinge = glm::cross(m_axis, m_pole);
    const Vec3 hinge = glm::cross(axis, outward);
    return {turnBetweenFrames(m_upper * (1 / a), oldHinge, upper * (1 / a), hinge),
            turnBetweenFrames(m_lower * (1 / b), oldHinge, (axis * reach - upper) * (1 / b), hinge)};
}

Limb Limb::make(const Posture& posture, BoneIndex upper, BoneIndex middle, BoneIndex end, const Vec3& modelBend) {
    return {upper, middle, end, glm::conjugate(posture.rotation(upper)) * modelBend};
}

LimbShape Limb::shapeIn(const Posture& posture) const {
    return {posture.position(upper), posture.position(middle), posture.position(end), posture.rotation(upper) * bend};
}

double Limb::length(const Posture& posture) const {
    return glm::distance(posture.position(upper), posture.position(middle)) +
           glm::distance(posture.position(middle), posture.position(end));
}

Vec3 Limb::poleToward(const Posture& posture, const Vec3& target) const {
    return shapeIn(posture).poleToward(target);
}

void Limb::solve(Posture& posture, const Vec3& target, const Vec3& pole) const {
    const LimbShape::Turns turns = shapeIn(posture).turnsToward(target, pole);
    const Quat middleRotation = turns.middle * posture.rotation(middle);
    posture.turn(upper, turns.upper);
    posture.setRotation(middle, middleRotation);
}

} // namespace hitmark
