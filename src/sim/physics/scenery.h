/// The animated actors, as physics and the crowds see them.
#pragma once

#include "sim/crowd/obstacle.h"
#include "sim/physics/rigid_world.h"
#include "stage/evaluate.h"
#include "stage/features/collider/collider.h"
#include <deque>

namespace hitmark {

/// The authored actors, as things to hit and to walk round. They move as they were animated, whatever hits them.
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
    };

    /// Keeps references to both. It starts at time 0.
    Scenery(const Stage& stage, RigidWorld& world);

    const std::deque<Prop>& props() const { return m_props; }
    /// Null for an actor that has nothing solid.
    const Prop* propOf(Owner actor) const { return actor < m_propOf.size() ? m_propOf[actor] : nullptr; }
    void remove(Owner actor);
    /// Moves on one step, and gives Bullet the props that are near any of the loose `bodies`.
    void moveTo(double time, const std::vector<Bounds>& bodies);
    std::vector<Obstacle> obstaclesAt(double time) const;

private:
    bool isGone(std::size_t actor, double time) const;
    void showToBullet(Prop& prop, bool isNear);

    const Stage& m_stage;
    RigidWorld& m_world;
    std::deque<Prop> m_props;
    std::vector<Prop*> m_propOf;
    std::vector<bool> m_removed;
};

} // namespace hitmark
