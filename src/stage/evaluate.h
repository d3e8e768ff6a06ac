#pragma once

#include "stage/stage.h"

namespace hitmark {

struct ActorFrame {
    Transform world;
    Posture posture; ///< In the model's space.
    std::vector<double> morphWeights;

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

/// The space that an actor takes up at one time; a point for an empty handle.
Bounds extentOf(const StageActor& actor, const ActorFrame& frame);
/// The spaces that the whole scene takes up, from its start to its end.
std::vector<Bounds> extentOf(const Stage& stage);

struct BodyTrack;
struct PhysicsResult;

/// Evaluates only the actors that are asked for, and those that they depend on.
class Evaluator {
public:
    Evaluator(const Stage& stage, double time) : m_stage(stage), m_time(time) {}

    const ActorFrame& actor(std::size_t index) { return at(index, Layer::Pushed); }
    /// The same for the actors from `first` on, reusing the memory of `frames`.
    void writeActors(std::size_t first, std::span<ActorFrame> frames);
    /// Before any bone force.
    const ActorFrame& unpushed(std::size_t index) { return at(index, Layer::Looked); }
    /// The anchor's position and rotation in the world, with no scale.
    Transform frameOf(const Anchor& anchor) { return frameOf(anchor, Layer::Pushed); }
    Transform worldOf(std::size_t actor) { return worldOf(actor, Layer::Pushed); }
    /// A bone's head, or the middle of an actor's model.
    Vec3 middleOf(const Anchor& anchor) { return middleOf(anchor, Layer::Pushed); }
    /// In the world.
    Volume volumeOf(std::size_t actor, const Collider& collider);
    /// Null until physics has taken the actor over.
    const BodyTrack* bodyOf(std::size_t actor) const;
    /// From where the limb gets to where it should be; zero while a later reach has taken the limb over.
    Vec3 shortfall(std::size_t actor, const Reach& reach);

private:
    /// Each layer reads other actors as the layer before left them, so that two actors can look at each other.
    enum class Layer { Posed, Aimed, Reached, Looked, Pushed };

    const ActorFrame& at(std::size_t actor, Layer layer);
    ActorFrame build(std::size_t actor, Layer layer);
    const PathPlace& placeOnPath(std::size_t actor);
    Transform parentOf(std::size_t actor, Layer layer);
    Transform worldOf(std::size_t actor, Layer layer);
    Transform frameOf(const Anchor& anchor, Layer layer);
    Vec3 middleOf(const Anchor& anchor, Layer layer);
    Vec3 aimOf(const Look& look, Layer layer);
    Transform inFlight(const StageActor& projectile, const Flight& flight, Layer layer);
    const PhysicsResult* physicsResultOf(std::size_t actor) const;
    void applyGazes(std::size_t actor, ActorFrame& frame, Layer layer);
    void applyTentacles(std::size_t actor, ActorFrame& frame);
    void applyFollowThrough(std::size_t actor, const Tentacle& tentacle, ActorFrame& frame);
    void applyReaches(std::size_t actor, ActorFrame& frame);

    Vec3 goalOf(std::size_t actor, const Reach& reach);
    const Attachment* carrying(std::size_t actor) const { return m_stage.actors[actor].heldAt(m_time); }
    const Reach* partnerOf(std::size_t actor, const Reach& reach) const;
    bool dependsOnReachesOf(const Anchor& anchor, std::size_t actor, std::vector<Anchor>& seen) const;

    const Stage& m_stage;
    double m_time;
    std::map<std::pair<std::size_t, Layer>, ActorFrame> m_frames;
    /// The last that was asked for, since an actor's transform and its gait need it one after the other.
    PathPlace m_place;
    const StageActor* m_placed = nullptr;
};

} // namespace hitmark
