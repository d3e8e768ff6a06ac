/// Chains of bones that move by rule: growing one on a model, waving it, and laying it along a curve.
#pragma once

#include "rig/skeleton/model.h"

namespace hitmark {

/// A tentacle to be grown. Lengths are in metres.
struct TentacleShape {
    std::string id;
    std::size_t count = 8; ///< Of bones; at least one.
    double length = 1;
    double radius = 0.06; ///< At the root; 0 for bones with no skin.
    BoneIndex parent = noBone;
    Transform root; ///< In the parent's frame, in metres.
};

/// Adds the bones `id_1` to `id_count` along the root's +Y, and a tapered skin on them.
void growTentacle(Model& model, const TentacleShape& shape);

/// A wave that travels along a chain. Angles are in radians; `cycles` is the frequency's integral over time.
struct Wave {
    double cycles = 0;
    double phase = 0;
    double offset = 0; ///< The change of phase from the first bone to the last.
    double base = 0;   ///< The amplitude at the first bone.
    double tip = 0;    ///< The amplitude at the last.

    /// `u` is 0 for the first bone and 1 for the last.
    double angleAt(double u) const {
        return std::sin(2 * pi * fraction(cycles) + phase + offset * u) * glm::mix(base, tip, u);
    }
};

/// A run of bones, each the parent of the next.
struct Chain {
    std::vector<BoneIndex> bones;

    /// Empty unless `end` is `root` or lies below it.
    static Chain between(const Skeleton& skeleton, BoneIndex root, BoneIndex end);

    /// 0 for the first bone, and 1 for the last.
    double shareAt(std::size_t index) const {
        return bones.size() > 1 ? static_cast<double>(index) / static_cast<double>(bones.size() - 1) : 0;
    }
    /// In that bone's own frame.
    Vec3 tipOf(const Posture& posture, std::size_t index) const;

    /// Turns each bone about its own `axis`.
    void applyWave(Pose& pose, const Wave& wave, const Vec3& axis) const;
    /// Turns the bones to lie along a spline from the root through `guides`, and straight on past the last of them.
    /// The chain needs a bone, and the guides are in the model's space.
    void layAlong(Posture& posture, const std::vector<Vec3>& guides) const;
};

} // namespace hitmark
