/// The `out-of-reach` warning, and its fix.
#pragma once

#include "stage/compiler/actors.h"
#include "stage/features/reach/reach.h"

namespace hitmark {

/// `reach` is one of `view.self()`'s.
void checkReach(StageView& view, const Reach& reach);

} // namespace hitmark
