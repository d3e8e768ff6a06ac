#pragma once

#include "stage/stage.h"

namespace hitmark {

/// Turns what the solver could not honour into diagnostics. `marks` are the elements of the path's marks.
void reportPathProblems(const std::string& actorId, const ActorPath& path, const std::vector<const Element*>& marks,
                        Diagnostics& diagnostics);

/// Warns of motion that solves but that no body could perform: wild speeds, corners and gaits.
void checkPlausibility(const StageActor& actor, const Element& element, Diagnostics& diagnostics);

} // namespace hitmark
