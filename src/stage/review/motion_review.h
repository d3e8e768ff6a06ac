/// Finds starts and stops that take no time, where the cut shows them.
#pragma once

#include "stage/review/review.h"

namespace hitmark {

Diagnostics reviewAbruptMotion(const Scene& scene, const Stage& stage);

} // namespace hitmark
