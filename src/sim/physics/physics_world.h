/// Physics, stepped at 120 Hz. Its members are in four files: the step (physics_world.cpp), what a moving volume hits
/// first (physics_sweeps.cpp), what a hit does to whoever takes it (physics_strikes.cpp), and flight
/// (physics_projectiles.cpp).
#pragma once

#include "sim/crowd/crowd_world.h"
#include "sim/physics/body.h"
#include "sim/physics/scenery.h"
#include "sim/physics/track_writer.h"
#include "stage/features/projectile/flight.h"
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
    std::vector<std::pair<InstanceId, PhysicsResult>> takeResults();

private:
    static constexpr Owner groundOwner = static_cast<Owner>(-1);

    struct Hit {
        Contact contact; ///< Its time is the scene's.
        Owner owner = groundOwner;
        BoneIndex bone = noBone;
        Vec3 velocity{0}; ///< Of what is touched, at that point.
    };

    /// Volumes that move in a straight line for a while.
    struct Sweep {
        std::vector<Volume> volumes;
        Vec3 velocity{0};
        double from = 0;
        double seconds = 0;
        const CollisionFilter* filter = nullptr;
        const Crowd* sparedCrowd = nullptr;
        bool takesOverlaps = false; ///< Of something that swings, whose own velocity says little.

        Bounds bounds() const;
        bool ignores(Owner owner) const {
            return owner == filter->owner || std::ranges::count(filter->ignored, owner) > 0;
        }
    };

    /// What has left its animation, and is being recorded.
    struct Loose {
        std::unique_ptr<PhysicalBody> body; ///< Null for a projectile that flies on, or has stuck.
        TrackWriter track;
    };

    struct Projectile {
        enum class State { Waiting, Flying, Loose, Stuck };

        CollisionFilter filter;
        const Flight* flight = nullptr;
        State state = State::Waiting;
        bool hasHit = false;
        /// Since its last bounce.
        double since = 0;
        Transform frame;
        RigidState motion;
        /// Once stuck: in what, and its frame in that one's.
        Hit host;
        Transform grip;
    };

    double now() const { return static_cast<double>(m_steps) / RigidWorld::stepRate; }
    void step();
    void record(Owner owner, double time);
    /// Timed rag dolls, and forces on those that are limp.
    void applyTimedEvents(double from);

    bool isAgent(Owner owner) const { return owner != groundOwner && owner >= m_stage.actors.size(); }
    std::size_t agentOf(Owner owner) const { return owner - m_stage.actors.size(); }
    InstanceId instanceOf(Owner owner) const;
    /// Null for an actor with no model.
    const ModelProxies* proxiesOf(Owner owner) const;
    const Physique& physiqueOf(Owner owner) const;
    /// Null unless Bullet has it.
    PhysicalBody* bodyOf(Owner owner) const;
    std::size_t partOf(Owner owner, BoneIndex bone) const;
    AgentState agentAt(std::size_t agent, double time) const;
    ActorFrame animatedFrame(Owner owner, double time) const;
    /// Of the part that has `bone`, now.
    Transform frameOf(Owner owner, BoneIndex bone) const;
    Bounds boundsOf(Owner owner) const;
    double massOf(Owner owner) const;

    static void consider(std::optional<Hit>& first, const Sweep& sweep, const Volume& volume, const Vec3& velocity,
                         Hit hit);
    /// Each sweep replaces `first` by any earlier hit.
    void sweepGround(const Sweep& sweep, std::optional<Hit>& first) const;
    void sweepSet(const Sweep& sweep, std::optional<Hit>& first) const;
    /// With `onlyReactive`, only those that can flinch or fall.
    void sweepProps(const Sweep& sweep, bool onlyReactive, std::optional<Hit>& first) const;
    void sweepAgents(const Sweep& sweep, std::optional<Hit>& first) const;
    void sweepBodies(const Sweep& sweep, std::optional<Hit>& first) const;
    std::optional<Hit> firstHit(const Sweep& sweep) const;

    PhysicalBody& goLimp(Owner owner, double time);
    void flinch(const Hit& hit, const Vec3& impulse);
    /// Fells or startles what is touched, and gives it the impulse, which it returns. The caller takes that from the
    /// striker.
    Vec3 strike(const RigidState& striker, const Hit& hit, double bounce, bool sticks);
    void strikeWithBodies();
    void strikeWithProps();

    void launch(Projectile& projectile, double time);
    void fly(Projectile& projectile, double from);
    void advanceTo(Projectile& projectile, double time) const;
    std::optional<Hit> nextHit(const Projectile& projectile, double from) const;
    void land(Projectile& projectile, const Hit& hit);
    /// Hands it to Bullet after `hit`.
    void letTumble(Projectile& projectile, const Hit& hit);
    void recordProjectile(const Projectile& projectile, const Transform& frame, double time);
    /// Those that `bounds` has come clear of, except `kept`.
    void stopIgnoring(CollisionFilter& filter, const Bounds& bounds, std::optional<Owner> kept) const;

    const Stage& m_stage;
    Ground m_ground; ///< Less the pieces that move, which are among the scenery.
    RigidWorld m_world;
    mutable Scenery m_scenery;           ///< It poses a character when it is asked about.
    std::vector<std::size_t> m_ragdolls; ///< The actors that can go limp.
    std::map<Owner, Loose> m_loose;
    std::vector<Projectile> m_projectiles;
    std::map<Owner, std::vector<Push>> m_flinches;
    std::vector<std::pair<PhysicalBody*, double>> m_newBodies; ///< Made during this step, and when.
    std::uint64_t m_steps = 0;

    CrowdWorld* m_crowds = nullptr;
    std::span<const AgentSample> m_from;
    std::span<const AgentSample> m_to;
    double m_fromTime = 0;
};

} // namespace hitmark
