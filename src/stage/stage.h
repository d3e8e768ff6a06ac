#pragma once

#include "motion/key_track.h"
#include "rig/clips/strip.h"
#include "rig/ik/gaze.h"
#include "rig/ik/reach.h"
#include "rig/locomotion/walker.h"
#include "rig/procedural/bone_force.h"
#include "rig/procedural/tentacle.h"
#include "set/ground.h"
#include "stage/asset.h"
#include "stage/features/keys/keyable.h"

#include "stage/bodies.h"
#include "stage/crowd.h"
#include "stage/features/actor/schema.h"
#include "stage/film.h"
#include <map>
#include <unordered_map>

namespace hitmark {

/// Both ends are included. They are equal for a key or a cue.
struct TimeSpan {
    double start = 0;
    double end = 0;
};

struct ActorPath {
    Uid element = 0;
    /// One for each mark of `spec`.
    std::vector<Uid> markElements;
    Names markIds;
    PathSpec spec;
    std::shared_ptr<const Trajectory> trajectory;

    /// "mark 'door' of 'jav'", or "mark 2 of 'jav'".
    std::string describeMark(std::size_t mark, const std::string& actorId) const;
};

/// Something that an actor does to a target: in full over `span`, easing in and out beyond it.
struct Link {
    Uid element = 0;
    Anchor target;
    TimeSpan span;
    double easing = 0;

    double weightAt(double time) const;
};

struct Look : Link {
    std::optional<Gaze> gaze; ///< Without it the whole actor turns.
    double lag = 0;
};

struct Reach : Link {
    Reacher reacher;
    Vec3 offset{0};
};

/// While it lasts, and after, an actor's own motion is carried by a rigid transform.
struct Attachment {
    Uid element = 0;
    Anchor carrier;
    TimeSpan span;
    Transform grip;     ///< The carrying transform in the carrier's frame.
    Transform released; ///< The carrying transform once it has ended.
    Transform pickedUp; ///< Where the actor was at the start, in the frame of the carrying actor.
};

/// Its tracks each have a key, and are in degrees.
struct Tentacle {
    Uid element = 0;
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

struct StageActor {
    Uid element = 0;
    std::string id;
    AssetPtr asset; ///< Null for an empty handle.
    std::optional<Vec3> color;
    ModelPtr model; ///< The asset's, with any generated tentacles after its own bones. Null if there is neither.
    Transform own;
    VectorTrack shape;
    std::map<std::size_t, VectorTrack> morphKeys;
    TransformTracks keys;
    std::map<BoneIndex, TransformTracks> boneKeys;
    std::optional<ActorPath> path;
    std::shared_ptr<const Walker> walker;
    std::vector<Strip> strips;
    std::vector<Look> looks;
    std::vector<Reach> reaches;
    std::vector<Tentacle> tentacles;
    std::vector<Push> pushes;
    std::vector<Uid> pushElements; ///< One for each push.
    JointRules joints;
    std::vector<Attachment> attachments; ///< In time order, and not overlapping.

    Kind kind = kinds::actor;
    Vec3 middle{0};                     ///< What others aim at, in its own frame.
    std::shared_ptr<const Build> build; ///< Null without a model.
    std::vector<Collider> colliders;
    std::optional<Ragdoll> ragdoll;
    std::vector<Impulse> impulses;
    std::optional<Flight> flight;
    std::optional<Lens> lens;

    /// Empty without a model.
    const Skeleton& skeleton() const;
    Transform pathTransformAt(double time) const { return path ? path->trajectory->transformAt(time) : Transform(); }
    /// The latest that has begun by `time`, or null.
    const Attachment* attachmentAt(double time) const;
    /// The same, unless it has ended.
    const Attachment* heldAt(double time) const;
    /// Whatever holds it, or has yet to throw it.
    std::optional<Anchor> carrierAt(double time) const;
    /// Whether its frame stays as it is for all time.
    bool isFixed() const;
};

struct Recording;

/// A scene made ready to play: paths solved, times resolved, clips bound. What was wrong is left out.
struct Stage {
    double fps = 24;
    double duration = 10;
    std::vector<StageActor> actors;
    std::map<std::string, AssetPtr> assets;
    std::map<std::string, double> cues;
    /// Everything that has keys; rotations as continuous angles.
    std::map<TrackId, VectorTrack> tracks;
    /// Of each mark, key, strip, cue and link whose time is known.
    std::unordered_map<Uid, TimeSpan> times;
    Diagnostics diagnostics; ///< In line order.

    Ground ground;
    double aspect = 16.0 / 9;
    Environment environment = Environment::of();
    std::vector<Shot> shots; ///< In time order.
    std::vector<Sound> sounds;
    std::vector<Crowd> crowds;
    /// Differs whenever a simulation would come out differently. 0 if there is nothing to simulate.
    std::uint64_t signature = 0;
    /// Compiling leaves it null. Until there is one, agents keep to their formation and nothing is hit.
    std::shared_ptr<const Recording> recording;

    /// The first frame at or after the end.
    long lastFrame() const { return static_cast<long>(std::ceil(duration * fps - 1e-6)); }
    std::optional<std::size_t> indexOf(Uid actorElement) const;
    /// Null if there is none.
    const StageActor* actor(Uid actorElement) const;
    std::optional<TimeSpan> timeOf(Uid element) const;
    /// Null if there is none.
    const Crowd* crowd(Uid element) const;
    std::size_t agentCount() const;
    /// The first shot also covers the time before it. Null if there are none.
    const Shot* shotAt(double time) const;
    /// The actor that the cut looks through; with no shots, the first camera.
    std::optional<std::size_t> cameraAt(double time) const;
    /// Nothing if it names no mark or cue of this stage.
    std::optional<double> resolve(const TimeRef& time) const;
};

} // namespace hitmark
