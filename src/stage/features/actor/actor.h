/// The part that every actor has: its own keyable numbers.
#pragma once

#include "motion/key_track.h"
#include "stage/part.h"

namespace hitmark {

/// Each track has a key.
struct Appearance final : Part {
    VectorTrack shape = VectorTrack({{0, Vec3(0)}});
    VectorTrack opacity = VectorTrack({{0, Vec3(1)}});

    Traits traits() const override { return {}; }
    void animate(const LayerInput& input, Pose& pose, ActorFrame& frame) const override;
    void dress(double time, ActorFrame& frame) const override;
};

} // namespace hitmark
