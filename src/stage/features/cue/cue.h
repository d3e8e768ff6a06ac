/// Cues: named moments that other times are tied to.
#pragma once

#include "stage/features/cue/schema.h"
#include "stage/graph/graph.h"

namespace hitmark {

/// 0 if its time is wrong.
double timeOfCue(Graph& graph, Uid cue);

} // namespace hitmark
