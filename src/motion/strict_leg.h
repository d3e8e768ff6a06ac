/// The strict solver's one equation.
#pragma once

#include "base/math.h"
#include "base/result.h"

namespace hitmark {

/// The duration of the one constant-acceleration arc that leaves at `velocity` and ends `offset` away at `speed`.
Result<double> strictLegDuration(const Vec3& velocity, const Vec3& offset, double speed);

} // namespace hitmark
