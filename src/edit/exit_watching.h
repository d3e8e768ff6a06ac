/// Has whoever is left after a talk watch the other go.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// They get a last mark that turns them to the door, the vehicle or the end of the walk, and a look at a vehicle.
Snapshot withExitWatched(Snapshot from);

} // namespace hitmark
