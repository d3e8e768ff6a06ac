/// Where a foot belongs at one moment of a step: on its plant during the stance, and on an arc to the next plant during
/// the swing. The clips give the foot's roll and height, and the step plan gives its place and heading.
#pragma once

#include "rig/locomotion/step_plan.h"
#include <span>

namespace hitmark {

/// In the model's space.
struct FootGoal {
    Vec3 ankle{0};
    Quat ankleRotation{1, 0, 0, 0};
    Quat toeRotation{1, 0, 0, 0};
    Vec3 toeFromAnkle{0};      ///< In the ankle's frame.
    Quat kneeTurn{1, 0, 0, 0}; ///< Of the knee's pole vector, toward the way that the foot points.
    /// How far the pelvis gives way to keep this foot within reach: 1 in the stance, and 0 at mid-swing.
    double support = 1;
    double longest = 1; ///< From the hip to the ankle, as a share of the straight leg.
};

/// The goal of the gait's leg number `foot`. `body` is the model's transform in the world, and `yaw` its heading on the
/// path. The hips are turned `twist` further.
FootGoal footGoal(const Gait& gait, std::size_t foot, const GaitMix& mix, const FootStep& step, const Transform& body,
                  double yaw, double twist);

/// Takes a swinging foot round the other leg. The gait has two.
void steerClear(const Gait& gait, std::span<const FootStep> steps, double twist, std::span<FootGoal> goals);

} // namespace hitmark
