/// Analytic two-bone inverse kinematics, on bare positions. `Limb` applies it to a skeleton.
#pragma once

#include "base/rotation.h"

namespace hitmark {

/// The three joints of a limb as it is posed now: hip, knee and ankle, or shoulder, elbow and wrist.
/// Every point, direction and rotation is in one space, of the caller's choice.
class TwoBoneChain {
public:
    /// What to turn each bone by. Each goes on the left of that bone's present rotation in the chain's space.
    struct Correction {
        Quat upper;
        Quat lower;
    };

    TwoBoneChain() = default;
    /// `poleHint` is the unit direction in which the middle joint points when the limb is straight.
    TwoBoneChain(const Vec3& root, const Vec3& middle, const Vec3& end, const Vec3& poleHint);

    const Vec3& root() const { return m_root; }
    /// Of both bones together.
    double length() const { return m_upperLength + m_lowerLength; }
    /// From the root straight to the end.
    double span() const { return m_span; }

    /// The pole vector that the limb would have if it swung to `target` without twisting.
    Vec3 poleToward(const Vec3& target) const;
    /// Puts the end on `target`, or as near as it gets, with the middle joint pointing along the vector `pole`.
    /// A chain in which a bone has no length is not turned.
    Correction solve(const Vec3& target, const Vec3& pole) const;

private:
    Vec3 m_root{0};
    Vec3 m_upper{0}; ///< From the root to the middle joint.
    Vec3 m_lower{0}; ///< From the middle joint to the end.
    double m_upperLength = 0;
    double m_lowerLength = 0;
    double m_span = 0;
    Vec3 m_axis{0}; ///< Unit, from the root toward the end.
    Vec3 m_pole{0}; ///< Unit, from the axis toward the middle joint.
};

} // namespace hitmark
