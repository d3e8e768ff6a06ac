/// Paths as nodes of the graph. A path is solved in stretches, each up to its next pinned mark, so that a pin may wait
/// for another path, which may in turn wait for this one's earlier marks.
#pragma once

#include "motion/path_builder.h"
#include "stage/compiler/things.h"
#include "stage/features/path/actor_path.h"

#include <unordered_map>

namespace hitmark {

/// What a `path` element says, read once.
struct WrittenPath {
    ElementPtr element;
    std::vector<const Element*> marks; ///< Those that have a position.
    std::unordered_map<std::string, std::size_t> markById;
    std::vector<std::size_t> pins; ///< The marks after the first whose arrival is pinned. Each ends a stretch.
    PathPlan plan;
};

/// Null if the actor has no marks.
const WrittenPath* writtenPathOf(Graph& graph, Uid actor);
const std::shared_ptr<const ActorPath>& pathOf(Graph& graph, Uid actor);
bool hasPath(Graph& graph, Uid actor);

enum class MarkTime {
    Arrival,
    /// For a pinned mark, the time that is asked of it. That needs no earlier mark, which may be timed back from it.
    PinnedArrival,
    Departure,
};

/// Solves no more of the path than the answer needs.
double timeOfMark(Graph& graph, Uid actor, std::size_t mark, MarkTime which);

} // namespace hitmark
