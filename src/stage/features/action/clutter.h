/// The loose things that lie about when an action comes.
#pragma once

#include "stage/features/action/site.h"

namespace hitmark {

struct Clutter {
    Uid thing = 0;
    Bounds bounds; ///< In the scene.
};

/// Those that have not been taken by then, and those that were last put on `support`. It goes by rough times.
std::vector<Clutter> clutterAround(const ActionSite& site, Uid support);

} // namespace hitmark
