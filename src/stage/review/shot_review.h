/// The checks of the cut: what each shot shows, how long it lasts, and whether it cuts with the next.
#pragma once

#include "stage/review/review.h"

namespace hitmark {

Diagnostics reviewShots(const Scene& scene, const Stage& stage, const Progress& progress);

} // namespace hitmark
