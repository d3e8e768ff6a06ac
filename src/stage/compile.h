#pragma once

#include "scene/scene.h"
#include "stage/asset_cache.h"
#include "stage/stage.h"

namespace hitmark {

/// Never gives up: what is wrong goes into the stage's diagnostics, and the rest plays.
Stage compile(const Scene& scene, AssetCache& cache);

} // namespace hitmark
