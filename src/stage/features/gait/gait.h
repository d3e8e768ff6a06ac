/// An actor's gait: the clips by which it stands and walks, and the steps planned along its path.
#pragma once

#include "rig/locomotion/walker.h"
#include "stage/graph/graph.h"
#include "stage/stage.h"

namespace hitmark {

struct GaitPart final : Part {
    /// For an actor with a path.
    std::shared_ptr<const Gait> gait;
    double lean = 1;
    /// For one without.
    ClipPtr standing;
    std::optional<Trunk> trunk;
    std::uint64_t seed = 0;

    /// Null until the steps are planned, which waits for the scene's duration.
    std::shared_ptr<const Walker> walker;
    bool isPlanned = false;

    Traits traits() const override { return {}; }
    std::vector<Moment> events() const override { return {{Moment::Phase::Planned}}; }
    PartPtr solve(std::size_t event, StageView& view) const override;
    void check(StageView& view) const override;
    bool startPose(const LayerInput& input, Pose& pose) const override;
    void animate(const LayerInput& input, Pose& pose, ActorFrame& frame) const override;
};

/// Whether it has a gait without being given one: a built-in figure does, and so does any person in an action.
bool walksByDefault(Graph& graph, Uid actor, const Asset& asset);
/// The clip by which it stands. Null if it has no gait.
ClipPtr standingClipOf(Graph& graph, Uid actor);

/// Null unless the actor walks a path with a gait.
const Walker* walkerOf(const StageActor& actor);

/// Measures the clips, once for all who use them. `clips` are the standing clip, then at least one moving clip.
const std::shared_ptr<const Gait>& gaitOf(Graph& graph, const std::vector<ClipPtr>& clips,
                                          const std::vector<BoneIndex>& toes = {},
                                          const std::vector<double>& strides = {});

/// Whether there is a standing clip, and then moving clips of more than one frame.
bool makesGait(const std::vector<ClipPtr>& clips);

} // namespace hitmark
