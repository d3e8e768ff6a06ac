/// Plays a routine through once on its walk, to find where an arm would brush the set, and draws the arm clear there.
#pragma once

#include "rig/locomotion/walker.h"
#include "set/ground.h"
#include "stage/features/action/routine.h"

namespace hitmark {

/// The routine's moves with their `dodges`. `baseAt` places the actor's model in the world.
Choreography rehearsed(const Routine& routine, const Walker& walker, const std::function<Transform(double)>& baseAt,
                       const Ground& ground);

} // namespace hitmark
