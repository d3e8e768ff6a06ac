/// Turning a leg's shape and speeds into the constant-acceleration arcs that a solved path is made of.
#pragma once

#include "motion/guide_curve.h"
#include "motion/speed_profile.h"

#include <hitmark/motion/path.h>

namespace hitmark {

/// Appends constant-acceleration arcs that follow `guide` at the speeds of `profile`.
/// They begin exactly in the state `from`, and end exactly in the state `to`, which is not appended.
void appendLegArcs(std::vector<AccelerationPoint>& points, const GuideCurve& guide, const SpeedProfile& profile,
                   const AccelerationPoint& from, const AccelerationPoint& to);

/// When, within `duration`, the speed |velocity + acceleration·τ| is least.
double slowestMoment(const Vec3& velocity, const Vec3& acceleration, double duration);

} // namespace hitmark
