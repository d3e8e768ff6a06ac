/// A conversation as it is written: who says each line to whom, and where they stand for it. It needs no stage.
#pragma once

#include "edit/coverage.h"

namespace hitmark {

struct Turn {
    std::string line;
    std::string speaker;
    std::string listener; ///< Empty in a monologue.
    bool isAddressed = false;
    bool overlaps = false; ///< It starts with another line.
    Uid element = 0;
};

/// So that a cut can be tied to any line.
Scene withLineIds(const Scene& scene);
/// Of the lines whose speakers are seen. Those lines have ids.
std::vector<Turn> turnsOf(const Scene& scene);

/// The speaker, unless the listener has clearly less far to come.
std::string firstInPlace(const Scene& scene, const Turn& turn, const CoverageHints& hints);
/// Those who stand to talk, facing no way in particular, turn to whoever they first talk with.
Scene facingEachOther(Scene scene, const std::vector<Turn>& turns, const CoverageHints& hints);

} // namespace hitmark
