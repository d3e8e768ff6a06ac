/// Adding an element of any kind, from its schema alone.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// The innermost of `around`, what holds it, and the scene itself, that may hold a `kind`. Null if none may.
const Element* holderFor(const Scene& scene, Uid around, Kind kind);

/// Adds it with a free id if it needs one, at the playhead if it has a time, and at `spot` if it is a thing that has a
/// position. Other attributes are left unwritten, even if they are required. If `holder` may have only one, and has
/// it, that one is selected instead. `holder` must be able to hold it.
Edit addNewElement(const Snapshot& from, const Element& holder, Kind kind, const Vec3& spot);

} // namespace hitmark
