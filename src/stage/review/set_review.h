/// The checks of actors against the set.
#pragma once

#include "base/progress.h"
#include "stage/stage.h"

namespace hitmark {

struct SetContact {
    std::size_t actor = 0;
    std::size_t piece = 0; ///< The actor that it meets.
    double time = 0;
};

/// When an actor that travels first goes into the real shape of each piece that never moves. Standing on a piece, or
/// close beside it, is not going into it. With `only`, no other actor is played.
std::vector<SetContact> findSetContacts(const Stage& stage, const Progress& progress = ignoreProgress,
                                        std::optional<std::size_t> only = std::nullopt);

struct LowCeiling {
    SetContact contact;    ///< With the room's wall.
    double wallHeight = 0; ///< That would leave room over everyone who is ever in it.
};

/// When each person's head first goes into each ceiling, which is only in the picture and so not of the set.
std::vector<LowCeiling> findLowCeilings(const Stage& stage);

} // namespace hitmark
