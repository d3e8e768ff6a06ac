/// The shots that follow a conversation: of a door that someone leaves by, an errand, or a vehicle that drives off.
#pragma once

#include "edit/coverage.h"
#include "stage/features/say/say.h"

namespace hitmark {

/// Someone goes out by a door after the talk, and stays out.
struct DoorExit {
    std::size_t door = 0;
    double time = 0;      ///< At which they are in the doorway.
    double afterTalk = 0; ///< How long that is after the talk.
    TimeRef tie;          ///< The doorway's time, by what they do at the door or else by their next mark.
    double handling = 0;  ///< How much longer it takes them for opening or closing it, in seconds.
};
/// It gives that step an id in `scene`.
std::optional<DoorExit> doorExitOf(const Stage& stage, std::size_t leaver, double talkEnd, Scene& scene);

/// It changes `scene` as `addCutaways` says.
void addClosingShots(const Stage& stage, const SpokenLine& last, double talkEnd,
                     const std::vector<const StageActor*>& vehicles, Scene& scene, CoverageHints& hints);

} // namespace hitmark
