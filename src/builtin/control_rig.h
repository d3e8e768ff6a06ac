/// The controls by which the mannequin is animated, and the rig that turns their values into a pose of its bones.
#pragma once

#include "rig/body/body.h"
#include "rig/ik/limb.h"

#include <array>

namespace hitmark {

/// With every control at zero the figure stands at ease. Places are metres in the mannequin's space: +X is its left, +Y
/// is up and +Z is forward. Angles are Euler degrees: about X tips forward, about Y turns to the left, and about Z
/// leans to the right. A control that has one number uses the first.
enum class Control {
    // These belong to `RigPart::Body`.
    HipsShift, ///< From where they are when standing.
    Hips,      ///< Angles.
    Trunk,     ///< Angles, shared between the spine and the chest.
    Jaw,       ///< Degrees by which it is open.
    Head,      ///< Angles in the model's space, so that the gaze stays steady while the trunk turns.

    // These belong to a side. Both sides are described as if they were the left one, and the right is mirrored.
    Shoulder,   ///< Angles.
    UpperArm,   ///< Angles.
    Elbow,      ///< Degrees of bend.
    HandIk,     ///< From 0, where the two above place the hand, to 1, where the next three do.
    HandTarget, ///< The place of the wrist.
    ElbowPole,  ///< The direction in which the elbow points.
    HandArc,    ///< How far the hand bows out of the straight line, halfway to its target.
    Wrist,      ///< Angles.
    Fingers,    ///< From -0.3, which is flat, to 1, which is a fist; and second, how far the index points.
    KneeOut,    ///< How far the knee points to the side, for each metre forward.
    FootShift,  ///< Of the toe, from where it stands.
    FootPitch,  ///< Degrees by which the heel is raised.
    ToeBend,    ///< Degrees by which the toe bends up from the foot. It stays the last, which counts them.
};

/// A sheet may give one curve to `Both` sides.
enum class RigPart { Body, Left, Right, Both };

/// The value of every control at one moment.
class ControlValues {
public:
    ControlValues() { std::ranges::fill(m_values, Vec3(0)); }

    Vec3& operator()(RigPart part, Control control) { return m_values[indexOf(part, control)]; }
    const Vec3& operator()(RigPart part, Control control) const { return m_values[indexOf(part, control)]; }

private:
    static constexpr std::size_t controlCount = static_cast<std::size_t>(Control::ToeBend) + 1;
    static constexpr std::size_t partCount = 3;

    /// The control must belong to the part.
    static std::size_t indexOf(RigPart part, Control control);

    std::array<Vec3, partCount * controlCount> m_values;
};

/// Poses the trunk by angles, the legs by IK, and each arm by a mix of both.
class ControlRig {
public:
    /// Where the left toe stands.
    static inline const Vec3 standingToe{0.1, 0.025, 0.13};

    /// `skeleton` has the mannequin's bones, at any size and with none turned at rest. It outlives this.
    explicit ControlRig(const Skeleton& skeleton);

    /// Against the mannequin's.
    double legScale() const { return m_legScale; }

    Pose pose(const ControlValues& values) const;

private:
    struct Side {
        RigPart part = RigPart::Left;
        double mirror = 1; ///< -1 on the right.
        BoneIndex shoulder = noBone;
        Limb arm;
        Limb leg;
        BoneIndex toe = noBone;

        Vec3 point(const Vec3& onLeft) const { return onLeft * Vec3(mirror, 1, 1); }
        Quat rotation(const Vec3& anglesOnLeft) const {
            return fromEulerDegrees(anglesOnLeft * Vec3(1, mirror, mirror));
        }
    };

    BoneIndex bone(const std::string& name) const;
    Side findSide(RigPart part) const;
    void poseFingers(Pose& pose, const Side& side, const Vec3& fingers) const;
    void poseArm(Posture& posture, const Side& side, const ControlValues& values) const;
    void poseLeg(Posture& posture, const Side& side, const ControlValues& values) const;

    const Skeleton& m_skeleton;
    BoneIndex m_hips;
    BoneIndex m_spine;
    BoneIndex m_chest;
    BoneIndex m_neck;
    BoneIndex m_head;
    std::array<Side, 2> m_sides;
    Body m_body;
    /// The bones that the mannequin has too, which come first. IK on those alone is quicker.
    Skeleton m_core;
    double m_legScale = 1;
    double m_hipWidth = 1;
    Transform m_handSpace; ///< From the mannequin's space.
};

} // namespace hitmark
