/// Paths as nodes of the graph. A path is solved in stretches, each up to its next pinned mark, so that a pin may wait
/// for another path, which may in turn wait for this one's earlier marks.
#pragma once

#include "stage/features/path/actor_path.h"
#include "stage/features/path/written_path.h"
#include "stage/features/place/place.h"

namespace hitmark {

/// Null if the actor has no marks.
const std::shared_ptr<const ActorPath>& pathOf(Graph& graph, Uid actor);
/// The actor has a path.
const Trajectory& trajectoryOf(Graph& graph, Uid actor, Timing timing);

/// The mark's `time` and its `until`. Nothing if it has none, or that is wrong.
std::optional<double> pinnedTimeOf(Graph& graph, const MarkIndex& mark);
std::optional<double> untilTimeOf(Graph& graph, const MarkIndex& mark);

enum class MarkTime {
    Arrival,
    /// For a pinned mark, the time that is asked of it. That needs no earlier mark, which may be timed back from it.
    PinnedArrival,
    Departure,
};

/// Solves no more of the path than the answer needs.
double timeOfMark(Graph& graph, Uid actor, std::size_t mark, MarkTime which);

} // namespace hitmark
