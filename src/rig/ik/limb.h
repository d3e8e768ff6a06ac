#pragma once

#include "rig/skeleton/skeleton.h"

namespace hitmark {

/// Two bones and the joint at their end: a thigh, a shin and an ankle, or the same of an arm.
struct Limb {
    BoneIndex upper = noBone;
    BoneIndex middle = noBone;
    BoneIndex end = noBone;
    /// Where the middle joint points when the limb is straight, in the upper bone's frame.
    Vec3 bend{0, 0, 1};

    /// `modelBend` is where the middle joint points in `posture`, in the model's space.
    static Limb make(const Posture& posture, BoneIndex upper, BoneIndex middle, BoneIndex end, const Vec3& modelBend);

    double length(const Posture& posture) const;
    /// Where the middle joint would point if the limb swung to `target` without twisting.
    Vec3 poleToward(const Posture& posture, const Vec3& target) const;
    /// Two-bone inverse kinematics: puts `end` on `target`, or as near as it gets, with the middle joint toward `pole`.
    void solve(Posture& posture, const Vec3& target, const Vec3& pole) const;
};

} // namespace hitmark
