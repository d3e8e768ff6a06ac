/// Settles where a path's marks are, and the ways between them. Its times come afterwards.
#pragma once

#include "motion/trajectory.h"
#include "stage/features/path/actor_path.h"
#include "stage/features/path/routing.h"
#include "stage/features/path/written_path.h"

namespace hitmark {

/// The marks of its `plan` are the path's steps. See `ActorPath` for the other fields.
struct PlannedPath {
    PathPlan plan;
    Transform base;
    std::map<std::size_t, MarkTie> ties;
    bool isRouted = false;
    std::vector<BlockedLeg> blocked;
    /// These two are by step.
    Trajectory::Aims aims;
    Trajectory::Turnings turnings;
};

/// The actor has a path.
const PlannedPath& plannedPathOf(Graph& graph, Uid actor);

/// In the frame in which its path is solved. Unlike the whole plan, it waits only for what that mark rides on.
Vec3 positionOfMark(Graph& graph, const MarkIndex& mark);
/// Likewise, from its `heading`.
std::optional<double> writtenHeadingOf(Graph& graph, const MarkIndex& mark);

} // namespace hitmark
