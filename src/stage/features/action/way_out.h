/// When a sitter gets up, and where they are bound then. That decides by which side they get on to the seat.
#pragma once

#include "stage/features/action/site.h"

namespace hitmark {

/// A walk round the seat is worse than a few brushes with the furniture, and better than going through anything.
inline constexpr double costOfWrongSide = 10;

struct WayOut {
    Vec3 goal{0};
    double weight = 0; ///< Of being on the wrong side of the seat for it.
};

/// One gets on and off by the same side. The way in has the say, unless there is none or the rise is asked for.
WayOut wayOutOf(const ActionSite& site);

/// From the `sit` at that mark, through the actions that are done from the seat.
TimeSpan roughSittingAt(Graph& graph, const MarkIndex& mark);

/// How far one who sits like that would walk for what they take next, found by trying it. 0 if they would not.
double metresToFetch(const ActionSite& site, const Staging& sitting);

} // namespace hitmark
