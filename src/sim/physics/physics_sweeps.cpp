#include "sim/physics/physics_world.h"
#include "stage/features/ragdoll/ragdoll.h"

namespace hitmark {

Bounds PhysicsWorld::Sweep::bounds() const {
    Bounds all;
    for (const Volume& volume : volumes) {
        all.add(volume.bounds());
        all.add(volume.movedBy(velocity * seconds).bounds());
    }
    return all;
}

/// Keeps whichever comes first. Two that overlap but are parting do not touch.
void PhysicsWorld::consider(std::optional<Hit>& first, const Sweep& sweep, const Volume& volume, const Vec3& velocity,
                            Hit hit) {
    for (const Volume& own : sweep.volumes) {
        const std::optional<Contact> contact = hitmark::sweep(own, sweep.velocity, volume, velocity, sweep.seconds);
        if (contact && (!first || sweep.from + contact->time < first->contact.time) &&
            (contact->time > 0 || sweep.takesOverlaps || glm::dot(sweep.velocity - velocity, contact->normal) > 1e-6)) {
            hit.contact = *contact;
            hit.contact.time += sweep.from;
            hit.velocity = velocity;
            first = hit;
        }
    }
}

void PhysicsWorld::sweepProps(const Sweep& sweep, bool onlyReactive, std::optional<Hit>& first) const {
    const Bounds swept = sweep.bounds();
    for (const Scenery::Prop& prop : m_scenery.propsFor(swept)) {
        const Owner owner = prop.filter.owner;
        const StageActor& actor = m_stage.actors[owner];
        if (!swept.meets(prop.bounds) || sweep.ignores(owner) ||
            (onlyReactive && !ragdollOf(actor) && actor.skeleton().size() == 0)) {
            continue;
        }
        for (const Scenery::Piece& piece : prop.pieces) {
            const std::optional<Hit> before = first;
            consider(first, sweep, piece.now.movedBy(piece.velocity() * (sweep.from - now())), piece.velocity(),
                     {.owner = owner, .bone = piece.collider.bone});
            if (first && (!before || first->contact.time != before->contact.time)) {
                first->velocity = piece.velocityAt(first->contact.point);
            }
        }
    }
}

void PhysicsWorld::sweepAgents(const Sweep& sweep, std::optional<Hit>& first) const {
    const Bounds swept = sweep.bounds();
    for (const std::uint32_t agent : m_crowds->agentsNear(swept)) {
        const Crowd& crowd = m_crowds->crowdOf(agent);
        const Bounds& body = crowd.asset->model->bounds;
        const AgentState state = agentAt(agent, sweep.from);
        // Limbs swing out beyond the rest pose.
        const Vec3 reach(0.6 * body.radius() + std::max(body.size().x, body.size().z) / 2);
        const Owner owner = m_stage.actors.size() + agent;
        if (!m_crowds->isStanding(agent) || &crowd == sweep.sparedCrowd ||
            !swept.meets({state.position - reach, state.position + reach + unitY * body.max.y})) {
            continue;
        }
        const ActorFrame frame = animatedFrame(owner, sweep.from);
        for (const Physique::Part& part : physiqueOf(owner).parts) {
            const Volume volume = part.volume.placedBy(frameOfBone(frame.posture, part.bone)).placedBy(frame.world);
            if (swept.meets(volume.bounds().grownBy(0.1))) {
                consider(first, sweep, volume, state.velocity, {.owner = owner, .bone = part.bone});
            }
        }
    }
}

void PhysicsWorld::sweepBodies(const Sweep& sweep, std::optional<Hit>& first) const {
    const Bounds swept = sweep.bounds();
    for (const auto& [owner, loose] : m_loose) {
        if (!loose.body || !swept.meets(loose.body->bounds()) || sweep.ignores(owner)) {
            continue;
        }
        const auto newBody = std::ranges::find(m_newBodies, loose.body.get(), &std::pair<PhysicalBody*, double>::first);
        const double placedAt = newBody == m_newBodies.end() ? now() : newBody->second;
        for (std::size_t part = 0; part < loose.body->size(); ++part) {
            const Vec3 velocity = loose.body->part(part).rigidState().velocity;
            const BoneIndex bone = loose.body->size() > 1 ? physiqueOf(owner).parts[part].bone : noBone;
            for (const Volume& volume : loose.body->part(part).volumes()) {
                consider(first, sweep, volume.movedBy(velocity * (sweep.from - placedAt)), velocity,
                         {.owner = owner, .bone = bone});
            }
        }
    }
}

void PhysicsWorld::sweepGround(const Sweep& sweep, std::optional<Hit>& first) const {
    for (const Volume& volume : sweep.volumes) {
        const double height = volume.bounds().min.y - m_ground.level();
        const double time = sweep.velocity.y < 0 ? std::max(height, 0.0) / -sweep.velocity.y : infinity;
        if (time > sweep.seconds || (first && first->contact.time <= sweep.from + time) ||
            !m_ground.hasPlaneAt(volume.center)) {
            continue;
        }
        // The middle of the lowest corners, so that a box that lands flat is not set spinning.
        Vec3 lowest = volume.center;
        if (!volume.isSphere()) {
            const Vec3 down = glm::conjugate(volume.rotation) * -unitY;
            lowest += volume.rotation * (glm::clamp(down * 1e3, -1.0, 1.0) * volume.half);
        }
        first = Hit{{sweep.from + time, horizontal(lowest + sweep.velocity * time) + unitY * m_ground.level(), -unitY}};
    }
}

// A box is swept as its corners and the ball that fits inside it.
void PhysicsWorld::sweepSet(const Sweep& sweep, std::optional<Hit>& first) const {
    const auto sweepBall = [&](const Vec3& center, double radius) {
        std::optional<Contact> contact = m_ground.sweepBall(center, radius, sweep.velocity, sweep.seconds);
        if (contact && (!first || sweep.from + contact->time < first->contact.time)) {
            contact->time += sweep.from;
            first = Hit{*contact};
        }
    };
    for (const Volume& volume : sweep.volumes) {
        sweepBall(volume.center, std::min({volume.half.x, volume.half.y, volume.half.z}));
        for (std::size_t corner = 0; !volume.isSphere() && corner < 8; ++corner) {
            constexpr double rounding = 1e-3;
            sweepBall(volume.grownBy(-rounding).corners()[corner], rounding);
        }
    }
}

std::optional<PhysicsWorld::Hit> PhysicsWorld::firstHit(const Sweep& sweep) const {
    std::optional<Hit> first;
    sweepGround(sweep, first);
    if (m_ground.hasSet()) {
        sweepSet(sweep, first);
    }
    sweepProps(sweep, false, first);
    sweepAgents(sweep, first);
    sweepBodies(sweep, first);
    return first;
}

} // namespace hitmark
