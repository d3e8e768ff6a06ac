/// Fits planned steps to ground that is not level: whole feet on treads, and soles tilted to slopes.
#pragma once

#include "rig/locomotion/step_plan.h"

namespace hitmark {

/// How far apart the risers are, along `velocity`, where `point` is on a flight of stairs.
std::optional<double> treadDepthAt(const SurfaceProbe& surface, const Vec3& point, const Vec3& velocity);

struct Footfall {
    double time = 0;
    std::size_t foot = 0;
    std::size_t plant = 0;
    int treads = 0;             ///< That it should be above the footfall before, or below; 0 off the stairs.
    bool isWalkedStair = false; ///< The body is on a flight, or comes to one, that it takes a tread at a time.
};

/// Moves the plan's plants from the height of the path on to the surface, and gives it their holds. `footfalls` has one
/// for each, in time order. `offset` is the actor's own transform on top of the path's.
void findFootholds(const Gait& gait, const Transform& offset, const SurfaceProbe& surface,
                   const std::vector<Footfall>& footfalls, StepPlan& plan);

} // namespace hitmark
