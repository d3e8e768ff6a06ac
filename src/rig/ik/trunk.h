/// Small turns of a humanoid's hips, chest, head and eyes, on top of any upright pose.
#pragma once

#include "rig/ik/limb.h"

#include <array>

namespace hitmark {

class Trunk {
public:
    enum Joint : std::uint8_t { Hips, Spine, Chest, Neck, Head, LeftEye, RightEye, JointCount };
    /// An eye turns no further than this, in radians.
    static constexpr double eyeReach = 0.3;

    /// Nothing unless it is a humanoid with legs. `standing` is upright and faces +Z.
    static std::optional<Trunk> of(const Posture& standing);

    double legLength() const { return m_legLength; }

    /// These take the model's axes as they are when it stands, and leave the legs to the caller. A joint that the rig
    /// lacks is passed over.
    void turn(Pose& pose, Joint joint, const Quat& by) const;
    void shift(Pose& pose, const Vec3& by) const;
    /// About +Y, each shared between two bones.
    void turnChest(Pose& pose, double angle) const;
    void turnHead(Pose& pose, double angle) const;
    void turnEyes(Pose& pose, double angle) const;

    /// Puts the feet back as they are in `planted`, and lowers the hips if they would not reach.
    void replantFeet(Posture& posture, const Posture& planted) const;

private:
    std::array<BoneIndex, JointCount> m_bones{};
    std::array<Quat, JointCount> m_toParents{};
    Mat3 m_toHipsParent{1};
    std::array<Limb, 2> m_legs;
    double m_legLength = 0;
};

} // namespace hitmark
