#pragma once

#include "rig/skeleton/skeleton.h"

#include <array>

namespace hitmark {

/// The handles by which the mannequin's clips are authored. Angles are Euler degrees.
/// Each side is described as if it were the left one (+X); the right is mirrored.
struct Puppet {
    struct Arm {
        Vec3 upper{2, 0, 1};
        double elbow = 12;
        Vec3 wrist{0};
        /// Where the wrist goes instead, in the model's space, and how far that overrides the angles.
        Vec3 target{0};
        double toTarget = 0;
        Vec3 pole{0.5, -0.6, -0.6};
    };
    struct Foot {
        Vec3 toe{0.1, 0.025, 0.13};
        double pitch = 0; ///< Heel up.
        double toeBend = 0;
    };
    enum Side { Left, Right };

    Vec3 hipsOffset{0, -0.008, 0};
    Vec3 hips{0};
    Vec3 trunk{0}; ///< Shared between the spine and the chest.
    Vec3 head{0};  ///< In the model's space, so that the gaze stays steady.
    std::array<Arm, 2> arms{};
    std::array<Foot, 2> feet{};

    Pose pose(const Skeleton& mannequin) const;
};

} // namespace hitmark
