/// Finds what a conversation's coverage should cut away to, before the talk, in its pauses and after it.
#pragma once

#include "edit/coverage.h"
#include "stage/stage.h"

namespace hitmark {

/// Someone goes out by a door after the talk, and stays out.
struct DoorExit {
    std::size_t door = 0;
    double time = 0;      ///< At which they are in the doorway.
    double afterTalk = 0; ///< How long that is after the talk.
    TimeRef tie;          ///< The doorway's time, by the mark that they come to next.
    double opening = 0;   ///< How much longer the door takes them than if it stood open, in seconds.
};
/// It gives that mark an id in `scene`.
std::optional<DoorExit> doorExitOf(const Stage& stage, std::size_t leaver, double talkEnd, Scene& scene);

/// The stage has lines, and the talk is over at `talkEnd`. In `scene` it gives ids to the marks that cuts are tied to,
/// a short hold to an errand or an exit that ends the scene, and speed to a vehicle that does.
void addCutaways(const Stage& stage, double talkEnd, Scene& scene, CoverageHints& hints);

} // namespace hitmark
