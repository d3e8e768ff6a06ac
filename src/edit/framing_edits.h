/// Cameras that keep their framing: the presets that make them, their moves, and their focus.
#pragma once

#include "edit/edit.h"

namespace hitmark {

enum class Framing { Wide, Full, Medium, Close, OverTheShoulder, TwoShot };

/// Adds a camera with a `frame` of the actor, and cuts to it. The last two framings need another person: `other`, or if
/// that is 0 whoever they are with.
Result<Scene> frameActor(const Snapshot& from, Uid actor, Framing framing, Uid other = 0);

enum class MovePreset { PushIn, PullOut, OrbitLeft, OrbitRight, CraneUp, CraneDown };

/// From the playhead, for three seconds or to the end of the shot.
Edit addCameraMove(const Snapshot& from, Uid camera, MovePreset preset);
/// Keys the focus from the playhead over to `target`. A camera that had no f-stop gets one, so that it shows.
Edit rackFocus(const Snapshot& from, Uid camera, Uid target);

} // namespace hitmark
