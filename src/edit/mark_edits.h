/// Blocking: adding and moving marks, their speeds and directions, and tying times to them.
#pragma once

#include "edit/playhead_ties.h"
#include "stage/features/path/paces.h"

namespace hitmark {

/// A mark in the world, as it is at the playhead.
struct PlacedMark {
    std::size_t actor = 0;
    Vec3 position{0};
    double heading = 0; ///< Of the actor there.
    Transform frame;    ///< In which it is written.
    Uid ridesOn = 0;    ///< A thing, or the actor whose mark that is.
    double takenAt = 0; ///< When a thing that moves would be taken, for it to ride on.
};
/// Nothing unless it is a mark on the stage.
std::optional<PlacedMark> placedMark(const Snapshot& from, Uid mark);

/// Adds a mark before the mark `before`, or at the end if that is 0. A new path starts on the ground under the actor.
/// Here and below, positions are in the world.
Edit addMark(const Snapshot& from, Uid actor, const Vec3& position, Uid before = 0);

/// Adds a mark at the end, as the Path tool does: an actor who has no path, or has come to its end, sets off for the
/// mark at the playhead. The wait is tied to what is there if that makes no circle. Otherwise a vehicle waits for its
/// passengers, and they for it to stop.
Edit drawMark(const Snapshot& from, Uid actor, const Vec3& position, bool heedsPlayhead = true);
/// Has one whose last step was a seat on a vehicle stay in it until it next stops, rather than step out on the way.
Scene waitingForStop(const Snapshot& from, Uid actor, const Scene& edited);
/// Whether the actor has been standing idle for a frame or more, so that `drawMark` would make it wait.
bool setsOffAtPlayhead(const Snapshot& from, Uid actor);

/// `turn` is added to their headings and directions. A routed mark that is moved level goes up and down with the set.
Scene moveMarks(const Snapshot& from, const UidSet& marks, const std::function<Vec3(const Vec3&)>& move,
                double turn = 0);
Scene putMark(const Snapshot& from, Uid mark, const Vec3& position);
/// Writes `p0` as `change` moves it, and turns the mark's heading and direction with it.
void reframeMark(Element& mark, const Vec3& p0, const Transform& change);
/// A pinned direction is kept. A mark that now moves loses its hold.
Scene setMarkSpeed(const Scene& scene, const UidSet& marks, double speed);
/// The same, with the pace's acceleration if that is above the path's, and otherwise with none. A mark on stairs gets
/// no more speed than can be kept up there without skidding.
Scene setMarkPace(const Snapshot& from, const UidSet& marks, const SpeedPreset& pace);
/// A mark that now holds loses its speed and velocity.
Scene setMarkHold(const Scene& scene, const UidSet& marks, double seconds);
/// Pins the velocity, or at a stop sets the heading. `yaw` is in the frame in which the mark is written.
Scene setMarkDirection(const Scene& scene, Uid mark, double yaw, double speed);
/// Leaves the direction to the solver again.
Scene freeMarkDirection(const Scene& scene, const UidSet& marks);

/// 0 if the actor is on the move just then, or has no path. One who is within `early` seconds of a mark is at it.
Uid markStoodAt(const StageActor& actor, double time, double early = 0);

/// The time of a mark or cue, giving a mark an id in `scene` if it has none.
TimeRef anchorOf(Scene& scene, Uid markOrCue, MarkMoment moment = MarkMoment::Arrival);

/// Ties arrivals so that the marks are reached together, when the slowest gets there.
/// A single mark is paired with the nearest mark of another actor.
Result<Scene> arriveTogether(const Snapshot& from, const UidSet& marks);

} // namespace hitmark
