/// Look-at IK for a head, or any other bone.
#pragma once

#include "rig/skeleton/skeleton.h"

namespace hitmark {

/// Aims a bone's front, the side that faces +Z at rest, at a point.
class Gaze {
public:
    /// The seconds by which the eyes go before the head.
    static constexpr double eyeLead = 0.18;

    /// How it turns toward what is past its limit.
    enum class Way {
        Straight, ///< By the shortest arc.
        Round,    ///< Sideways, as a neck does. The shortest arc to a child who is behind goes by the floor.
    };

    /// `limit` is the largest turn away from the animated pose, in radians.
    Gaze(const Skeleton& skeleton, BoneIndex bone, double limit, Way way = Way::Straight);

    BoneIndex bone() const { return m_bone; }
    /// `target` is in the model's space, and `weight` eases from the pose as it is.
    void apply(Posture& posture, const Vec3& target, double weight) const;
    /// The same for the eyes of a head that has them, once that has turned.
    void applyToEyes(Posture& posture, const Vec3& target, double weight) const;

private:
    /// From 1 down to 0 as a target passes behind, so that the bone does not whip from one shoulder to the other.
    double interestAt(double angle) const;
    /// These two are as far toward `wanted` as it goes. Both directions are in the face's frame.
    Vec3 straightToward(const Vec3& wanted) const;
    Vec3 roundToward(const Vec3& wanted) const;

    BoneIndex m_bone;
    BoneIndex m_neck = noBone; ///< A parent that carries nothing else, and so can share the turn.
    Quat m_toFace{1, 0, 0, 0}; ///< From the face's frame to the bone's.
    double m_limit;
    Way m_way;
    std::vector<BoneIndex> m_eyes; ///< They are turned as the head is, at rest.
};

} // namespace hitmark
