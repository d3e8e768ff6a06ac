/// An actor's clip strips. They lie over its gait, so a masked strip cannot unplant a foot.
#pragma once

#include "rig/clips/strip.h"
#include "stage/span_index.h"
#include "stage/stage.h"

namespace hitmark {

struct Strips final : Part {
    std::vector<Strip> strips; ///< Later ones lie on top.
    SpanIndex index;           ///< Of where each shows.

    Traits traits() const override { return {}; }
    void animate(const LayerInput& input, Pose& pose, ActorFrame& frame) const override;
};

std::span<const Strip> stripsOf(const StageActor& actor);

} // namespace hitmark
