/// Bullet, wrapped: its world, one rigid body in it, and which bodies may collide.
#pragma once

#include "sim/physics/impact.h"
#include "sim/physics/set_shape.h"
#include <btBulletDynamicsCommon.h>
#include <memory>

namespace hitmark {

/// Numbers the stage's actors, and after them the agents.
using Owner = std::size_t;

inline btVector3 toBullet(const Vec3& v) {
    return {v.x, v.y, v.z};
}
inline Vec3 fromBullet(const btVector3& v) {
    return {v.x(), v.y(), v.z()};
}
inline btTransform toBullet(const Transform& t) {
    return btTransform(btQuaternion(t.rotation.x, t.rotation.y, t.rotation.z, t.rotation.w), toBullet(t.position));
}
inline Transform fromBullet(const btTransform& t) {
    const btQuaternion q = t.getRotation();
    return {fromBullet(t.getOrigin()), Quat(q.w(), q.x(), q.y(), q.z())};
}

/// Whose a rigid body is, and whom it does not touch.
struct CollisionFilter {
    Owner owner = 0;
    std::vector<Owner> ignored;
    bool selfCollides = false;
};

/// Bullet's world, with the ground in it. Bullet has globals, so only one world may be in use at a time.
class RigidWorld : private btOverlapFilterCallback {
public:
    static constexpr int stepRate = 120;
    static constexpr double stepSeconds = 1.0 / stepRate;

    explicit RigidWorld(const Ground& ground);
    RigidWorld(const RigidWorld&) = delete;
    RigidWorld& operator=(const RigidWorld&) = delete;
    ~RigidWorld() override;

    btDiscreteDynamicsWorld& bullet() { return m_world; }
    void step() { m_world.stepSimulation(stepSeconds, 0); }

private:
    /// Bullet would damp and move on every body in every step, the sleeping ones too.
    struct Dynamics final : btDiscreteDynamicsWorld {
        using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;
        void predictUnconstraintMotion(btScalar seconds) override;
    };

    bool needBroadphaseCollision(btBroadphaseProxy* first, btBroadphaseProxy* second) const override;

    btDefaultCollisionConfiguration m_configuration;
    btCollisionDispatcher m_dispatcher{&m_configuration};
    btDbvtBroadphase m_broadphase;
    btSequentialImpulseConstraintSolver m_solver;
    btStaticPlaneShape m_plane;
    btRigidBody m_ground{0, nullptr, &m_plane};
    SetShape m_setShape;
    btRigidBody m_set{0, nullptr, &m_setShape};
    Dynamics m_world{&m_dispatcher, &m_broadphase, &m_solver, &m_configuration};
};

/// One rigid thing, which is in the world for as long as it lasts. Its frame is at its centre of mass.
class RigidBody {
public:
    /// `volumes` are in the world. With no mass it is moved by hand. Keeps references to the first two arguments.
    RigidBody(RigidWorld& world, CollisionFilter& filter, const std::vector<Volume>& volumes, double mass);
    RigidBody(const RigidBody&) = delete;
    RigidBody& operator=(const RigidBody&) = delete;
    ~RigidBody() { m_world.bullet().removeRigidBody(m_body.get()); }

    btRigidBody& bullet() const { return *m_body; }
    Transform frame() const { return fromBullet(m_body->getWorldTransform()); }
    double mass() const { return m_body->getMass(); }
    std::vector<Volume> volumes() const;
    RigidState rigidState() const;
    void setMotion(const Vec3& velocity, const Vec3& spin);

private:
    RigidWorld& m_world;
    std::vector<Volume> m_volumes; ///< In its frame.
    std::vector<std::unique_ptr<btCollisionShape>> m_shapes;
    std::unique_ptr<btRigidBody> m_body;
};

} // namespace hitmark
