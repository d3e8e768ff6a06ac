/// Blocking: adding and moving marks, their speeds and directions, and tying times to them.
#pragma once

#include "edit/edit.h"

namespace hitmark {

struct SpeedPreset {
    const char* name;
    double speed;
};
inline constexpr std::array<SpeedPreset, 4> speedPresets{{{"Stand", 0}, {"Walk", 1.4}, {"Jog", 2.5}, {"Run", 3.5}}};

/// Adds a mark before the mark `before`, or at the end if that is 0. A new path starts on the ground under the actor.
Edit addMark(const Snapshot& from, Uid actor, const Vec3& position, Uid before = 0);

Scene moveMarks(const Scene& scene, const UidSet& marks, const std::function<Vec3(const Vec3&)>& move);
/// A pinned direction is kept. A mark that now moves loses its hold.
Scene setMarkSpeed(const Scene& scene, const UidSet& marks, double speed);
/// A mark that now holds loses its speed and velocity.
Scene setMarkHold(const Scene& scene, const UidSet& marks, double seconds);
/// Pins the velocity, or at a stop sets the heading.
Scene setMarkDirection(const Scene& scene, Uid mark, double yaw, double speed);
/// Leaves the direction to the solver again.
Scene freeMarkDirection(const Scene& scene, const UidSet& marks);

/// The time of a mark or cue, giving a mark an id in `scene` if it has none.
TimeRef anchorOf(Scene& scene, Uid markOrCue, bool leave = false);
/// The playhead, tied to the mark at which the actor then stands, if it does.
TimeRef timeAtPlayhead(Scene& scene, const Snapshot& from, Uid actor);

/// Ties arrivals so that the marks are reached together, when the slowest gets there.
/// A single mark is paired with the nearest mark of another actor.
Result<Scene> arriveTogether(const Snapshot& from, const UidSet& marks);

} // namespace hitmark
