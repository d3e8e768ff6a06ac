/// An actor's actions, and its part in those of others, put on the timetable and played.
#pragma once

#include "stage/features/action/staging.h"
#include "stage/stage.h"

namespace hitmark {

class StageView;

/// One action that has been staged and timed, as either of those in it sees it.
struct Deed {
    Uid element = 0;
    std::size_t with = 0; ///< The actor that it is done with; or for the partner, the one that does it.
    TimeSpan span;
    Kind kind;
};

std::span<const Deed> deedsOf(const StageActor& actor);
/// Whether it is on a seat or a bed just then, or on its way on to one or off it.
bool isSeatedAt(const StageActor& actor, double time);
/// When it starts to sit or lie down on things that move.
std::vector<double> rideStartsOf(const StageActor& actor);
/// Null unless it is in an action.
const Player* playerOf(const StageActor& actor);

/// The `missed` warning of an action.
Diagnostic missedWarning(Graph& graph, const MarkIndex& action, const std::string& why,
                         std::optional<Fix> fix = std::nullopt);

/// While compiling. Null unless it takes part in an action.
const Choreography* choreographyOf(Graph& graph, Uid actor);

} // namespace hitmark
