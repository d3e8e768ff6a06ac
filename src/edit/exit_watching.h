/// Has one who stays where they are watch the other go.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// One who goes on talking with someone who has walked to another place gets a mark that turns them to it.
Snapshot withGoersFaced(Snapshot from);

/// After the talk, whoever is left gets a last mark that turns them to the door, the vehicle or the end of the walk,
/// and a look at a vehicle.
Snapshot withExitWatched(Snapshot from);

} // namespace hitmark
