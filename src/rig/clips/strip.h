/// Clips placed on an actor's timeline, and how they fade and layer over the pose beneath.
#pragma once

#include "rig/clips/clip.h"
#include "rig/ik/pose_handles.h"
#include "rig/ik/trunk.h"

namespace hitmark {

enum class Looping { Once, Repeat, PingPong };

/// A clip on the timeline. It fades in after its start and out after its end.
struct Strip {
    ClipPtr clip;
    double start = 0;
    double end = infinity;
    Looping looping = Looping::Once;
    double rate = 1;
    double fade = 0.2;
    RootMotion rootMotion = RootMotion::Keep;
    /// One flag for each bone; empty for the whole body.
    std::vector<bool> mask;
    /// Metres for one play of the clip, where it advances by distance instead of time.
    std::optional<double> stride;
    /// When a following strip has fully taken over; until then this one does not fade.
    std::optional<double> handOver;
    /// With it, the clip's `hipTurn` is played too.
    std::optional<Trunk> trunk;
    /// With them, the feet stay planted or step while it fades in and out.
    std::optional<PoseHandles> feet;

    /// From 0 to 1.
    double weightAt(double time) const;
    /// Blends this strip into `pose`, which is of the clip's skeleton. `travelled` is the distance since its start.
    void apply(Pose& pose, double time, double travelled) const;
    /// The same for the weights of the model's morph targets, which no mask holds back.
    void apply(std::vector<double>& morphWeights, double time, double travelled) const;
    /// It runs on past the clip's end if that repeats.
    double clipTimeAt(double time, double travelled) const;
};

/// Sorts strips so that later ones lie on top, and makes those that meet or overlap cross-fade.
void layerStrips(std::vector<Strip>& strips);

/// The given bones and everything below them; empty, for the whole body, if none is given.
std::vector<bool> maskBelow(const Skeleton& skeleton, const std::vector<BoneIndex>& tops);

} // namespace hitmark
