/// From a line over the set to a way that a body can travel: its ends, its heights and its speeds.
#pragma once

#include "motion/way.h"
#include "set/route_finder.h"

namespace hitmark {

Trail trailAlong(const GuideCurve& guide);
/// With one end bent so that it runs in `direction`, as gently as stays clear. Nothing if no bend does.
std::optional<Trail> joinedTo(const Trail& trail, const Vec3& direction, bool atStart, RouteFinder& finder);
/// Gives each point between the ends the height of the surface. Returns whether all are level.
bool layOn(const Ground& ground, Trail& trail);
/// It glides over the edges of steps, and is slow on a flight of them and in tight bends: the more so for one who
/// moves among the furniture from one action to another.
Way wayAlong(const Trail& trail, bool isByAction, const BodySize& body);

} // namespace hitmark
