/// What is said about a path that cannot be solved as written, or that no body could perform.
#pragma once

#include "stage/stage.h"

namespace hitmark {

class Graph;

/// Turns what the solver could not honour into diagnostics. `marks` are the elements of the path's marks.
void reportPathProblems(const std::string& actorId, const ActorPath& path, const std::vector<const Element*>& marks,
                        Diagnostics& diagnostics);

/// Warns of motion that solves but that no body could perform: wild speeds and sharp corners. Needs a path.
void checkPlausibility(Graph& graph, const StageActor& actor);
/// Warns of a path that is too fast for the fastest clip of its gait, whose own speed is given.
void checkGaitRange(const StageActor& actor, const std::string& clip, double clipSpeed, Diagnostics& diagnostics);

} // namespace hitmark
