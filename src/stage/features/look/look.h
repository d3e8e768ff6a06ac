/// An actor's looks, which aim all of it or one bone at a target.
#pragma once

#include "rig/ik/gaze.h"
#include "stage/link.h"
#include "stage/stage.h"

namespace hitmark {

struct Look : Link {
    std::optional<Gaze> gaze; ///< Without it the whole actor turns.
    double lag = 0;
};

/// In the order in which they start, so that the later of two that overlap has the last word.
std::span<const Look> looksOf(const StageActor& actor);
/// In the same order, all that have any weight at `time`, and perhaps a few that are about to.
std::vector<const Look*> looksAround(const StageActor& actor, double time);

} // namespace hitmark
