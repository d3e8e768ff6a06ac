/// The first step of solving a path: settling what its marks say about speed and direction.
#pragma once

#include "base/math.h"

#include <hitmark/motion/path.h>

namespace hitmark {

/// One place on a path, shared by successive marks that stand on it.
struct Station {
    Vec3 position{0};
    double speed = 0;
    /// Of travel: a unit vector, or zero where the path may leave or arrive in any direction.
    Vec3 direction{0};
    /// Nobody chose the speed, so a pinned time may change it.
    bool speedIsFree = false;
    std::optional<Vec3> pinnedVelocity;
    /// A door holds the actor to its speed just here, and the leg after it goes at the cruise.
    bool isHeldBack = false;

    /// The speed that it asks of a leg. A free one may have been slowed by the way itself.
    double wish(double cruise) const { return isHeldBack || (speedIsFree && speed > 0) ? cruise : speed; }
    Vec3 velocity() const { return pinnedVelocity.value_or(direction * speed); }
};

struct Stations {
    std::vector<Station> places;
    /// An index into `places` for each mark, and for a loop one more: its first mark again.
    std::vector<std::size_t> ofMark;
};

/// Settles the speed and direction at every mark. Reads whether a mark's time is pinned, but not to what.
Stations findStations(const PathSpec& spec, std::vector<PathProblem>& problems);

} // namespace hitmark
