#pragma once

#include "sim/crowd/crowd_world.h"
#include "sim/physics/body.h"
#include "sim/physics/scenery.h"
#include "sim/track_writer.h"
#include "stage/recording/agents.h"

namespace hitmark {

/// Projectiles and rag dolls, and all that they hit. A projectile keeps to its exact arc until it does; hits are swept
/// and resolved here, and Bullet has what tumbles, rolls and lies about afterwards.
class PhysicsWorld {
public:
    /// Keeps a reference to `stage`.
    explicit PhysicsWorld(const Stage& stage);

    /// What agents walk round now.
    std::vector<Obstacle> obstacles() const;
    /// Steps from one of the crowds' samples to the next, which `crowds` has already reached.
    void advance(CrowdWorld& crowds, std::span<const AgentSample> from, std::span<const AgentSample> to);
    /// What has happened since the last call.
    std::vector<std::pair<Who, Fate>> takeFates();

private:
    static constexpr Owner ground = static_cast<Owner>(-1);

    struct Touch {
        Contact contact; ///< Its time is the scene's.
        Owner owner = ground;
        BoneIndex bone = noBone;
        Vec3 velocity{0}; ///< Of what is touched, at that point.
    };

    /// Volumes that move in a straight line for a while.
    struct Sweep {
        std::vector<Volume> volumes;
        Vec3 velocity{0};
        double from = 0;
        double seconds = 0;
        const Ownership* ownership = nullptr;
        const Crowd* sparedCrowd = nullptr;
        bool takesOverlaps = false; ///< Of something that swings, whose own velocity says little.

        Bounds bounds() const;
        bool passes(Owner owner) const {
            return owner == ownership->owner || std::ranges::count(ownership->passing, owner) > 0;
        }
    };

    struct Loose {
        std::unique_ptr<Body> body;
        TrackWriter track;
    };

    struct Missile {
        enum class State { Waiting, Flying, Loose, Stuck };

        Ownership ownership;
        const Flight* flight = nullptr;
        State state = State::Waiting;
        bool hasHit = false;
        /// Since its last bounce.
        double since = 0;
        Transform frame;
        Mover motion;
        /// Once stuck: in what, and its frame in that one's.
        Touch host;
        Transform grip;
    };

    double now() const { return static_cast<double>(m_steps) / RigidWorld::stepRate; }
    void step();
    void record(Owner owner, double time);
    void keepAppointments(double from);

    bool isAgent(Owner owner) const { return owner != ground && owner >= m_stage.actors.size(); }
    std::size_t agentOf(Owner owner) const { return owner - m_stage.actors.size(); }
    Who whoIs(Owner owner) const;
    const Build* buildOf(Owner owner) const;
    /// Null unless Bullet has it.
    Body* bodyOf(Owner owner) const;
    std::size_t partOf(Owner owner, BoneIndex bone) const;
    AgentState agentAt(std::size_t agent, double time) const;
    ActorFrame animatedFrame(Owner owner, double time) const;
    /// Of the part that has `bone`, now.
    Transform frameOf(Owner owner, BoneIndex bone) const;
    Bounds boundsOf(Owner owner) const;
    double massOf(Owner owner) const;

    static void consider(std::optional<Touch>& first, const Sweep& sweep, const Volume& volume, const Vec3& velocity,
                         Touch touch);
    void touchProps(const Sweep& sweep, bool onlyMortal, std::optional<Touch>& first) const;
    void touchAgents(const Sweep& sweep, std::optional<Touch>& first) const;
    void touchBodies(const Sweep& sweep, std::optional<Touch>& first) const;
    std::optional<Touch> firstTouch(const Sweep& sweep) const;

    Body& goLimp(Owner owner, double time);
    void flinch(const Touch& touch, const Vec3& impulse);
    /// Fells or startles what is touched, and gives it the impulse, which it returns. The caller takes that from the
    /// striker.
    Vec3 strike(const Mover& striker, const Touch& touch, double bounce, bool sticks);
    void strikeWithBodies();
    void strikeWithProps();

    void launch(Missile& missile, double time);
    void fly(Missile& missile, double from);
    void advanceTo(Missile& missile, double time) const;
    std::optional<Touch> nextTouch(const Missile& missile, double from) const;
    void land(Missile& missile, const Touch& touch);
    void recordMissile(const Missile& missile, const Transform& frame, double time);
    void stopPassing(Ownership& ownership, const Bounds& bounds, std::optional<Owner> kept) const;

    const Stage& m_stage;
    RigidWorld m_world;
    Scenery m_scenery;
    std::map<Owner, Loose> m_loose;
    std::vector<Missile> m_missiles;
    std::map<Owner, std::vector<Push>> m_flinches;
    std::vector<std::pair<Body*, double>> m_newcomers; ///< Made during this step, and when.
    std::uint64_t m_steps = 0;

    CrowdWorld* m_crowds = nullptr;
    std::span<const AgentSample> m_from;
    std::span<const AgentSample> m_to;
    double m_fromTime = 0;
};

} // namespace hitmark
