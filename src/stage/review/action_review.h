/// Finds the takes, puts and hand-overs that the cut does not let one see.
#pragma once

#include "stage/review/review.h"

namespace hitmark {

class ViewReview;

Diagnostics reviewActionsInCut(const Scene& scene, const Stage& stage, const ViewReview& views);

} // namespace hitmark
