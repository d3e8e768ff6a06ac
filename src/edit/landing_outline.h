/// The shape of a new landing: a square at the top of the stairs, drawn out to the walls near it.
#pragma once

#include "edit/edit.h"

namespace hitmark {

struct StairShape;

/// In the frame of the stairs, which stand at `frame`.
std::vector<Vec3> landingCornersOf(const Snapshot& from, const Transform& frame, const StairShape& shape);

} // namespace hitmark
