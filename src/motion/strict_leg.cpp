#include "motion/strict_leg.h"

#include <fmt/format.h>

namespace hitmark {

// With v1 = 2d/dt − v0 and |v1| = s:  (s² − |v0|²)·dt² + 4(d·v0)·dt − 4|d|² = 0.
// This form of its smallest positive root needs no special case for equal speeds.
Result<double> strictLegDuration(const Vec3& velocity, const Vec3& offset, double speed) {
    const double distance = glm::length(offset);
    const Vec3 chord = offset / distance;
    const double toward = glm::dot(velocity, chord);
    const double sidewaysSpeed = glm::length(across(velocity, chord));
    const double rounding = 1e-7 * glm::length(velocity);
    if (sidewaysSpeed > speed + rounding) {
        if (speed == 0) {
            return Refusal{"one arc can stop only at a mark dead ahead"};
        }
        return Refusal{
            fmt::format("the turn is too sharp for one arc, which would arrive at {:.3g} m/s or more", sidewaysSpeed)};
    }
    const double denominator = toward + std::sqrt(std::max(0.0, speed * speed - sidewaysSpeed * sidewaysSpeed));
    if (denominator <= rounding) {
        return Refusal{velocity == Vec3(0) ? "one arc cannot go from rest to rest"
                                           : "the mark lies behind the actor, too far round for one arc at this speed"};
    }
    return 2 * distance / denominator;
}

} // namespace hitmark
