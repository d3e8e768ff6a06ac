/// The moments of a shot that tell its story, each of which the boards give a panel.
#pragma once

#include "io/export/camera_trace.h"

namespace hitmark {

struct StoryBeat {
    enum class Kind { Action, Rising, Backing, Sidling, Climbing, Descending };

    Kind kind = Kind::Action;
    long frame = 0; ///< That shows it best.
    std::size_t actor = 0;
    std::size_t mark = 0; ///< Of an action, on the actor's path.
    /// The door that swings, the vehicle that is left, or the person who is faced on the way.
    std::optional<std::size_t> with;
};

/// All of that actor's in the cut, whether the camera sees them or not; the actions first.
std::vector<StoryBeat> storyBeatsOf(const Stage& stage, std::size_t actor, const Cut& cut,
                                    std::span<const CameraTrace::Sample> samples);

} // namespace hitmark
