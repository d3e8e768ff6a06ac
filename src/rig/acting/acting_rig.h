/// A humanoid of any make, measured so that it can sit, grasp and strike with its own flesh rather than its bones.
#pragma once

#include "geometry/volume.h"
#include "rig/ik/gaze.h"
#include "rig/ik/limb.h"
#include "rig/retarget/anatomy.h"
#include "rig/retarget/sole.h"

namespace hitmark {

/// 1 on the left, which is side 0, and -1 on the right.
inline double signOfSide(std::size_t side) {
    return side == 0 ? 1 : -1;
}

/// Lengths are in the model's space.
struct ActingRig {
    /// One bone of a finger, and its rotations in its parent's frame.
    struct Knuckle {
        BoneIndex bone = noBone;
        Quat flat{1, 0, 0, 0};
        Quat clenched{1, 0, 0, 0};
    };

    /// A ball inside the flesh.
    struct Ball {
        BoneIndex bone = noBone;
        Vec3 center{0}; ///< In the bone's frame, less its scale.
        double radius = 0;
        bool isOfArm = false;

        Vec3 centerIn(const Posture& posture) const { return posture.position(bone) + posture.rotation(bone) * center; }
    };

    /// Whether it has the arms, legs and head that acting needs.
    static bool suits(const Skeleton& skeleton);

    /// The model `suits`. `standingPose` is at ease, and faces +Z.
    ActingRig(ModelPtr figure, Pose standingPose);

    ModelPtr model;
    Anatomy anatomy;
    Posture standing;
    Soles soles;
    Gaze gaze;
    BoneIndex pelvis = noBone;
    std::array<Limb, 2> arms;
    std::array<Limb, 2> legs;
    std::array<std::vector<Knuckle>, 2> fingers;
    std::vector<Ball> balls;
    /// Of a sword or the like that is a part of the mesh: from the wrist to its tip, as it stands.
    std::array<std::optional<Vec3>, 2> weapons;

    double height = 0;
    double armLength = 0;
    double thighLength = 0;
    double shinLength = 0;
    double palmLength = 0; ///< From the wrist to the knuckles.
    double palmDepth = 0;  ///< From the wrist to the face of the palm.
    double fistLength = 0; ///< From the wrist to the front of the fist.
    double thighRadius = 0;
    double hipHalfWidth = 0;
    double chestDepth = 0; ///< These two are from over the hip joints, as it stands.
    double backDepth = 0;
    double seatDrop = 0;  ///< From the hip joints down to what it sits on.
    double seatDepth = 0; ///< From the hip joints back to a chair's back.

    const Body& body() const { return anatomy.body; }
    double legLength() const { return thighLength + shinLength; }
    /// The hand that is wanted, unless only the other is empty.
    std::size_t emptyHand(std::size_t wanted) const {
        return weapons[wanted] && !weapons[1 - wanted] ? 1 - wanted : wanted;
    }
    /// How far the hips must come down for a knee to stay bent, with the foot `spread` from under them.
    double sinkFor(double spread) const {
        const double eased = 0.97 * legLength();
        return legLength() - std::sqrt(std::max(eased * eased - spread * spread, 0.25 * eased * eased));
    }
    Vec3 hipCenter() const { return body().center(standing); }
    /// Each gives a place and an anatomical frame.
    Transform frameOf(const Posture& posture, BoneIndex bone) const;
    Transform ankleIn(const Posture& posture, std::size_t side) const;
    /// The middle of the head.
    Vec3 faceIn(const Posture& posture) const;
};

/// A hand's anatomical frame, from the way that its fingers point and the way that its palm faces.
Quat handFrame(std::size_t side, const Vec3& fingers, const Vec3& palm);

/// Where a line first meets the posed skin, not counting the arms. Nothing if it misses. All are in the model's space.
std::optional<Vec3> skinAlong(const ActingRig& rig, const Posture& posture, const Vec3& from, const Vec3& toward);

} // namespace hitmark
