/// Who is seen to look at what in a shot.
#pragma once

#include "stage/features/shot/cuts.h"

namespace hitmark {

struct SeenLook {
    enum class Kind { Turning, Watching, WatchingGo, WatchingCome };

    Kind kind = Kind::Turning;
    std::size_t actor = 0;
    std::size_t target = 0;
    TimeSpan span; ///< In which the shot shows it.
};

/// A look is in the first shot that shows the looker's face, and in each that shows it while its target is on the move.
std::vector<SeenLook> looksSeenIn(const Stage& stage, const Cut& cut);

} // namespace hitmark
