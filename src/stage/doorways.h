/// When people and things go through doors.
#pragma once

#include "stage/stage.h"

namespace hitmark {

struct DoorPassage {
    std::size_t door = 0;
    double time = 0; ///< The first moment at which its middle is found beyond the door.
};

/// In order, through the doors that have a leaf, open or shut. The actor has a path and a model.
std::vector<DoorPassage> passagesOf(const Stage& stage, std::size_t actor);

} // namespace hitmark
