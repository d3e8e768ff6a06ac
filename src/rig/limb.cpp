#include "rig/limb.h"

#include "rig/limb_shape.h"

namespace hitmark {

namespace {

// One limb has no use for more than the instructions that every processor has.
using HWY_NAMESPACE::lanes::everywhere;
using HWY_NAMESPACE::lanes::LimbShape;

LimbShape shapeOf(const Limb& limb, const Posture& posture) {
    return {everywhere(posture.position(limb.upper)), everywhere(posture.position(limb.middle)),
            everywhere(posture.position(limb.end)), everywhere(posture.rotation(limb.upper) * limb.bend)};
}

} // namespace

Limb Limb::make(const Posture& posture, BoneIndex upper, BoneIndex middle, BoneIndex end, const Vec3& modelBend) {
    return {upper, middle, end, glm::conjugate(posture.rotation(upper)) * modelBend};
}

double Limb::length(const Posture& posture) const {
    return glm::distance(posture.position(upper), posture.position(middle)) +
           glm::distance(posture.position(middle), posture.position(end));
}

Vec3 Limb::poleToward(const Posture& posture, const Vec3& target) const {
    return shapeOf(*this, posture).poleToward(everywhere(target))[0];
}

void Limb::solve(Posture& posture, const Vec3& target, const Vec3& pole) const {
    const LimbShape::Turns turns = shapeOf(*this, posture).turnsToward(everywhere(target), everywhere(pole));
    const Quat middleRotation = turns.middle[0] * posture.rotation(middle);
    posture.turn(upper, turns.upper[0]);
    posture.setRotation(middle, middleRotation);
}

} // namespace hitmark
