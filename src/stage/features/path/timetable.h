/// Paths as nodes of the graph. A path is solved in stretches, each up to its next pinned mark, so that a pin may wait
/// for another path, which may in turn wait for this one's earlier marks.
#pragma once

#include "motion/path_builder.h"
#include "stage/features/path/actor_path.h"
#include "stage/features/path/pins.h"
#include "stage/features/path/written_path.h"
#include "stage/features/place/place.h"

namespace hitmark {

/// Null if the actor has no marks.
const std::shared_ptr<const ActorPath>& pathOf(Graph& graph, Uid actor);
/// The actor has a path.
const Trajectory& trajectoryOf(Graph& graph, Uid actor, Timing timing);
/// Likewise. Its marks are the path's steps.
SolvedPath solvedStepsOf(Graph& graph, Uid actor);

/// Solves no more of the path than the answer needs. Only an action has a beat.
double timeOfMark(Graph& graph, const MarkIndex& mark, MarkMoment moment);
/// The same, but where that moment is pinned, the time that is asked of it. That needs no earlier mark, which may be
/// timed back from it.
double askedTimeOfMark(Graph& graph, const MarkIndex& mark, MarkMoment moment);
/// When the actor would set off from the mark on `plan`, which has the path's steps up to the one after it.
double departureOnPlan(Graph& graph, const PathPlan& plan, const MarkIndex& mark);

} // namespace hitmark
