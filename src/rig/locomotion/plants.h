/// Finds where each foot lands, once it is known when.
#pragma once

#include "rig/locomotion/walked_path.h"

namespace hitmark {

/// A foot's time on the ground.
struct FootStance {
    double landing = 0;
    double liftOff = infinity;
    bool staysPut = false; ///< The swing before it was not a real step.
    int treads = 0;        ///< See `Footfall`.
    bool isWalkedStair = false;
    bool isSetDown = false; ///< With the other foot, after a jump of the path.
};

/// Fills in the plants of a plan that has its keys. `stances` are by foot.
void placePlants(const WalkedPath& walk, const std::vector<std::vector<FootStance>>& stances, StepPlan& plan);

} // namespace hitmark
