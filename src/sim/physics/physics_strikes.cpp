#include "sim/physics/physics_world.h"

namespace hitmark {

Body& PhysicsWorld::goLimp(Owner owner, double time) {
    constexpr double moment = 1e-3;
    const ActorFrame frame = animatedFrame(owner, time);
    const ActorFrame earlier = animatedFrame(owner, time - moment);
    const Crowd* crowd = isAgent(owner) ? &m_crowds->crowdOf(agentOf(owner)) : nullptr;
    const std::shared_ptr<const Build>& build = crowd ? crowd->build : m_stage.actors[owner].build;
    const bool jointed = frame.posture.skeleton().size() > 0;
    crowd ? m_crowds->fell(agentOf(owner)) : m_scenery.remove(owner);

    // In a crowd nobody sees an arm pass through its own chest, and it saves half the work.
    const Ownership ownership{.owner = owner, .touchesItself = !crowd};
    std::unique_ptr<Body> body;
    if (jointed) {
        body = std::make_unique<Body>(m_world, ownership, build->physique, frame, earlier, moment, massOf(owner));
    } else {
        std::vector<Volume> volumes;
        for (std::size_t i = 0; !crowd && i < m_stage.actors[owner].colliders.size(); ++i) {
            volumes.push_back(m_stage.actors[owner].colliders[i].volume.placedBy(frame.world));
        }
        volumes.resize(std::max<std::size_t>(volumes.size(), 1), build->physique.whole.tighter().placedBy(frame.world));
        body = std::make_unique<Body>(m_world, ownership, volumes,
                                      Transform{frame.world.position, frame.world.rotation}, massOf(owner));
        const Vec3 spin = toRotationVector(frame.world.rotation * glm::conjugate(earlier.world.rotation)) / moment;
        body->part(0).setMotion((frame.world.position - earlier.world.position) / moment +
                                    glm::cross(spin, body->center() - frame.world.position),
                                spin);
    }
    Body& made = *body;
    const BodyTrack::Start start{time,
                                 crowd ? crowd->asset->model : m_stage.actors[owner].model,
                                 jointed ? build : nullptr,
                                 frame.world,
                                 frame.posture.pose(),
                                 frame.morphWeights,
                                 made.center()};
    m_loose.emplace(owner, Loose{std::move(body), TrackWriter(start)});
    m_newcomers.emplace_back(&made, time);
    record(owner, time);
    return made;
}

void PhysicsWorld::flinch(const Touch& touch, const Vec3& impulse) {
    const double time = std::min(touch.contact.time, now());
    const ActorFrame frame = animatedFrame(touch.owner, time);
    const auto earlier = m_flinches.find(touch.owner);
    // Something that leans on it is one flinch, not one for each step.
    if (frame.posture.skeleton().size() == 0 ||
        (earlier != m_flinches.end() && earlier->second.back().time > time - 0.4)) {
        return;
    }
    const Physique::Part& part = buildOf(touch.owner)->physique.parts[partOf(touch.owner, touch.bone)];
    // Life-size flinches are too small to see, so even the lightest hit shows.
    const double rate = std::clamp(
        glm::length(impulse) / (massOf(touch.owner) * part.massShare * part.volume.boundingRadius()), 4.0, 10.0);
    Push push{time};
    push.spread(frame.posture, part.bone,
                glm::conjugate(frame.world.rotation) * unitOr(impulse, touch.contact.normal) * rate, 0.5, 0.5,
                isAgent(touch.owner) ? JointRules() : m_stage.actors[touch.owner].joints);
    // The hips would tip the whole body over its feet.
    std::erase_if(push.shares, [&](const Push::Share& share) {
        return share.bone != part.bone && share.bone <= buildOf(touch.owner)->physique.parts.front().bone;
    });
    m_flinches[touch.owner].push_back(std::move(push));
}

Vec3 PhysicsWorld::strike(const Mover& striker, const Touch& touch, double bounce, bool sticks) {
    const Contact& contact = touch.contact;
    Body* body = touch.owner == ground ? nullptr : bodyOf(touch.owner);
    if (!body && touch.owner != ground) {
        const std::optional<Ragdoll> ragdoll =
            isAgent(touch.owner) ? Ragdoll{.toughness = m_crowds->crowdOf(agentOf(touch.owner)).toughness}
                                 : m_stage.actors[touch.owner].ragdoll;
        const double closing =
            std::max(0.0, glm::dot(striker.velocityAt(contact.point) - touch.velocity, contact.normal));
        // The energy that the two would lose in coming to one speed.
        if (ragdoll && !ragdoll->time &&
            closing * closing / 2 / (striker.inverseMass + 1 / massOf(touch.owner)) >= ragdoll->toughness) {
            body = &goLimp(touch.owner, std::min(contact.time, now()));
        }
    }
    if (!body && striker.inverseMass == 0) {
        flinch(touch, contact.normal);
        return Vec3(0);
    }
    const Mover struck = body ? body->mover() : Mover{contact.point, touch.velocity};
    const bool isFlesh =
        touch.owner != ground && buildOf(touch.owner) && buildOf(touch.owner)->physique.parts.size() > 1;
    const Vec3 impulse = sticks ? stickImpulse(striker, struck, contact.point)
                                : bounceImpulse(striker, struck, contact, isFlesh ? std::min(bounce, 0.15) : bounce,
                                                isFlesh ? 0.2 : 0.5);
    if (body) {
        body->take(impulse, contact.point, body->size() > 1 ? partOf(touch.owner, touch.bone) : 0);
    } else if (touch.owner != ground) {
        flinch(touch, impulse);
    }
    return impulse;
}

// These look a step ahead, since Bullet would otherwise bounce them off a standing actor first.
void PhysicsWorld::strikeWithBodies() {
    std::vector<std::pair<Body*, Vec3>> fast;
    for (const auto& [owner, loose] : m_loose) {
        const Vec3 velocity = loose.body && loose.body->isAwake() ? loose.body->velocity() : Vec3(0);
        if (glm::length(velocity) > (loose.body && loose.body->size() == 1 ? 1 : 4)) {
            fast.emplace_back(loose.body.get(), velocity);
        }
    }
    for (const auto& [body, velocity] : fast) {
        const Sweep ahead{body->part(0).volumes(), velocity, now(), 1.5 * RigidWorld::stepSeconds, &body->ownership()};
        std::optional<Touch> touch;
        touchProps(ahead, true, touch);
        touchAgents(ahead, touch);
        if (touch) {
            body->take(-strike(body->mover(), *touch, 0.15, false), touch->contact.point, 0);
        }
    }
}

void PhysicsWorld::strikeWithProps() {
    for (const Scenery::Prop& prop : m_scenery.props()) {
        for (const Scenery::Piece& piece : prop.pieces) {
            if (!piece.strikes || prop.bounds.empty() ||
                (piece.now.center == piece.before.center && piece.now.rotation == piece.before.rotation)) {
                continue;
            }
            // Nobody is struck by what he holds.
            Ownership ownership = prop.ownership;
            for (auto carrier = m_stage.actors[ownership.owner].carrierAt(now()); carrier;
                 carrier = m_stage.actors[carrier->actor].carrierAt(now())) {
                ownership.passing.push_back(carrier->actor);
            }
            const Sweep ahead{.volumes = {piece.now},
                              .velocity = piece.velocity(),
                              .from = now(),
                              .seconds = RigidWorld::stepSeconds,
                              .ownership = &ownership,
                              .takesOverlaps = true};
            std::array<std::optional<Touch>, 2> touches;
            touchProps(ahead, true, touches[0]);
            touchAgents(ahead, touches[1]);
            for (const std::optional<Touch>& touch : touches) {
                const Vec3 velocity = touch ? piece.velocityAt(touch->contact.point) : Vec3(0);
                if (touch && glm::dot(velocity, touch->contact.normal) > 0.1 &&
                    (!isAgent(touch->owner) || glm::length(velocity) >= Scenery::strikingSpeed)) {
                    strike({touch->contact.point, velocity}, *touch, 0.15, false);
                }
            }
        }
    }
}

} // namespace hitmark
