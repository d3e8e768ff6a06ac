/// Where a reach is to put its hand, given what the hand holds and what its target's own hands are doing.
#pragma once

#include "stage/evaluate.h"
#include "stage/features/reach/reach.h"

namespace hitmark {

/// In the world. `reach` is one of `actor`'s. It reads its target after that target's own reaches, unless that would go
/// round in a circle.
Vec3 goalOf(Evaluator& evaluator, std::size_t actor, const Reach& reach);

} // namespace hitmark
