#include "sim/physics/rigid_world.h"

#include "base/contract.h"

namespace hitmark {

RigidWorld::RigidWorld(const Ground& ground) : m_plane({0, 1, 0}, ground.level()), m_setShape(ground) {
    m_world.setGravity({0, -gravity, 0});
    m_world.getDispatchInfo().m_deterministicOverlappingPairs = true;
    m_world.setForceUpdateAllAabbs(false);
    m_world.getPairCache()->setOverlapFilterCallback(this);
    m_world.getSolverInfo().m_numIterations = 14;
    // Every overlap is undone without adding speed, so that a foot that starts in the ground does not kick.
    m_world.getSolverInfo().m_splitImpulsePenetrationThreshold = 0;
    m_world.getSolverInfo().m_restitutionVelocityThreshold = 0.5;
    // Bullet multiplies the two sides' numbers.
    for (btRigidBody* body : {&m_ground, &m_set}) {
        body->setFriction(1);
        body->setRestitution(1);
        if (body == &m_set ? ground.hasSet() : !m_setShape.hasPlane()) {
            m_world.addRigidBody(body);
        }
    }
}

RigidWorld::~RigidWorld() {
    m_world.removeRigidBody(&m_set);
    m_world.removeRigidBody(&m_ground);
}

void RigidWorld::Dynamics::predictUnconstraintMotion(btScalar seconds) {
    for (int i = 0; i < m_nonStaticRigidBodies.size(); ++i) {
        btRigidBody& body = *m_nonStaticRigidBodies[i];
        const bool rests = !body.isActive() && body.getLinearVelocity().isZero() && body.getAngularVelocity().isZero();
        if (!body.isStaticOrKinematicObject() && !rests) {
            body.applyDamping(seconds);
            body.predictIntegratedTransform(seconds, body.getInterpolationWorldTransform());
        }
    }
}

bool RigidWorld::needBroadphaseCollision(btBroadphaseProxy* first, btBroadphaseProxy* second) const {
    const auto* one = static_cast<const btCollisionObject*>(first->m_clientObject);
    const auto* other = static_cast<const btCollisionObject*>(second->m_clientObject);
    const auto* a = static_cast<const CollisionFilter*>(one->getUserPointer());
    const auto* b = static_cast<const CollisionFilter*>(other->getUserPointer());
    if (one->isStaticOrKinematicObject() && other->isStaticOrKinematicObject()) {
        return false;
    }
    // The ground has no filter.
    if (!a || !b) {
        return true;
    }
    if (a->owner == b->owner) {
        return a->selfCollides;
    }
    return std::ranges::count(a->ignored, b->owner) == 0 && std::ranges::count(b->ignored, a->owner) == 0;
}

RigidBody::RigidBody(RigidWorld& world, CollisionFilter& filter, const std::vector<Volume>& volumes, double mass)
    : m_world(world) {
    HITMARK_ASSERT(!volumes.empty());
    const RigidState whole = RigidState::of(volumes, mass > 0 ? mass : 1);
    const Transform frame{whole.center, volumes.front().rotation};
    for (const Volume& volume : volumes) {
        m_volumes.push_back(volume.placedBy(frame.rigidInverse()));
        const Vec3 half = glm::max(volume.half, 1e-4);
        if (volume.isSphere()) {
            m_shapes.push_back(std::make_unique<btSphereShape>(half.x));
        } else {
            m_shapes.push_back(std::make_unique<btBoxShape>(toBullet(half)));
        }
    }
    if (volumes.size() > 1) {
        auto compound = std::make_unique<btCompoundShape>(false);
        for (std::size_t i = 0; i < volumes.size(); ++i) {
            compound->addChildShape(toBullet(Transform{m_volumes[i].center, m_volumes[i].rotation}), m_shapes[i].get());
        }
        m_shapes.push_back(std::move(compound));
    }
    const Mat3 inertia = glm::inverse(RigidState::of(m_volumes, mass > 0 ? mass : 1).inverseInertia);
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, m_shapes.back().get(),
                                                  mass > 0 ? btVector3(inertia[0][0], inertia[1][1], inertia[2][2])
                                                           : btVector3(0, 0, 0));
    info.m_startWorldTransform = toBullet(frame);
    info.m_friction = mass > 0 ? 0.7 : 1;
    info.m_restitution = mass > 0 ? 0 : 1;
    m_body = std::make_unique<btRigidBody>(info);
    m_body->setUserPointer(&filter);
    if (mass == 0) {
        m_body->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    }
    world.bullet().addRigidBody(m_body.get());
}

std::vector<Volume> RigidBody::volumes() const {
    std::vector<Volume> placed = m_volumes;
    const Transform now = frame();
    for (Volume& volume : placed) {
        volume = volume.placedBy(now);
    }
    return placed;
}

RigidState RigidBody::rigidState() const {
    const btMatrix3x3& inverse = m_body->getInvInertiaTensorWorld();
    return {fromBullet(m_body->getCenterOfMassPosition()), fromBullet(m_body->getLinearVelocity()),
            fromBullet(m_body->getAngularVelocity()), m_body->getInvMass(),
            Mat3(fromBullet(inverse[0]), fromBullet(inverse[1]), fromBullet(inverse[2]))};
}

void RigidBody::setMotion(const Vec3& velocity, const Vec3& spin) {
    m_body->setLinearVelocity(toBullet(velocity));
    m_body->setAngularVelocity(toBullet(spin));
}

} // namespace hitmark
