#pragma once

#include "rig/gait.h"

#include <span>

namespace hitmark {

/// Where one foot should be, in the model's space.
struct FootGoal {
    Vec3 ankle{0};
    Vec3 ankleToToe{0};
    Quat ankleRotation{1, 0, 0, 0};
    Quat toeRotation{1, 0, 0, 0};
    Quat kneeTwist{1, 0, 0, 0}; ///< Half of the foot's yaw against the body's.
    double support = 1;         ///< How much the hips must give way to keep the foot within reach.
};

/// Tilts the body by `lean` about a point halfway up to the hips, then shifts the hips and bends the legs until each
/// foot meets its goal. `goals` run beside the gait's legs.
void pinFeet(const Gait& gait, const Quat& lean, std::span<const FootGoal> goals, Pose& pose);

} // namespace hitmark
