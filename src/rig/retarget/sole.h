/// The underside of a humanoid's foot, by which it meets the floor.
#pragma once

#include "rig/retarget/anatomy.h"

namespace hitmark {

/// Its points are from the ankle, in the foot's anatomical frame. They are all at one depth.
struct Sole {
    BoneIndex foot = noBone;
    Quat frame{1, 0, 0, 0}; ///< The foot's anatomical frame, in the bone.
    Vec3 heel{0};
    Vec3 ball{0}; ///< Where it bends, or with no toes that bend, its very front.
    double halfWidth = 0;
    /// Of the toes, if they bend: from the toe bone's head, in the same axes.
    std::optional<Vec3> tip;

    /// From the mesh. Where there is none, it is guessed from the bones.
    static Sole of(const Model& model, const Anatomy& anatomy, std::size_t side);

    Vec3 pointIn(const Posture& posture, const Vec3& point) const {
        return posture.position(foot) + posture.rotation(foot) * frame * point;
    }
    /// The level of the lower edge of the lower of heel and ball.
    double heightIn(const Posture& posture, const Vec3& up) const {
        return std::min(glm::dot(pointIn(posture, heel), up), glm::dot(pointIn(posture, ball), up)) -
               halfWidth * std::abs(glm::dot(posture.rotation(foot) * frame * unitX, up));
    }
};

using Soles = std::array<Sole, 2>;

inline Soles solesOf(const Model& model, const Anatomy& anatomy) {
    return {Sole::of(model, anatomy, 0), Sole::of(model, anatomy, 1)};
}

inline double lowestOf(const Soles& soles, const Posture& posture, const Vec3& up) {
    return std::min(soles[0].heightIn(posture, up), soles[1].heightIn(posture, up));
}

} // namespace hitmark
