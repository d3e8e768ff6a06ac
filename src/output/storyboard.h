#pragma once

#include "io/export/bake.h"

namespace hitmark {

/// A PDF with a frame for each shot in the range, and then a floor plan. Needs a Qt application.
void writeStoryboard(const Stage& stage, const FilePath& file, const FrameRange& frames, const Progress& progress);

} // namespace hitmark
