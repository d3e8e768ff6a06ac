#include "rig/ik/limb.h"

#include "rig/ik/limb_shape.h"

// One limb has no use for more than the instructions that every processor has, so this is compiled only for those.
HWY_BEFORE_NAMESPACE();
namespace hitmark::HWY_NAMESPACE::lanes {

namespace {

LimbShape shapeOf(const Limb& limb, const Posture& posture) {
    return {everywhere(posture.position(limb.upper)), everywhere(posture.position(limb.middle)),
            everywhere(posture.position(limb.end)), everywhere(posture.rotation(limb.upper) * limb.bend)};
}

Vec3 poleOfLimb(const Limb& limb, const Posture& posture, const Vec3& target) {
    return shapeOf(limb, posture).poleToward(everywhere(target))[0];
}

void solveLimb(const Limb& limb, Posture& posture, const Vec3& target, const Vec3& pole) {
    const LimbShape::Turns turns = shapeOf(limb, posture).turnsToward(everywhere(target), everywhere(pole));
    const Quat middleRotation = turns.middle[0] * posture.rotation(limb.middle);
    posture.turn(limb.upper, turns.upper[0]);
    posture.setRotation(limb.middle, middleRotation);
}

} // namespace

} // namespace hitmark::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();

namespace hitmark {

Limb Limb::make(const Posture& posture, BoneIndex upper, BoneIndex middle, BoneIndex end, const Vec3& modelBend) {
    return {upper, middle, end, glm::conjugate(posture.rotation(upper)) * modelBend};
}

double Limb::length(const Posture& posture) const {
    return glm::distance(posture.position(upper), posture.position(middle)) +
           glm::distance(posture.position(middle), posture.position(end));
}

Vec3 Limb::poleToward(const Posture& posture, const Vec3& target) const {
    return HWY_NAMESPACE::lanes::poleOfLimb(*this, posture, target);
}

void Limb::solve(Posture& posture, const Vec3& target, const Vec3& pole) const {
    HWY_NAMESPACE::lanes::solveLimb(*this, posture, target, pole);
}

} // namespace hitmark
