/// Warns of a vehicle that slides sideways, or turns on the spot.
#pragma once

#include "scene/scene.h"
#include "stage/stage.h"

namespace hitmark {

Diagnostics reviewVehicles(const Scene& scene, const Stage& stage);

} // namespace hitmark
