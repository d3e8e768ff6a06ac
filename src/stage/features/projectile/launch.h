/// Solves a projectile's launch: where it leaves from, and how fast, so that it arrives when it is meant to.
#pragma once

#include "stage/compiler/actors.h"
#include "stage/features/projectile/flight.h"

namespace hitmark {

/// What the element asks for.
struct LaunchOrder {
    Vec3 origin{0};   ///< Where there is no thrower.
    Vec3 velocity{0}; ///< Where there is neither kind of target.
    std::optional<Anchor> target;
    std::optional<Vec3> targetPoint;

    std::size_t volleySize = 1;
    std::uint64_t seed = 0;
    double width = 0;
    double spread = 0; ///< In radians.
    double stagger = 0;

    /// How long after the volley's launch one of it leaves.
    double delayOf(std::size_t member) const;
};

/// `flight` with its `from`, `velocity`, `hit` and `landing`, on the stage as `view` has it.
Flight launched(Flight flight, LaunchOrder order, StageView& view);

} // namespace hitmark
