/// A scene made ready to play: paths solved, times resolved, clips bound. What was wrong is left out.
/// Stages share their parts, so one is cheap to copy.
#pragma once

#include "set/ground.h"
#include "stage/asset.h"
#include "stage/features/audio/audio.h"
#include "stage/features/crowd/crowd.h"
#include "stage/features/environment/environment.h"
#include "stage/features/keys/keyable.h"
#include "stage/features/path/actor_path.h"
#include "stage/features/shot/shot.h"
#include "stage/part.h"

#include "motion/key_track.h"
#include "stage/features/actor/schema.h"

#include <map>

namespace hitmark {

/// What every actor has. The rest is in its parts, which each feature's header gives a way to read.
struct StageActor {
    Uid element = 0;
    std::size_t member = 0; ///< Where one element stands for several actors, as a volley does.
    Kind kind = kinds::actor;
    std::string id;

    AssetPtr asset; ///< Null for an empty handle.
    ModelPtr model; ///< The asset's, with any generated tentacles after its own bones. Null if there is neither.
    std::shared_ptr<const ModelProxies> proxies; ///< Null without a model.
    std::optional<Vec3> color;
    Transform own;
    Vec3 middle{0};                        ///< What others aim at, in its own frame.
    std::shared_ptr<const ActorPath> path; ///< Null if it has no marks.

    std::vector<PartPtr> parts;       ///< In the order of the features.
    std::vector<std::size_t> targets; ///< The actors that its parts refer to.

    /// Null if it has none.
    template <class P>
    const P* part() const {
        for (const PartPtr& each : parts) {
            if (const P* found = partAs<P>(*each)) {
                return found;
            }
        }
        return nullptr;
    }

    /// Empty without a model.
    const Skeleton& skeleton() const;
    Transform pathTransformAt(double time) const { return path ? path->trajectory->transformAt(time) : Transform(); }
    /// Whatever holds it, or has yet to throw it.
    std::optional<Anchor> carrierAt(double time) const;
    /// Whether its frame stays as it is for all time.
    bool isFixed() const;
};

struct Recording;

struct Stage {
    double fps = 24;
    double duration = 10;
    double aspect = 16.0 / 9;
    Ground ground;
    std::vector<StageActor> actors;
    std::vector<PartPtr> parts; ///< Of the things that are not actors, in file order.
    /// Of each mark, key, strip, cue and link whose time is known.
    std::unordered_map<Uid, TimeSpan> times;
    Diagnostics diagnostics; ///< In line order.

    // Indexes, which the features fill in.
    std::map<std::string, AssetPtr> assets;
    std::map<std::string, double> cues;
    std::unordered_map<Uid, double> beats; ///< Of the actions.
    std::map<TrackId, VectorTrack> tracks; ///< Everything that has keys; rotations as continuous angles.
    std::vector<Shot> shots;               ///< In time order, with their reactions.
    std::vector<Sound> sounds;
    std::vector<Crowd> crowds;
    Environment environment = Environment::of();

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
