/// Keeps framed cameras where a director has seen them. Two places are often of nearly equal merit, and then the least
/// note on timing would change the shot.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// The scene of `after`, with a `kept` on each camera that the edit has moved though its subject has not.
Scene withCamerasKept(const Scene& before, const Stage& stageBefore, const Snapshot& after);

} // namespace hitmark
