#include "base/contract.h"
#include "sim/physics/physics_world.h"
#include "stage/features/projectile/flight.h"

namespace hitmark {

namespace {

std::vector<Volume> volumesOf(const Flight& flight, const Transform& frame) {
    std::vector<Volume> placed = flight.volumes;
    for (Volume& volume : placed) {
        volume = volume.placedBy(frame);
    }
    return placed;
}

} // namespace

void PhysicsWorld::launch(Projectile& projectile, double time) {
    projectile.state = Projectile::State::Flying;
    advanceTo(projectile, time);
    // It leaves whatever throws it, and whatever it starts inside, without hitting that.
    const std::vector<Volume> volumes = volumesOf(*projectile.flight, projectile.frame);
    std::vector<Owner>& ignored = projectile.filter.ignored;
    Bounds bounds;
    for (const Volume& volume : volumes) {
        bounds.add(volume.bounds());
    }
    for (const Scenery::Prop& prop : m_scenery.propsFor(bounds)) {
        const auto overlaps = [&](const Scenery::Piece& piece) {
            return std::ranges::any_of(volumes, [&](const Volume& volume) {
                return intersect(volume, piece.now).value_or(Contact()).depth > 1e-3;
            });
        };
        if (!prop.isStale && std::ranges::any_of(prop.pieces, overlaps)) {
            ignored.push_back(prop.filter.owner);
        }
    }
    for (const std::optional<Anchor>& anchor : {projectile.flight->thrower, projectile.flight->mark}) {
        if (anchor) {
            ignored.push_back(anchor->actor);
        }
    }
}

void PhysicsWorld::advanceTo(Projectile& projectile, double time) const {
    const Flight& flight = *projectile.flight;
    if (projectile.hasHit) {
        const double elapsed = time - projectile.since;
        const Vec3 velocity = projectile.motion.velocity - unitY * (gravity * elapsed);
        const Vec3 center = projectile.motion.center + (projectile.motion.velocity + velocity) * (elapsed / 2);
        const Quat turn = fromRotationVector(projectile.motion.spin * elapsed);
        projectile.frame = {center + turn * (projectile.frame.position - projectile.motion.center),
                            glm::normalize(turn * projectile.frame.rotation)};
        projectile.motion.center = center;
        projectile.motion.velocity = velocity;
    } else {
        projectile.frame = flight.frameAt(std::min(time, flight.landing));
        projectile.motion = RigidState::of(volumesOf(flight, projectile.frame), flight.mass);
        projectile.motion.velocity = flight.velocityAt(std::min(time, flight.landing));
    }
    projectile.since = time;
}

std::optional<PhysicsWorld::Hit> PhysicsWorld::nextHit(const Projectile& projectile, double from) const {
    const Flight& flight = *projectile.flight;
    const double seconds = now() - from;
    // Over so short a time the arc strays from its chord by less than a tenth of a millimetre.
    Sweep sweep{volumesOf(flight, projectile.frame), projectile.motion.velocity - unitY * (gravity * seconds / 2), from,
                seconds, &projectile.filter};
    sweep.sparedCrowd =
        flight.thrower && !projectile.hasHit ? m_stage.crowd(m_stage.actors[flight.thrower->actor].element) : nullptr;
    const std::optional<Hit> hit = firstHit(sweep);
    const double beat = flight.hit.value_or(infinity);
    const Scenery::Prop* target = flight.mark && !projectile.hasHit ? m_scenery.propOf(flight.mark->actor) : nullptr;
    if (!flight.mark || !target || target->bounds.empty() || beat < from || beat >= now() ||
        (hit && hit->contact.time < beat - 1e-4)) {
        return hit;
    }
    const Vec3 point = flight.frameAt(beat).position;
    const auto nearest = std::ranges::min_element(
        target->pieces, {}, [&](const Scenery::Piece& piece) { return glm::distance(piece.now.center, point); });
    const Vec3 velocity = nearest->velocityAt(point);
    const Vec3 normal = unitOr(flight.velocityAt(beat) - velocity, -unitY);
    return Hit{{beat, point, normal},
               flight.mark->actor,
               flight.mark->bone != noBone ? flight.mark->bone : nearest->collider.bone,
               velocity};
}

void PhysicsWorld::fly(Projectile& projectile, double from) {
    const Flight& flight = *projectile.flight;
    if (projectile.state == Projectile::State::Waiting && flight.launch < now()) {
        from = std::max(from, flight.launch);
        launch(projectile, from);
    }
    for (int bounces = 0; projectile.state == Projectile::State::Flying; ++bounces) {
        const std::optional<Hit> hit = nextHit(projectile, from);
        if (!hit) {
            advanceTo(projectile, now());
            if (projectile.hasHit) {
                recordProjectile(projectile, projectile.frame, now());
            }
            Bounds bounds;
            for (const Volume& volume : volumesOf(flight, projectile.frame)) {
                bounds.add(volume.bounds());
            }
            const bool awaitsMark =
                flight.mark && !projectile.hasHit && now() <= flight.hit.value_or(0) && !bodyOf(flight.mark->actor);
            stopIgnoring(projectile.filter, bounds, awaitsMark ? std::optional(flight.mark->actor) : std::nullopt);
            return;
        }
        from = hit->contact.time;
        land(projectile, *hit);
        // A ball that bounces clear flies on; anything else tumbles or rolls, which is Bullet's work.
        const double parting = glm::dot(hit->velocity - projectile.motion.velocity, hit->contact.normal);
        if (projectile.state == Projectile::State::Stuck || (!flight.fliesPointFirst() && parting > 1 && bounces < 4)) {
            continue;
        }
        letTumble(projectile, *hit);
    }
}

void PhysicsWorld::letTumble(Projectile& projectile, const Hit& hit) {
    const Flight& flight = *projectile.flight;
    const double from = hit.contact.time;
    const Owner owner = projectile.filter.owner;
    auto body = std::make_unique<PhysicalBody>(m_world, projectile.filter, volumesOf(flight, projectile.frame),
                                               projectile.frame, flight.mass);
    body->part(0).setMotion(projectile.motion.velocity, projectile.motion.spin);
    body->part(0).bullet().setRestitution(flight.bounce);
    const std::optional<Hit> next = nextHit(projectile, from);
    // It goes on to the end of the step, unless something else is in its way.
    m_newBodies.emplace_back(body.get(), next && next->owner != hit.owner ? now() - (next->contact.time - from) : from);
    m_loose.at(owner).body = std::move(body);
    projectile.state = Projectile::State::Loose;
}

void PhysicsWorld::land(Projectile& projectile, const Hit& hit) {
    const Flight& flight = *projectile.flight;
    const double time = hit.contact.time;
    advanceTo(projectile, time);
    if (!std::exchange(projectile.hasHit, true)) {
        const StageActor& actor = m_stage.actors[projectile.filter.owner];
        const BodyTrack::Start start{.time = time,
                                     .model = actor.model,
                                     .world = actor.own,
                                     .pose = actor.skeleton().restPose(),
                                     .morphWeights = required(actor.model).weightsOfShape(0),
                                     .ground = m_ground};
        m_loose.emplace(projectile.filter.owner, Loose{nullptr, TrackWriter(start)});
    }
    recordProjectile(projectile, projectile.frame, time);

    // It sticks only where it comes in steeply and fast enough, and not in an agent who stays on his feet.
    const Vec3 closing = projectile.motion.velocity - hit.velocity;
    const double inward = glm::dot(closing, hit.contact.normal);
    bool sticks = flight.sticks && inward > 0.15 * glm::length(closing) && (inward > 2 || !flight.fliesPointFirst());
    if (sticks && isAgent(hit.owner) && !bodyOf(hit.owner)) {
        sticks = inward * inward / 2 / (1 / flight.mass + 1 / massOf(hit.owner)) >=
                 m_crowds->crowdOf(agentOf(hit.owner)).toughness;
    }
    const Vec3 impulse = strike(projectile.motion, hit, flight.bounce, sticks);
    if (!sticks) {
        projectile.motion.applyImpulse(-impulse, hit.contact.point);
        return;
    }

    projectile.state = Projectile::State::Stuck;
    projectile.host = hit;
    Transform lodged = projectile.frame;
    const bool isAtMark = flight.mark && flight.mark->actor == hit.owner;
    lodged.position +=
        unitOr(closing, Vec3(0)) *
        (flight.fliesPointFirst() && !isAtMark ? std::min(0.8 * flight.volumes.front().half.z, 0.15) : 0);
    PhysicalBody* host = bodyOf(hit.owner);
    // What has just gone limp is still where it was hit; the rest have moved on to the end of the step.
    const bool isNew = std::ranges::count(m_newBodies, host, &std::pair<PhysicalBody*, double>::first) > 0;
    lodged.position += hit.velocity * (isNew ? 0 : now() - time);
    projectile.grip = frameOf(hit.owner, hit.bone).rigidInverse() * lodged;
    if (host) {
        host->absorb(host->size() > 1 ? partOf(hit.owner, hit.bone) : 0, flight.mass,
                     projectile.motion.velocity - impulse / flight.mass);
    }
}

void PhysicsWorld::recordProjectile(const Projectile& projectile, const Transform& frame, double time) {
    const Vec3 center = projectile.state == Projectile::State::Stuck
                            ? RigidState::of(volumesOf(*projectile.flight, frame), 1).center
                            : projectile.motion.center;
    m_loose.at(projectile.filter.owner).track.add({time, frame.position, center}, {glm::quat(frame.rotation)});
}

} // namespace hitmark
