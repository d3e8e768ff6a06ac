/// Simple solids fitted to a model and to its bones, for collisions and rag dolls.
#pragma once

#include "geometry/volume.h"
#include "rig/skeleton/model.h"

#include <optional>

namespace hitmark {

/// A model as solid volumes: what collides, what is hit, and what a rag doll is made of.
struct Physique {
    /// A bone that is long enough to swing on its own, with the short bones that ride on it.
    struct Part {
        BoneIndex bone = noBone; ///< None for the one part of a model with no skeleton.
        std::size_t parent = 0;  ///< The first part is the hips, and has none.
        Volume volume;           ///< In the bone's frame, less its scale.
        double massShare = 1;
        std::size_t material = 0; ///< That most of its vertices have.
        Vec3 along{0, 1, 0};      ///< In the bone's frame.
        Vec3 forward{0, 0, 1};    ///< Likewise; square to `along`.
        /// In radians: how far it can swing fore and aft, and to each side, from a middle that is `ahead` of its rest.
        double swing = 0.6;
        double sideSwing = 0.6;
        double ahead = 0;
        /// Of a knee or an elbow, in the parent part's frame: it bends only anticlockwise about this.
        std::optional<Vec3> hinge;
    };

    VolumeFit whole; ///< Of the rest pose.
    /// Of the vertices that each bone moves most, in its frame less its scale. Nothing for a bone that has none.
    std::vector<std::optional<VolumeFit>> bones;
    std::vector<Part> parts;             ///< At least one. Parents come first.
    std::vector<std::size_t> partOfBone; ///< Indices into `parts`.

    static Physique of(const Model& model);
    /// In kilograms, at `scale`.
    double usualMass(const Vec3& scale) const;
};

/// A part's frame in the model's space, with no scale.
inline Transform frameOfBone(const Posture& posture, BoneIndex bone) {
    return bone == noBone ? Transform() : Transform{posture.position(bone), posture.rotation(bone)};
}

} // namespace hitmark
