/// Turns a talker's chest, head and eyes toward whoever they attend to.
#pragma once

#include "rig/acting/choreography.h"
#include "stage/evaluate.h"
#include "stage/features/say/demands.h"

namespace hitmark {

/// An actor, as something to look at.
struct Attended {
    std::size_t actor = 0;
    std::shared_ptr<const ActingRig> rig; ///< Null unless it is a person.
};

struct Attention {
    std::shared_ptr<const ActingRig> rig;
    Choreography actions; ///< Empty for one who is in none.
    Moves<std::optional<Attended>> regards;

    /// In the pass `Aimed`, so that reaches have the last word on the hands.
    void turnChest(const LayerInput& input, const Demands& demands, ActorFrame& frame) const;
    /// In the pass `Looked`. `accent` is a rotation vector in the face's frame, which goes on top.
    void turnHead(const LayerInput& input, const Demands& demands, const Vec3& accent, ActorFrame& frame) const;
};

} // namespace hitmark
