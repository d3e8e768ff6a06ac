/// Finds what a conversation's coverage should cut away to, before the talk, in its pauses and after it.
#pragma once

#include "edit/coverage.h"
#include "stage/stage.h"

namespace hitmark {

/// The stage has lines, and the talk is over at `talkEnd`. In `scene` it gives ids to the marks that cuts are tied to,
/// a short hold to an errand or an exit that ends the scene, and speed to a vehicle that does.
void addCutaways(const Stage& stage, double talkEnd, Scene& scene, CoverageHints& hints);

} // namespace hitmark
