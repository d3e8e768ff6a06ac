/// Keeping blinks out of the boards.
#pragma once

#include "io/export/shot_table.h"

namespace hitmark {

/// The frame of `within` that is nearest to `frame`, and has nobody who matters in mid-blink. It is never more than a
/// quarter of a second away, and is `frame` itself if their eyes stay shut.
long frameWithOpenEyes(const Stage& stage, const ListedShot& shot, long frame, const FrameRange& within);

} // namespace hitmark
