#include "sim/physics/body.h"

#include "base/contract.h"

namespace hitmark {

PhysicalBody::PhysicalBody(RigidWorld& world, CollisionFilter filter, const std::vector<Volume>& volumes,
                           const Transform& frame, double mass)
    : m_world(world), m_filter(std::move(filter)) {
    HITMARK_ASSERT(!volumes.empty());
    addPart(volumes, frame, mass);
    const Vec3& half = volumes.front().half;
    part(0).bullet().setCcdMotionThreshold(std::min({half.x, half.y, half.z}));
    part(0).bullet().setCcdSweptSphereRadius(0.5 * std::min({half.x, half.y, half.z}));
    measure();
}

PhysicalBody::PhysicalBody(RigidWorld& world, CollisionFilter filter, const Physique& physique, const ActorFrame& now,
                           const ActorFrame& earlier, double seconds, double mass)
    : m_world(world), m_filter(std::move(filter)) {
    HITMARK_ASSERT(!physique.parts.empty() && seconds > 0);
    const Skeleton& skeleton = now.posture.skeleton();
    const Posture rest(skeleton, skeleton.restPose());
    for (std::size_t i = 0; i < physique.parts.size(); ++i) {
        const Physique::Part& described = physique.parts[i];
        const auto volumeIn = [&](const ActorFrame& frame) {
            return described.volume.placedBy(frameOfBone(frame.posture, described.bone)).placedBy(frame.world);
        };
        const Volume volume = volumeIn(now);
        const Volume before = volumeIn(earlier);
        addPart({volume}, {now.bonePosition(described.bone), now.boneRotation(described.bone)},
                mass * described.massShare);
        btRigidBody& rigid = part(i).bullet();
        // A thin limb spins about its own length too easily for the solver to hold it.
        const btVector3 inertia = rigid.getLocalInertia();
        const double least = 0.4 * inertia[inertia.maxAxis()];
        rigid.setMassProps(rigid.getMass(),
                           {std::max(inertia.x(), least), std::max(inertia.y(), least), std::max(inertia.z(), least)});
        rigid.updateInertiaTensor();
        Vec3 spin = toRotationVector(volume.rotation * glm::conjugate(before.rotation)) / seconds;
        if (i > 0) {
            addJoint(described, i,
                     glm::conjugate(rest.rotation(physique.parts[described.parent].bone)) *
                         rest.rotation(described.bone));
            // Straight legs would stand like stilts, so knees and elbows are set bending.
            spin += frameOf(described.parent).rotation * described.hinge.value_or(Vec3(0)) * 1.5;
        }
        part(i).setMotion((volume.center - before.center) / seconds, spin);
        for (std::size_t other = 0; m_filter.selfCollides && other < i; ++other) {
            // Boxes that start inside each other would fly apart.
            if (other == described.parent || intersect(volume.grownBy(0.01), part(other).volumes().front())) {
                rigid.setIgnoreCollisionCheck(&part(other).bullet(), true);
            }
        }
    }
    measure();
}

PhysicalBody::~PhysicalBody() {
    for (const auto& joint : m_joints) {
        m_world.bullet().removeConstraint(joint.get());
    }
}

void PhysicalBody::addPart(const std::vector<Volume>& volumes, const Transform& frame, double mass) {
    auto rigidBody = std::make_unique<RigidBody>(m_world, m_filter, volumes, mass);
    const Transform inRigidBody = rigidBody->frame().rigidInverse() * frame;
    m_parts.push_back({std::move(rigidBody), inRigidBody});
    m_mass += mass;
}

// Each limit is widened to take in the pose at the start, or the joint would snap to it.
void PhysicalBody::addJoint(const Physique::Part& described, std::size_t index, const Quat& restTurn) {
    const Transform own = frameOf(index);
    const Quat above = frameOf(described.parent).rotation;
    const auto seenFrom = [&](std::size_t whose, const Quat& axes) {
        return toBullet(part(whose).frame().rigidInverse() * Transform{own.position, axes});
    };
    btRigidBody& parent = part(described.parent).bullet();
    if (described.hinge) {
        const Quat axes = above * rotationBetween(unitZ, *described.hinge);
        const double bent = glm::dot(toRotationVector(glm::conjugate(above) * own.rotation * glm::conjugate(restTurn)),
                                     *described.hinge);
        auto hinge = std::make_unique<btHingeConstraint>(parent, part(index).bullet(), seenFrom(described.parent, axes),
                                                         seenFrom(index, axes), true);
        hinge->setLimit(std::min(-bent, 0.0), std::max(2.3 - bent, 0.0));
        m_joints.push_back(std::move(hinge));
        m_muscles.push_back({index, described.parent, glm::angleAxis(0.7, *described.hinge) * restTurn, 0.25});
    } else {
        // Bullet twists about x, and its first span is of the swing about z.
        const Quat axes =
            glm::quat_cast(Mat3(described.along, described.forward, glm::cross(described.along, described.forward)));
        const Quat neutral = above * restTurn * axes * glm::angleAxis(described.ahead, unitZ);
        const Quat turned = glm::conjugate(neutral) * own.rotation * axes;
        const Vec3 swung = toRotationVector(rotationBetween(unitX, turned * unitX));
        const double wider = std::max(1.0, std::hypot(swung.z / described.swing, swung.y / described.sideSwing) + 0.05);
        const double twist = std::max(0.5, std::abs(wrapAngle(2 * std::atan2(turned.x, turned.w))) + 0.05);
        auto ball = std::make_unique<btConeTwistConstraint>(
            parent, part(index).bullet(), seenFrom(described.parent, neutral), seenFrom(index, own.rotation * axes));
        ball->setLimit(wider * described.swing, wider * described.sideSwing, twist);
        const Vec3 flexing = glm::cross(described.along, described.forward);
        if (described.ahead > 0 && described.swing < 1) {
            m_muscles.push_back({index, described.parent, restTurn * glm::angleAxis(0.4 * described.ahead, flexing)});
        }
        m_joints.push_back(std::move(ball));
    }
    m_world.bullet().addConstraint(m_joints.back().get(), false);
}

Vec3 PhysicalBody::center() const {
    Vec3 sum(0);
    for (const Part& each : m_parts) {
        sum += fromBullet(each.rigidBody->bullet().getCenterOfMassPosition()) * each.rigidBody->mass();
    }
    return sum / m_mass;
}

Vec3 PhysicalBody::velocity() const {
    Vec3 sum(0);
    for (const Part& each : m_parts) {
        sum += fromBullet(each.rigidBody->bullet().getLinearVelocity()) * each.rigidBody->mass();
    }
    return sum / m_mass;
}

RigidState PhysicalBody::rigidState() const {
    RigidState whole{.center = center(), .velocity = velocity(), .inverseMass = 1 / m_mass};
    Mat3 inertia(0);
    Vec3 momentum(0);
    for (const Part& each : m_parts) {
        const RigidState piece = each.rigidBody->rigidState();
        const Mat3 own = glm::inverse(piece.inverseInertia);
        inertia += own + inertiaOfPoint(piece.center - whole.center, each.rigidBody->mass());
        momentum += own * piece.spin + glm::cross(piece.center - whole.center, piece.velocity * each.rigidBody->mass());
    }
    whole.inverseInertia = glm::inverse(inertia);
    whole.spin = whole.inverseInertia * momentum;
    return whole;
}

void PhysicalBody::applyImpulse(const Vec3& impulse, const Vec3& point, std::size_t hitPart) {
    constexpr double fastestGive = 2.5;
    const double ownShare =
        size() == 1 ? 0 : std::min(0.4, fastestGive * part(hitPart).mass() / std::max(glm::length(impulse), 1e-12));
    RigidState change = rigidState();
    change.velocity = change.spin = Vec3(0);
    change.applyImpulse(impulse * (1 - ownShare), point);
    for (std::size_t i = 0; i < size(); ++i) {
        const RigidState piece = part(i).rigidState();
        part(i).setMotion(piece.velocity + change.velocityAt(piece.center) +
                              impulse * (i == hitPart ? ownShare * piece.inverseMass : 0),
                          piece.spin + change.spin);
        part(i).bullet().activate(true);
    }
    m_calm = 0;
}

void PhysicalBody::absorb(std::size_t index, double mass, const Vec3& velocity) {
    btRigidBody& rigid = part(index).bullet();
    rigid.setMassProps(rigid.getMass() + mass, rigid.getLocalInertia());
    m_mass += mass;
    applyImpulse(mass * (velocity - part(index).rigidState().velocity), center(), index);
}

void PhysicalBody::drift(double seconds) {
    for (const Part& each : m_parts) {
        const RigidState piece = each.rigidBody->rigidState();
        const Vec3 velocity = piece.velocity - unitY * (gravity * seconds);
        const Transform moved{piece.center + (piece.velocity + velocity) * (seconds / 2),
                              fromRotationVector(piece.spin * seconds) * each.rigidBody->frame().rotation};
        each.rigidBody->setMotion(velocity, piece.spin);
        each.rigidBody->bullet().setCenterOfMassTransform(toBullet(moved));
    }
    measure();
}

void PhysicalBody::pullMuscles(double tone) {
    // For each unit of the limb's inertia: a weak spring, with enough damping that it does not ring.
    constexpr double stiffness = 260;
    constexpr double damping = 26;
    for (const Muscle& muscle : m_muscles) {
        btRigidBody& limb = part(muscle.part).bullet();
        btRigidBody& parent = part(muscle.parent).bullet();
        const Vec3 stretch = toRotationVector(frameOf(muscle.parent).rotation * muscle.relaxed *
                                              glm::conjugate(frameOf(muscle.part).rotation));
        const Vec3 spin = fromBullet(limb.getAngularVelocity() - parent.getAngularVelocity());
        const double inertia = std::min(limb.getLocalInertia()[limb.getLocalInertia().maxAxis()],
                                        2 * parent.getLocalInertia()[parent.getLocalInertia().minAxis()]);
        const Vec3 impulse =
            (stiffness * stretch - damping * spin) * (tone * muscle.strength * inertia * RigidWorld::stepSeconds);
        limb.applyTorqueImpulse(toBullet(impulse));
        parent.applyTorqueImpulse(toBullet(-impulse));
    }
}

void PhysicalBody::settle() {
    if (!isAwake()) {
        return;
    }
    measure();
    const Vec3 moving = velocity();
    const double speed = glm::length(moving);
    m_calm = speed > 0.4 ? 0 : m_calm + RigidWorld::stepSeconds;
    // Limbs that the muscles held up are given time to drop.
    const double slackening = m_muscles.empty() ? 0 : 0.7;
    // Bullet's joints have no friction, and its balls roll for ever.
    const double stilling = saturate((m_calm - slackening - 0.6) / 1.5);
    pullMuscles(1 - saturate(m_calm / 0.8));
    for (const Part& each : m_parts) {
        btRigidBody& rigid = each.rigidBody->bullet();
        rigid.setDamping(0.95 * stilling, glm::mix(size() > 1 ? 0.6 : 0.0, 0.9999, stilling));
        rigid.setSleepingThresholds(0.05 + 0.1 * m_calm, 0.3 + m_calm);
        rigid.setDeactivationTime(m_calm > slackening + 0.8 ? 2 * gDeactivationTime : 0);
    }
    const RigidState piece = part(0).rigidState();
    if (size() == 1 && std::abs(moving.y) < 0.03 && speed > 0 && part(0).volumes().front().isSphere()) {
        constexpr double rollingDrag = 1.5;
        const double kept = std::max(0.0, 1 - (rollingDrag / speed + 0.15) * RigidWorld::stepSeconds);
        part(0).setMotion(piece.velocity * kept, piece.spin * kept);
    }
}

void PhysicalBody::measure() {
    m_bounds = {};
    for (const Part& each : m_parts) {
        btVector3 low;
        btVector3 high;
        each.rigidBody->bullet().getAabb(low, high);
        m_bounds.add(fromBullet(low));
        m_bounds.add(fromBullet(high));
    }
}

} // namespace hitmark
