/// Motion that is worked out rather than keyed: tentacles, pushes on bones, and the limits of joints.
#pragma once

#include "edit/key_edits.h"

namespace hitmark {

/// Grows from the subject's bone, or from the top of the actor. Several stand in a ring, with staggered phases.
Edit addTentacles(const Snapshot& from, const Subject& on, int count);
/// Waves the model's own bones, from the subject's down to the end of its chain.
Edit driveBones(const Snapshot& from, const Subject& root);
/// Adds a handle for the tentacle's spline to pass through, at its tip or beyond its last guide.
Edit addGuide(const Snapshot& from, Uid tentacle);
/// Changes the frequency, keys and all, as little as gives a whole number of waves over `range`.
Scene loopTentacles(const Snapshot& from, const UidSet& tentacles, const TimeSpan& range);
/// Makes them wave a whole number of times in each stride.
Scene tieToStride(const Scene& scene, const UidSet& tentacles);

/// A push at the playhead.
Edit addForce(const Snapshot& from, const Subject& bone, const Vec3& vector);
/// Selects the bone's `joint`, adding one if it has none.
Edit addJoint(const Scene& scene, const Subject& bone);

} // namespace hitmark
