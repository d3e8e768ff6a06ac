/// Whole-body IK for a hand or a foot that reaches for a point.
#pragma once

#include "rig/ik/limb.h"

namespace hitmark {

/// A limb that reaches, and the trunk and legs that bend when it is too short.
class Reacher {
public:
    /// Nothing if `bone` has fewer than two bones above it.
    static std::optional<Reacher> forBone(const Skeleton& skeleton, BoneIndex bone);

    const Limb& limb() const { return m_limb; }
    /// Whether turning `bone` would move the limb's end.
    bool isMovedBy(const Skeleton& skeleton, BoneIndex bone) const { return skeleton.isBelow(m_limb.middle, bone); }

    /// Lean for every reaching limb before extending any, as one limb's lean would move the other.
    /// Targets are in the model's space; `weight` eases from the pose as it is.
    void lean(Posture& posture, const Vec3& target, double weight) const;
    /// Two-bone IK on the limb itself. On the way there its joints turn evenly toward how they are in `arrived`, which
    /// is the posture with the whole of its lean.
    void extend(Posture& posture, Posture arrived, const Vec3& target, double weight) const;
    /// The seconds that a person would take to get there from `posture`.
    double secondsToReach(const Posture& posture, const Vec3& target) const;
    /// Whether it is a humanoid's arm.
    bool isArm() const { return m_legs.size() == 2; }

private:
    double depthFor(const Posture& posture, const Vec3& target) const;
    void bendTrunk(Posture& posture, const Vec3& target, double weight) const;
    void crouch(Posture& posture, const Vec3& target, double weight) const;
    void restFreeArm(Posture& posture, const Posture& upright, const Limb& arm) const;

    Limb m_limb;
    std::optional<Limb> m_freeArm;  ///< A humanoid's other one.
    std::vector<BoneIndex> m_trunk; ///< From the hips up.
    std::vector<Limb> m_legs;       ///< That bend for a low target.
    BoneIndex m_pelvis = noBone;
    Vec3 m_naturalPole{0}; ///< The pole vector of the limb when it hangs straight down.
    Vec3 m_hanging{0};     ///< The direction of the relaxed limb.
};

} // namespace hitmark
