/// The checks that play the whole stage.
#pragma once

#include "base/progress.h"
#include "scene/scene.h"
#include "stage/stage.h"

namespace hitmark {

/// The warnings that come of playing the whole stage, which is too slow for every compile: actors that collide,
/// subjects out of frame, and cuts that cross the line. It goes by the animation alone, not by what a simulation adds.
Diagnostics review(const Scene& scene, const Stage& stage, const Progress& progress = ignoreProgress);

} // namespace hitmark
