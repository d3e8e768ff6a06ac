/// Simple rigs end an arm at its forearm, or a leg at its shin. Such a limb is given a last bone, where its flesh ends.
#pragma once

#include "rig/body/limb_search.h"

namespace hitmark {

/// As `findFourLimbs`, and adds to the skeleton the last bones that the limbs lack.
std::optional<FourLimbs> findFourLimbsAddingTips(Model& model);

} // namespace hitmark
