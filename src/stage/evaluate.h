/// Playing a stage: where every actor is, and how it is posed, at one time. This is the one way to find a world frame.
#pragma once

#include "stage/stage.h"

namespace hitmark {

struct ActorFrame {
    Transform world;
    Posture posture; ///< In the model's space.
    std::vector<double> morphWeights;
    double opacity = 1;

    Vec3 bonePosition(BoneIndex bone) const { return world.apply(posture.position(bone)); }
    Quat boneRotation(BoneIndex bone) const { return world.rotation * posture.rotation(bone); }
};

/// The stage at one time. It points into the stage's skeletons, so keep the stage for as long.
struct Frame {
    double time = 0;
    std::vector<ActorFrame> actors; ///< Beside `Stage::actors`.
};

/// A pure function of its arguments.
Frame evaluate(const Stage& stage, double time);
/// The same, reusing the memory of `frame`, which may be of any stage.
void evaluate(const Stage& stage, double time, Frame& frame);

Vec3 velocityOf(const Stage& stage, std::size_t actor, double time);

/// Morphed, skinned, and in the world.
std::vector<Vec3> verticesOf(const StageActor& actor, const ActorFrame& frame);

struct BodyTrack;
struct PhysicsResult;

/// Gives an evaluator its actors while the stage is still being compiled.
class ActorSource {
public:
    virtual ~ActorSource() = default;
    virtual const StageActor& actor(std::size_t index) = 0;
};

/// Evaluates only the actors that are asked for, and those that they depend on. It keeps a reference to its source.
/// Where a function takes a pass, it answers as that pass leaves the actor; by default, the last.
class Evaluator {
public:
    Evaluator(const Stage& stage, double time) : m_stage(&stage), m_time(time) {}
    Evaluator(ActorSource& source, double time) : m_source(&source), m_time(time) {}

    double time() const { return m_time; }
    /// Of the same stage at another time.
    Evaluator at(double time) const { return m_stage ? Evaluator(*m_stage, time) : Evaluator(*m_source, time); }
    /// Likewise, but kept as long as this one and shared with those that it gives, so that layers which look back
    /// through one another work out each past moment once.
    Evaluator& earlierBy(double seconds);
    const StageActor& staged(std::size_t index) const {
        return m_stage ? m_stage->actors[index] : m_source->actor(index);
    }

    /// The reference lasts as long as the evaluator.
    const ActorFrame& actor(std::size_t index, Pass pass = Pass::Pushed);
    /// The same, reusing the memory of `frame`.
    void writeActor(std::size_t index, ActorFrame& frame);

    Transform worldOf(std::size_t actor, Pass pass = Pass::Pushed);
    /// Takes `world` for what `worldOf` would find, of an actor that has targets.
    void assume(std::size_t actor, Pass pass, const Transform& world);
    /// The frame in which the actor's own transform and keys are given: its path's, and that of whatever carries it.
    Transform parentFrameOf(std::size_t actor);
    /// The anchor's position and rotation in the world, with no scale.
    Transform frameOf(const Anchor& anchor, Pass pass = Pass::Pushed);
    /// A bone's head, or the middle of an actor's model.
    Vec3 middleOf(const Anchor& anchor, Pass pass = Pass::Pushed);
    /// The actor must have a path. The reference lasts until the next call.
    const PathPlace& placeOnPath(const StageActor& actor);
    /// Null until physics has taken the actor over.
    const BodyTrack* bodyOf(std::size_t actor) const;

private:
    const PhysicsResult* physicsResultOf(const StageActor& actor) const;
    Transform findWorld(const LayerInput& input);
    void placeCarriersOf(const StageActor& actor, Pass pass);
    Placement placementOf(const LayerInput& input) const;
    void build(std::size_t index, Pass pass, ActorFrame& frame);
    void pose(std::size_t index, ActorFrame& frame);
    void adjust(std::size_t index, Pass pass, ActorFrame& frame);
    void dress(std::size_t index, ActorFrame& frame) const;

    const Stage* m_stage = nullptr;
    ActorSource* m_source = nullptr;
    double m_time;
    std::map<std::pair<std::size_t, Pass>, ActorFrame> m_frames;
    std::map<std::pair<std::size_t, Pass>, Transform> m_worlds; ///< Of those that have targets.
    std::shared_ptr<std::map<double, Evaluator>> m_ownPast;
    std::map<double, Evaluator>* m_past = nullptr; ///< Its own, or that of the one that gave it.
    std::size_t m_depth = 0;                       ///< Of the calls of `worldOf` under way.
    /// The last that was asked for, since an actor's transform and its gait need it one after the other.
    PathPlace m_place;
    const StageActor* m_placed = nullptr;
};

} // namespace hitmark
