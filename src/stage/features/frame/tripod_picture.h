/// Judges what a camera that stands still would see at one moment.
#pragma once

#include "stage/features/frame/shoot.h"

namespace hitmark {

/// On the scale of the costs in `placing.h`.
double costOfTripodPicture(const Shoot& shoot, const Sightlines& sightlines, std::size_t sample, const Vec3& camera);

} // namespace hitmark
