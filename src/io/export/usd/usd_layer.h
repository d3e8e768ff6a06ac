/// A whole take as one USD layer.
#pragma once

#include "io/export/usd/usd_text.h"
#include "io/export/usd/usd_textures.h"

namespace hitmark {

/// Bakes the take as it writes, so that few keys are in memory at once. Adds to its notes what the layer lacks.
void writeUsdLayer(UsdText& out, Take& take, const UsdTextures& textures);

} // namespace hitmark
