/// Finds what a conversation's coverage should cut away to, before the talk, in its pauses and after it.
#pragma once

#include "edit/coverage.h"
#include "stage/features/say/say.h"

namespace hitmark {

/// Before the talk and after it. The stage has lines, and the talk is over at `talkEnd`. In `scene` it gives ids to the
/// marks that cuts are tied to, a short hold to an errand or an exit that ends the scene, and speed to a vehicle that
/// does.
void addOuterShots(const Stage& stage, double talkEnd, Scene& scene, CoverageHints& hints);

/// For all or a part of the silence after that line. A near shot would be left on someone who has finished speaking,
/// while things go on outside it.
CoverageHints::Pause pauseAfter(const Stage& stage, const std::vector<SpokenLine>& lines, std::size_t index,
                                const TimeSpan& silence, Scene& scene);

} // namespace hitmark
