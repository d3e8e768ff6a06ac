/// Drawing and reshaping walls, floors and stairs. Points are in the world.
#pragma once

#include "edit/edit.h"

namespace hitmark {

struct StairShape;

/// A closed one gets a floor, as its child.
Edit addWall(const Scene& scene, const std::vector<Vec3>& points, bool isClosed);
Result<Edit> addFloor(const Scene& scene, const std::vector<Vec3>& points);
/// A floor at the top of the stairs, as their child. It reaches any wall that is near its far edge or its sides.
Edit addLanding(const Snapshot& from, Uid stairs);
/// Raises the walls of the room in which a flight at `place` ends, so that one can stand on it under the ceiling. Not
/// if it reaches their top, or they bear an upper storey. The rooms are those of `from`.
Scene withHeadroom(const Snapshot& from, Scene scene, const Transform& place, const StairShape& shape);

/// Of a wall or a floor.
std::vector<Vec3> worldCornersOf(const Snapshot& from, Uid wallOrFloor);
/// Gives it as many other corners. A wall's doors, windows and floor go with them. Does nothing if a floor would then
/// cross itself.
Scene moveCorners(const Snapshot& from, Uid wallOrFloor, const std::vector<Vec3>& corners);
/// To the point of its wall that is nearest to `point`.
Scene slideOpening(const Snapshot& from, Uid doorOrWindow, const Vec3& point);
/// Its landing, and the marks that ride on it beyond its top, stay at the top.
Scene setSteps(const Snapshot& from, Uid stairs, int steps);

} // namespace hitmark
