/// The order of things in the file. Shots that are added or re-timed on purpose are kept in the order in which they
/// play, so that any others that change places can be warned of.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// A comment on the same row of the file goes with its thing. No two moves may put things after the same one.
Scene moveThings(const Scene& scene, const std::vector<Fix::Move>& moves);

/// Those that are new, or whose start is written differently.
UidSet shotsRetimed(const Scene& before, const Scene& after);
/// Moves `shots` to their places in the cut, and leaves the rest as they are written. `starts` has those of all shots.
Scene withShotsInPlace(const Scene& scene, const UidSet& shots, const std::map<Uid, double>& starts);
/// The same for those that an edit of `before` has re-timed; `stage` is that of `after`. A start that was only
/// rewritten because its moment was renamed or deleted does not count.
Scene withRetimedShotsInPlace(const Scene& before, const Stage& stageBefore, const Scene& after, const Stage& stage);

} // namespace hitmark
