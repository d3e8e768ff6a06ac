/// Foot IK: moves the pelvis and bends the legs of a blended pose until each foot is on its goal.
#pragma once

#include "rig/locomotion/foot_goal.h"

#include <span>

namespace hitmark {

struct LegStrain {
    double drop = 0; ///< How far the pelvis had to sink.
    /// Of two legs: from the hip to the ankle, as a share of the straight leg.
    std::array<double, 2> extensions{};
};

/// Tilts the body by `lean` about a point halfway up to the pelvis, shifts the pelvis until every planted foot is
/// within reach, and then solves each leg. All is in the model's space. The gait needs a pelvis, `goals` has one for
/// each of its legs, and `pose` is of its skeleton.
///
LegStrain applyFootIk(const Gait& gait, const Quat& lean, const GaitMix& mix, std::span<const FootGoal> goals,
                      Pose& pose);

} // namespace hitmark
