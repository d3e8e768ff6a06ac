/// The animated actors, as physics and the crowds see them.
#pragma once

#include "sim/crowd/obstacle.h"
#include "sim/physics/rigid_world.h"
#include "stage/evaluate.h"
#include "stage/features/collider/collider.h"
#include <deque>

namespace hitmark {

/// Whether the actor's frame jumps between the two times, as by a step key, rather than only moving quickly.
bool jumpsBetween(const Stage& stage, std::size_t actor, const TimeSpan& span);

/// The authored actors, as things to hit and to walk round. They move as they were animated, whatever hits them. A
/// character is posed only in those steps in which something comes near it.
class Scenery {
public:
    /// From this speed, in m/s, a prop knocks agents down.
    static constexpr double strikingSpeed = 3;

    struct Piece {
        Collider collider;
        bool strikes = false; ///< Bodies do not, unless they were given a collider to do it with.
        Volume before;        ///< A step ago.
        Volume now;
        std::unique_ptr<RigidBody> rigidBody; ///< Only while a loose body is near.

        Vec3 velocityAt(const Vec3& point) const;
        Vec3 velocity() const { return (now.center - before.center) / RigidWorld::stepSeconds; }
    };

    struct Prop {
        CollisionFilter filter;
        std::vector<Piece> pieces;
        Bounds bounds; ///< Over the last step. Empty once it has gone limp, or is carried by someone who has.
        bool moves = false;
        bool isPosedOnDemand = false;
        bool isStale = false; ///< Its pieces are of an earlier step, and its bounds are empty.
        bool isShown = false; ///< To Bullet.
        double posedAt = 0;
        Bounds vicinity; ///< Of one that is posed on demand: it stays within this until `vicinityEnd`.
        double vicinityEnd = -infinity;
    };

    /// Keeps references to both. It starts at time 0.
    Scenery(const Stage& stage, RigidWorld& world);

    /// Some may be stale.
    const std::deque<Prop>& props() const { return m_props; }
    /// All the props, of which none that may meet `bounds` is stale.
    const std::deque<Prop>& propsFor(const Bounds& bounds);
    /// Null for an actor that has nothing solid.
    const Prop* propOf(Owner actor);
    void remove(Owner actor);
    /// Moves on one step, and gives Bullet the props that are near any of the loose `bodies`.
    void moveTo(double time, const std::vector<Bounds>& bodies);
    std::vector<Obstacle> obstaclesAt(double time) const;

private:
    bool isGone(std::size_t actor, double time) const;
    void pose(Prop& prop);
    bool hasJumped(const Prop& prop) const;
    const Bounds& vicinityOf(Prop& prop) const;
    void showToBullet(Prop& prop, bool isNear);

    const Stage& m_stage;
    RigidWorld& m_world;
    std::deque<Prop> m_props;
    std::vector<Prop*> m_propOf;
    std::vector<bool> m_removed;
    std::optional<Evaluator> m_now;
    double m_before = 0; ///< The time of the step before.
};

} // namespace hitmark
