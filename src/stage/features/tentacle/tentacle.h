/// An actor's tentacles: chains of bones that wave, follow guides, and trail behind it.
#pragma once

#include "rig/procedural/tentacle.h"
#include "stage/stage.h"

namespace hitmark {

/// Its tracks each have a key, and are in degrees.
struct Tentacle {
    Uid element = 0;
    int line = 0;
    Chain chain;
    Vec3 axis{1, 0, 0};
    TrackIntegral frequency;
    VectorTrack phase;
    VectorTrack offset;
    VectorTrack base;
    VectorTrack tip;
    VectorTrack mix;
    bool addsToGuide = false;
    bool followsStride = false;
    double follow = 0;
    std::vector<std::size_t> guides; ///< Actors.
};

struct Tentacles final : Part {
    std::vector<Tentacle> tentacles;

    Traits traits() const override { return {}; }
    void check(StageView& view) const override;
    void animate(const LayerInput& input, Pose& pose, ActorFrame& frame) const override;
    void adjust(const LayerInput& input, ActorFrame& frame) const override;
};

std::span<const Tentacle> tentaclesOf(const StageActor& actor);

} // namespace hitmark
