#pragma once

#include "rig/skeleton.h"

namespace hitmark {

/// Where a limb's three joints are, in any one space.
class LimbShape {
public:
    /// What to turn each bone by, in that space.
    struct Turns {
        Quat upper{1, 0, 0, 0};
        Quat middle{1, 0, 0, 0};
    };

    /// `bend` is where the middle joint points when the limb is straight.
    LimbShape(const Vec3& root, const Vec3& middle, const Vec3& end, const Vec3& bend);

    const Vec3& root() const { return m_root; }
    double length() const { return m_upperLength + m_lowerLength; }
    /// From the root straight to the end.
    double span() const { return m_span; }
    /// See `Limb`.
    Vec3 poleToward(const Vec3& target) const;
    Turns turnsToward(const Vec3& target, const Vec3& pole) const;

private:
    Vec3 m_root;
    Vec3 m_upper;
    Vec3 m_lower;
    double m_upperLength;
    double m_lowerLength;
    double m_span;
    Vec3 m_axis;
    Vec3 m_pole;
};

/// Two bones and the joint at their end: a thigh, a shin and an ankle, or the same of an arm.
struct Limb {
    BoneIndex upper = noBone;
    BoneIndex middle = noBone;
    BoneIndex end = noBone;
    /// Where the middle joint points when the limb is straight, in the upper bone's frame.
    Vec3 bend{0, 0, 1};

    /// `modelBend` is where the middle joint points in `posture`, in the model's space.
    static Limb make(const Posture& posture, BoneIndex upper, BoneIndex middle, BoneIndex end, const Vec3& modelBend);

    LimbShape shapeIn(const Posture& posture) const;
    double length(const Posture& posture) const;
    /// Where the middle joint would point if the limb swung to `target` without twisting.
    Vec3 poleToward(const Posture& posture, const Vec3& target) const;
    /// Two-bone inverse kinematics: puts `end` on `target`, or as near as it gets, with the middle joint toward `pole`.
    void solve(Posture& posture, const Vec3& target, const Vec3& pole) const;
};

} // namespace hitmark
