/// Keeps framed cameras where a director has seen them. Two places are often of nearly equal merit, and then the least
/// note on timing would change the shot.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// Writes a `kept` for each camera that has moved though its subject has not, and drops any whose subject has.
Scene withCamerasKept(const Scene& before, const Stage& stageBefore, const Snapshot& edited);

} // namespace hitmark
