/// What lets an actor go limp. `sim` does the rest.
#pragma once

#include "stage/stage.h"

namespace hitmark {

struct Ragdoll {
    std::optional<double> time; ///< Without it, the actor goes limp when it is struck.
    double mass = 70;
    double toughness = 0;
};

/// Null if it has none.
const Ragdoll* ragdollOf(const StageActor& actor);

/// What is thrown or falls is given this many seconds to come to rest before the scene ends.
inline constexpr double settlingTime = 3;

} // namespace hitmark
