#include "base/contract.h"
#include "sim/physics/physics_world.h"
#include "stage/features/architecture/architecture.h"
#include "stage/features/collider/collider.h"
#include "stage/features/force/force.h"
#include "stage/features/ragdoll/ragdoll.h"

namespace hitmark {

PhysicalBody& PhysicsWorld::goLimp(Owner owner, double time) {
    constexpr double moment = 1e-3;
    const ActorFrame frame = animatedFrame(owner, time);
    const bool hasJumped = !isAgent(owner) && jumpsBetween(m_stage, owner, {time - moment, time});
    const ActorFrame earlier = hasJumped ? frame : animatedFrame(owner, time - moment);
    const Crowd* crowd = isAgent(owner) ? &m_crowds->crowdOf(agentOf(owner)) : nullptr;
    const std::shared_ptr<const ModelProxies>& proxies = crowd ? crowd->proxies : m_stage.actors[owner].proxies;
    const bool jointed = frame.posture.skeleton().size() > 0;
    HITMARK_ASSERT(proxies != nullptr);
    if (crowd) {
        m_crowds->knockDown(agentOf(owner));
    } else {
        m_scenery.remove(owner);
    }

    // In a crowd nobody sees an arm pass through its own chest, and it saves half the work.
    const CollisionFilter filter{.owner = owner, .selfCollides = !crowd};
    std::unique_ptr<PhysicalBody> body;
    if (jointed) {
        body =
            std::make_unique<PhysicalBody>(m_world, filter, proxies->physique, frame, earlier, moment, massOf(owner));
    } else {
        std::vector<Volume> volumes;
        for (std::size_t i = 0; !crowd && i < collidersOf(m_stage.actors[owner]).size(); ++i) {
            volumes.push_back(collidersOf(m_stage.actors[owner])[i].volume.placedBy(frame.world));
        }
        volumes.resize(std::max<std::size_t>(volumes.size(), 1),
                       proxies->physique.whole.tighter().placedBy(frame.world));
        body = std::make_unique<PhysicalBody>(m_world, filter, volumes,
                                              Transform{frame.world.position, frame.world.rotation}, massOf(owner));
        const Vec3 spin = toRotationVector(frame.world.rotation * glm::conjugate(earlier.world.rotation)) / moment;
        body->part(0).setMotion((frame.world.position - earlier.world.position) / moment +
                                    glm::cross(spin, body->center() - frame.world.position),
                                spin);
    }
    PhysicalBody& made = *body;
    const BodyTrack::Start start{.time = time,
                                 .model = crowd ? crowd->asset->model : m_stage.actors[owner].model,
                                 .proxies = jointed ? proxies : nullptr,
                                 .world = frame.world,
                                 .pose = frame.posture.pose(),
                                 .morphWeights = frame.morphWeights,
                                 .center = made.center(),
                                 .ground = m_ground};
    m_loose.emplace(owner, Loose{std::move(body), TrackWriter(start)});
    m_newBodies.emplace_back(&made, time);
    record(owner, time);
    return made;
}

void PhysicsWorld::flinch(const Hit& hit, const Vec3& impulse) {
    const double time = std::min(hit.contact.time, now());
    const ActorFrame frame = animatedFrame(hit.owner, time);
    const auto earlier = m_flinches.find(hit.owner);
    // Something that leans on it is one flinch, not one for each step.
    const bool isDoor = !isAgent(hit.owner) && openingOf(m_stage.actors[hit.owner]);
    if (frame.posture.skeleton().size() == 0 || isDoor ||
        (earlier != m_flinches.end() && earlier->second.back().time > time - 0.4)) {
        return;
    }
    const Physique::Part& part = physiqueOf(hit.owner).parts[partOf(hit.owner, hit.bone)];
    // Life-size flinches are too small to see, so even the lightest hit shows.
    const double rate = std::clamp(
        glm::length(impulse) / (massOf(hit.owner) * part.massShare * part.volume.boundingRadius()), 4.0, 10.0);
    Push push{time};
    push.spread(frame.posture, part.bone,
                glm::conjugate(frame.world.rotation) * unitOr(impulse, hit.contact.normal) * rate, 0.5, 0.5,
                isAgent(hit.owner) ? JointRules() : jointsOf(m_stage.actors[hit.owner]));
    // The hips would tip the whole body over its feet.
    std::erase_if(push.shares, [&](const Push::Share& share) {
        return share.bone != part.bone && share.bone <= physiqueOf(hit.owner).parts.front().bone;
    });
    m_flinches[hit.owner].push_back(std::move(push));
}

Vec3 PhysicsWorld::strike(const RigidState& striker, const Hit& hit, double bounce, bool sticks) {
    const Contact& contact = hit.contact;
    PhysicalBody* body = bodyOf(hit.owner);
    if (!body && hit.owner != groundOwner) {
        std::optional<Ragdoll> ragdoll;
        if (isAgent(hit.owner)) {
            ragdoll = {.toughness = m_crowds->crowdOf(agentOf(hit.owner)).toughness};
        } else if (const Ragdoll* own = ragdollOf(m_stage.actors[hit.owner])) {
            ragdoll = *own;
        }
        const double closing =
            std::max(0.0, glm::dot(striker.velocityAt(contact.point) - hit.velocity, contact.normal));
        // The energy that the two would lose in coming to one speed.
        if (ragdoll && !ragdoll->time &&
            closing * closing / 2 / (striker.inverseMass + 1 / massOf(hit.owner)) >= ragdoll->toughness) {
            body = &goLimp(hit.owner, std::min(contact.time, now()));
        }
    }
    if (!body && striker.inverseMass == 0) {
        flinch(hit, contact.normal);
        return Vec3(0);
    }
    const RigidState struck = body ? body->rigidState() : RigidState{contact.point, hit.velocity};
    const bool isFlesh = hit.owner != groundOwner && proxiesOf(hit.owner) && physiqueOf(hit.owner).parts.size() > 1;
    const double restitution = isFlesh ? std::min(bounce, 0.15) : bounce;
    const double friction = isFlesh ? 0.2 : 0.5;
    const Vec3 impulse = sticks ? stickImpulse(striker, struck, contact.point)
                                : bounceImpulse(striker, struck, contact, restitution, friction);
    if (body) {
        body->applyImpulse(impulse, contact.point, body->size() > 1 ? partOf(hit.owner, hit.bone) : 0);
    } else if (hit.owner != groundOwner) {
        flinch(hit, impulse);
    }
    return impulse;
}

// These look a step ahead, since Bullet would otherwise bounce them off a standing actor first.
void PhysicsWorld::strikeWithBodies() {
    std::vector<std::pair<PhysicalBody*, Vec3>> fast;
    for (const auto& [owner, loose] : m_loose) {
        if (!loose.body || !loose.body->isAwake()) {
            continue;
        }
        const Vec3 velocity = loose.body->velocity();
        const double strikingSpeed = loose.body->size() == 1 ? 1 : 4;
        if (glm::length(velocity) > strikingSpeed) {
            fast.emplace_back(loose.body.get(), velocity);
        }
    }
    for (const auto& [body, velocity] : fast) {
        const Sweep ahead{body->part(0).volumes(), velocity, now(), 1.5 * RigidWorld::stepSeconds, &body->filter()};
        std::optional<Hit> hit;
        sweepProps(ahead, true, hit);
        sweepAgents(ahead, hit);
        if (hit) {
            body->applyImpulse(-strike(body->rigidState(), *hit, 0.15, false), hit->contact.point, 0);
        }
    }
}

void PhysicsWorld::strikeWithProps() {
    for (const Scenery::Prop& prop : m_scenery.props()) {
        if (!prop.moves || prop.isPosedOnDemand) {
            continue;
        }
        for (const Scenery::Piece& piece : prop.pieces) {
            if (!piece.strikes || prop.bounds.empty() ||
                (piece.now.center == piece.before.center && piece.now.rotation == piece.before.rotation)) {
                continue;
            }
            // Nobody is struck by what he holds.
            CollisionFilter filter = prop.filter;
            for (auto carrier = m_stage.actors[filter.owner].carrierAt(now()); carrier;
                 carrier = m_stage.actors[carrier->actor].carrierAt(now())) {
                filter.ignored.push_back(carrier->actor);
            }
            const Sweep ahead{.volumes = {piece.now},
                              .velocity = piece.velocity(),
                              .from = now(),
                              .seconds = RigidWorld::stepSeconds,
                              .filter = &filter,
                              .takesOverlaps = true};
            std::array<std::optional<Hit>, 2> hits;
            sweepProps(ahead, true, hits[0]);
            sweepAgents(ahead, hits[1]);
            for (const std::optional<Hit>& hit : hits) {
                const Vec3 velocity = hit ? piece.velocityAt(hit->contact.point) : Vec3(0);
                if (hit && glm::dot(velocity, hit->contact.normal) > 0.1 &&
                    (!isAgent(hit->owner) || glm::length(velocity) >= Scenery::strikingSpeed)) {
                    strike({hit->contact.point, velocity}, *hit, 0.15, false);
                }
            }
        }
    }
}

} // namespace hitmark
