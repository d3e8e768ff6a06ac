/// What the playhead is on, so that what is added there stays with it when the scene is re-timed.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// What was typed to put the playhead here, for as long as it still falls on the playhead's frame.
std::optional<TimeRef> typedTie(const Snapshot& from);

/// That tie, which may have an offset. Or else the mark, beat, cue, or start or end of a line, that the playhead is on,
/// though never at the start of the scene; it is given an id in `scene` if it has none. `owner` is the actor that the
/// time is for, or 0: its own marks come first, and nothing is offered that might be waiting for it.
std::optional<TimeRef> tieAtPlayhead(Scene& scene, const Snapshot& from, Uid owner = 0);
/// That tie; or else one to the mark at which the owner then stands; or else a plain time.
TimeRef timeAtPlayhead(Scene& scene, const Snapshot& from, Uid owner = 0);

/// Whether another's path rides on, acts on or meets the actor or something under it, and so depends on where it is.
bool othersGoBy(const Scene& scene, Uid actor);

} // namespace hitmark
