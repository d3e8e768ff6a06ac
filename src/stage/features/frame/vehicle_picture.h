/// What is wrong with a wide or full shot of a vehicle.
#pragma once

#include "stage/features/frame/shoot.h"

namespace hitmark {

/// On the scale of `placing.h`; 0 for a shot of anything small.
double costOfVehiclePicture(const Shoot& shoot, const Sightlines& sightlines, std::size_t sample, const Vec3& camera);

} // namespace hitmark
