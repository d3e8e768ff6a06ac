/// Parents: the frame in which a thing's transform, keys and path are given.
#pragma once

#include "scene/element.h"
#include "stage/graph/graph.h"
#include "stage/part.h"

namespace hitmark {

/// A parent with no model. Only its scale is passed down.
bool isGroup(const Element& thing);

// While compiling. Each `thing` is an actor.

/// 0 if it has none. That of a door or a window is its wall.
Uid parentOf(Graph& graph, Uid thing);
/// Whether it stays where it is for all time.
bool isStill(Graph& graph, Uid thing);
/// By what it holds, whatever its parent and those who handle it may do.
bool movesOfItself(Graph& graph, Uid thing);
/// In the world, as the scene starts. It waits for no time, so the set can be built before any path is solved.
const Transform& restingFrameOf(Graph& graph, Uid thing);
/// What its parent gives it as the scene starts.
Transform restingBaseOf(Graph& graph, Uid thing);
/// Under a parent that stands still and upright, a path is solved in the world, where it can be routed. Under any other
/// it is solved in the parent's frame.
bool solvesPathInWorld(Graph& graph, Uid thing);

/// How much of the timetable an answer may wait for.
enum class Timing {
    Untimed,  ///< None: no mark is pinned, and keys with tied times come in file order.
    Unturned, ///< All but the headings that marks take from `toward` and `facing`.
    Full,
};
/// In the world, by its parents, its path and its keys; not by what carries or aims it.
Transform authoredFrameAt(Graph& graph, Uid thing, double time, Timing timing);
/// Likewise, of what its parent gives it.
Transform authoredBaseAt(Graph& graph, Uid thing, double time, Timing timing);

// On a stage.

std::optional<std::size_t> parentOf(const StageActor& actor);
/// True also for the actor itself.
bool isUnder(const Stage& stage, std::size_t actor, std::size_t ancestor);
/// What its parent gives it.
Transform baseFrameOf(Evaluator& evaluator, std::size_t actor, Pass pass = Pass::Pushed);
/// The frame in which its `ActorPath` is given.
Transform pathFrameOf(Evaluator& evaluator, std::size_t actor);

} // namespace hitmark
