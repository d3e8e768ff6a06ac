/// Cameras that keep their framing: the presets that make them, their moves, and their focus.
#pragma once

#include "edit/edit.h"

namespace hitmark {

enum class Framing { Wide, Full, Medium, Close, OverTheShoulder, TwoShot, Tracking };

/// Adds a camera with a `frame` of the actor, and cuts to it. `other`, unless it is 0, shares the picture or lends its
/// shoulder. Over the shoulder and a two-shot need another person, and without `other` take whoever the actor is
/// with.
Result<Scene> frameActor(const Snapshot& from, Uid actor, Framing framing, Uid other = 0);
/// The two of the actors who are farthest apart at the playhead, in the order given. There must be two or more.
std::pair<Uid, Uid> outermostOf(const Snapshot& from, const std::vector<Uid>& actors);

enum class MovePreset { PushIn, PullOut, OrbitLeft, OrbitRight, CraneUp, CraneDown };

/// From the playhead, for three seconds or to the end of the shot.
Edit addCameraMove(const Snapshot& from, Uid camera, MovePreset preset);
/// Keys the focus from the playhead over to `target`. A camera that had no f-stop gets one, so that it shows.
Edit rackFocus(const Snapshot& from, Uid camera, Uid target);

} // namespace hitmark
