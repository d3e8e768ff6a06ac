/// Parents and groups, and marks that ride on things. None of these moves anything, as it stands at the playhead.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// The things, and all that is under them: children at any depth, and a wall's doors and windows.
UidSet familyOf(const Scene& scene, const UidSet& things);
/// Those of the actors that are not under another of them.
UidSet topmostOf(const Stage& stage, const UidSet& actors);

/// A `parent` of 0 frees them.
Result<Scene> setParent(const Snapshot& from, const UidSet& things, Uid parent);
/// Puts them under a new group, which stands on the floor at their middle.
Result<Edit> groupThings(const Snapshot& from, const UidSet& things);
/// Removes the groups, and selects their members.
Edit ungroup(const Snapshot& from, const UidSet& groups);

/// Makes the mark ride on a thing, or on another mark; with 0, on nothing.
Scene rideOn(const Snapshot& from, Uid mark, Uid thingOrMark);
/// Frees whatever is under the `doomed` elements, rides on them or faces them, so that they can be deleted.
Scene freedFrom(const Snapshot& from, const UidSet& doomed);

/// The ground without its furniture.
Ground floorsOf(const Stage& stage);

/// Whether it is within the box of a wall.
bool isIndoors(const Stage& stage, const Vec3& place);
/// The first wall within `reach`.
std::optional<Ground::Hit> wallHitBy(const Stage& stage, const Ray& ray, double reach);

/// Its id, giving it one in `scene` if it has none.
std::string idToUse(Scene& scene, Uid thing);

} // namespace hitmark
