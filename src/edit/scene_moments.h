/// The moments of a scene to which a time can be tied.
#pragma once

#include "edit/edit.h"

namespace hitmark {

struct SceneMoment {
    /// In the order in which they usually win, where several are at one time.
    enum class Sort { Cue, LineStart, Beat, Arrival, Departure, LineEnd };

    Sort sort = Sort::Cue;
    double time = 0;
    Uid element = 0;                   ///< The cue, line, mark or action.
    const StageActor* actor = nullptr; ///< Whose mark or action it is.

    /// As `anchorOf` takes it.
    MarkMoment ofElement() const;
};

/// Those of cues and actors that have no id are left out, since no time could name them.
std::vector<SceneMoment> momentsToTieTo(const Snapshot& from);

} // namespace hitmark
