/// Dressing the set: dropping doors, stairs, furniture and hand props on what is under the pointer.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// A point of something's surface.
struct Touch {
    Vec3 point{0};
    Vec3 normal{0, 1, 0};
    Uid thing = 0; ///< 0 for the ground plane.

    bool isLevel() const { return normal.y > 0.6; }
};

/// What can be dropped: `door`, `window`, `stairs`, and the built-in furniture and hand props.
Names setItemNames();

/// A door or a window goes in the nearest wall. Furniture turns its back to a wall that is near, and a chair joins a
/// table as its child. A hand prop becomes the child of what it lands on.
Result<Edit> dropItem(const Snapshot& from, const std::string& item, const Touch& touch);
/// Puts a hand prop down there, as `dropItem` would.
Scene restOn(const Snapshot& from, Uid prop, const Touch& touch);
/// `by`, less what would leave built-in furniture part way into a wall. It stays on the side that its middle gets to.
Vec3 slideStoppedAtWalls(const Snapshot& from, Uid thing, const Vec3& by);
/// A chair that has been moved up to a table snaps to its nearest side and becomes its child. A little way off it only
/// turns to the table, and one that has been taken far away is freed.
Scene drawUpToTable(const Snapshot& from, Uid seat);

/// Where someone stands who is sent there: on it if it is floor, and otherwise in front of it.
Vec3 standingPointFor(const Snapshot& from, const Touch& touch);

} // namespace hitmark
