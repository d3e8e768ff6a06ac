/// An arm or a leg of a skeleton, and two-bone IK on it.
#pragma once

#include "rig/skeleton/skeleton.h"

namespace hitmark {

/// Two bones and the joint at their end: a thigh, a shin and an ankle, or the same of an arm.
/// Targets and pole vectors are in the model's space.
struct Limb {
    BoneIndex upper = noBone;
    BoneIndex middle = noBone;
    BoneIndex end = noBone;
    /// Where the middle joint points when the limb is straight: a unit vector in the upper bone's frame.
    Vec3 poleHint{0, 0, 1};

    /// `pole` is where the middle joint points in `posture`.
    static Limb make(const Posture& posture, BoneIndex upper, BoneIndex middle, BoneIndex end, const Vec3& pole);

    /// Of both bones together.
    double length(const Posture& posture) const;
    /// The pole vector that the limb would have if it swung to `target` without twisting.
    Vec3 poleToward(const Posture& posture, const Vec3& target) const;
    /// Puts `end` on `target`, or as near as it gets, with the middle joint pointing along `pole`.
    void solve(Posture& posture, const Vec3& target, const Vec3& pole) const;
};

} // namespace hitmark
