/// An actor's keys, as tracks. Those of its transform, bones and morphs apply here; any other number is read by the
/// feature that declares it, through `numberTrack`.
#pragma once

#include "rig/ik/pose_handles.h"
#include "stage/stage.h"

namespace hitmark {

class Graph;
class ThingCompiler;

struct Keys final : Part {
    /// Of the actor and its tentacles; rotations as continuous angles.
    std::map<TrackId, VectorTrack> tracks;
    TransformTracks own;
    std::map<BoneIndex, TransformTracks> bones;
    std::map<std::size_t, VectorTrack> morphs;
    /// The `ik` tracks, each with its handle.
    std::vector<std::pair<std::size_t, VectorTrack>> offsets;
    std::optional<PoseHandles> handles;

    /// These two make up `animate`, for the bones.
    void turnBones(double time, Pose& pose) const;
    PoseHandles::Offsets offsetsAt(double time) const;

    Traits traits() const override;
    void addTo(Stage& stage) const override { stage.tracks.insert(tracks.begin(), tracks.end()); }
    void place(const LayerInput& input, Placement& placement) const override;
    void animate(const LayerInput& input, Pose& pose, ActorFrame& frame) const override;
};

Ease easeOf(const Element& key);

/// Empty if it has none.
const Keys& keyTracksOf(const StageActor& actor);

/// Among the thing's own keys.
bool hasKeysFor(Graph& graph, Uid thing, Keyable keyable);

/// Those that move, turn or scale the whole thing.
const std::vector<ElementPtr>& placeKeysOf(Graph& graph, Uid thing);
/// Of those keys alone. Unless `isTimed`, a key whose time is tied is taken to come just after the one before it.
const TransformTracks& placeTracksOf(Graph& graph, Uid thing, bool isTimed);

/// Its keys, or else one key of its own value. `owner` is the thing, or a child of it that holds keys.
VectorTrack numberTrack(ThingCompiler& thing, const Element& owner, Keyable keyable);

} // namespace hitmark
