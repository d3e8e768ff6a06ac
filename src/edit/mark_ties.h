/// Works out what a mark is meant to go with, so that it follows when that is moved.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// Ties the mark to the prop that was touched, and turns it toward that; or else to one that it stands near. A mark
/// that has left its prop far behind is freed.
Scene tieToNearest(const Snapshot& from, Uid mark, Uid touched);
/// Of the marks of two who meet: if just one is at a thing, the other rides on that too, so that a note cannot part
/// them.
Scene tieTogether(const Snapshot& from, Uid oneMark, Uid otherMark);
/// Ties the first mark of each person's path that `edited` has and `from` lacks, as if it had been dropped there.
Scene withStartsTied(const Snapshot& from, const Scene& edited);

} // namespace hitmark
