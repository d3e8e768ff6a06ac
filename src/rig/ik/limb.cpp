#include "rig/ik/limb.h"

#include "base/contract.h"
#include "rig/ik/two_bone.h"

namespace hitmark {

namespace {

TwoBoneChain chainOf(const Limb& limb, const Posture& posture) {
    HITMARK_ASSERT(std::max({limb.upper, limb.middle, limb.end}) < posture.pose().size());
    return {posture.position(limb.upper), posture.position(limb.middle), posture.position(limb.end),
            posture.rotation(limb.upper) * limb.poleHint};
}

} // namespace

Limb Limb::make(const Posture& posture, BoneIndex upper, BoneIndex middle, BoneIndex end, const Vec3& pole) {
    HITMARK_ASSERT(upper < posture.pose().size());
    return {upper, middle, end, glm::conjugate(posture.rotation(upper)) * pole};
}

double Limb::length(const Posture& posture) const {
    return glm::distance(posture.position(upper), posture.position(middle)) +
           glm::distance(posture.position(middle), posture.position(end));
}

Vec3 Limb::poleToward(const Posture& posture, const Vec3& target) const {
    return chainOf(*this, posture).poleToward(target);
}

void Limb::solve(Posture& posture, const Vec3& target, const Vec3& pole) const {
    const TwoBoneChain::Correction correction = chainOf(*this, posture).solve(target, pole);
    // Read before the upper bone turns, since that carries the lower one along.
    const Quat lowerRotation = correction.lower * posture.rotation(middle);
    posture.turn(upper, correction.upper);
    posture.setRotation(middle, lowerRotation);
}

} // namespace hitmark
