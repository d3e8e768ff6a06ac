/// The main bones of a humanoid, and the lines between them.
#pragma once

#include "rig/skeleton/model.h"

namespace hitmark {

inline constexpr std::array<const char*, 2> sideSuffixes{"_l", "_r"};
inline constexpr std::array<const char*, 5> fingerNames{"thumb", "index", "middle", "ring", "little"};
inline constexpr std::size_t jointsInFinger = 3;

/// `index2_l`, for finger 1, joint 1 and side 0.
std::string fingerPart(std::size_t finger, std::size_t joint, std::size_t side);

/// `BodyParts` as fields. A part that is missing is `noBone`.
struct Body {
    struct Side {
        BoneIndex shoulder = noBone;
        BoneIndex upperArm = noBone;
        BoneIndex forearm = noBone;
        BoneIndex hand = noBone;
        BoneIndex thigh = noBone;
        BoneIndex shin = noBone;
        BoneIndex foot = noBone;
        BoneIndex toe = noBone;
        std::array<std::array<BoneIndex, jointsInFinger>, fingerNames.size()> fingers{};

        bool hasArm() const { return upperArm != noBone && forearm != noBone && hand != noBone; }
        bool hasLeg() const { return thigh != noBone && shin != noBone && foot != noBone; }
    };

    BoneIndex hips = noBone;
    BoneIndex pelvis = noBone;
    BoneIndex spine = noBone;
    BoneIndex chest = noBone;
    BoneIndex neck = noBone;
    BoneIndex head = noBone;
    std::array<Side, 2> sides; ///< The left, then the right.

    explicit Body(const BodyParts& parts);

    bool hasLegs() const { return hips != noBone && sides[0].hasLeg() && sides[1].hasLeg(); }
    bool hasArms() const { return sides[0].hasArm() && sides[1].hasArm(); }

    // The rest need legs.

    /// The bone at which the trunk ends: the neck, or the nearest to it that there is.
    BoneIndex trunkTop() const;
    /// Between the hip joints.
    Vec3 center(const Posture& posture) const;
    Vec3 betweenFeet(const Posture& posture) const;
    /// From `center` to `trunkTop`.
    Vec3 trunk(const Posture& posture) const;
    /// These two point to the left.
    Vec3 hipLine(const Posture& posture) const;
    Vec3 shoulderLine(const Posture& posture) const;
    /// From hip to ankle, when it is straight.
    double legLength(const Posture& posture) const;
    /// Whether the legs point away from the trunk, within `tolerance` radians.
    bool isStretched(const Posture& posture, double tolerance) const;
};

/// From the head of one bone to that of another.
inline Vec3 lineBetween(const Posture& posture, BoneIndex from, BoneIndex to) {
    return posture.position(to) - posture.position(from);
}

/// At most `count` postures, evenly from that time to an animation's end, and never the very first: capture often
/// starts with a pose for calibration.
std::vector<Posture> sampleMotion(const Skeleton& skeleton, const Animation& animation, std::size_t count,
                                  double from = 0);
/// About `count` of them, through all of a model's animations.
std::vector<Posture> sampleMotion(const Model& model, std::size_t count);

/// Whether it has a mesh of its own that its bones move, which shows that its rest pose is a body's.
bool hasFlesh(const Model& model);

} // namespace hitmark
