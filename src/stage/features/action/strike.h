/// Where a blow lands, and with what.
#pragma once

#include "stage/features/action/staging.h"

namespace hitmark {

/// A raised fist. The left leads.
HandPose guardOf(std::size_t side);

/// The point of the fist, the sole or the palm that lands, in the posture's space.
Vec3 strikingPointOf(const ActingRig& rig, const Posture& posture, const Blow& blow);

/// Where a blow along `direction` meets the skin over that bone. `frame` places the posture in the scene.
Vec3 struckPointOf(const ActingRig& rig, const Posture& posture, const Transform& frame, const Blow& blow);

} // namespace hitmark
