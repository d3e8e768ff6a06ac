#include "sim/physics/physics_world.h"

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

void PhysicsWorld::launch(Missile& missile, double time) {
    missile.state = Missile::State::Flying;
    advanceTo(missile, time);
    // It leaves whatever throws it, and whatever it starts inside, without hitting that.
    const std::vector<Volume> volumes = volumesOf(*missile.flight, missile.frame);
    std::vector<Owner>& passing = missile.ownership.passing;
    for (const Scenery::Prop& prop : m_scenery.props()) {
        const auto overlaps = [&](const Scenery::Piece& piece) {
            return std::ranges::any_of(volumes, [&](const Volume& volume) {
                return intersect(volume, piece.now).value_or(Contact()).depth > 1e-3;
            });
        };
        if (std::ranges::any_of(prop.pieces, overlaps)) {
            passing.push_back(prop.ownership.owner);
        }
    }
    for (const std::optional<Anchor>& anchor : {missile.flight->thrower, missile.flight->mark}) {
        if (anchor) {
            passing.push_back(anchor->actor);
        }
    }
}

void PhysicsWorld::advanceTo(Missile& missile, double time) const {
    const Flight& flight = *missile.flight;
    if (missile.hasHit) {
        const double elapsed = time - missile.since;
        const Vec3 velocity = missile.motion.velocity - unitY * (gravity * elapsed);
        const Vec3 center = missile.motion.center + (missile.motion.velocity + velocity) * (elapsed / 2);
        const Quat turn = fromRotationVector(missile.motion.spin * elapsed);
        missile.frame = {center + turn * (missile.frame.position - missile.motion.center),
                         glm::normalize(turn * missile.frame.rotation)};
        missile.motion.center = center;
        missile.motion.velocity = velocity;
    } else {
        missile.frame = flight.frameAt(std::min(time, flight.landing()));
        missile.motion = Mover::of(volumesOf(flight, missile.frame), flight.mass);
        missile.motion.velocity = flight.velocityAt(std::min(time, flight.landing()));
    }
    missile.since = time;
}

std::optional<PhysicsWorld::Touch> PhysicsWorld::nextTouch(const Missile& missile, double from) const {
    const Flight& flight = *missile.flight;
    const double seconds = now() - from;
    // Over so short a time the arc strays from its chord by less than a tenth of a millimetre.
    Sweep sweep{volumesOf(flight, missile.frame), missile.motion.velocity - unitY * (gravity * seconds / 2), from,
                seconds, &missile.ownership};
    sweep.sparedCrowd =
        flight.thrower && !missile.hasHit ? m_stage.crowd(m_stage.actors[flight.thrower->actor].element) : nullptr;
    const std::optional<Touch> touch = firstTouch(sweep);
    const double beat = flight.hit.value_or(infinity);
    const Scenery::Prop* target = flight.mark && !missile.hasHit ? m_scenery.propOf(flight.mark->actor) : nullptr;
    if (!flight.mark || !target || target->bounds.empty() || beat < from || beat >= now() ||
        (touch && touch->contact.time < beat - 1e-4)) {
        return touch;
    }
    const Vec3 point = flight.frameAt(beat).position;
    const auto nearest = std::ranges::min_element(
        target->pieces, {}, [&](const Scenery::Piece& piece) { return glm::distance(piece.now.center, point); });
    const Vec3 velocity = nearest->velocityAt(point);
    const Vec3 normal = unitOr(flight.velocityAt(beat) - velocity, -unitY);
    return Touch{{beat, point, normal},
                 flight.mark->actor,
                 flight.mark->bone != noBone ? flight.mark->bone : nearest->collider.bone,
                 velocity};
}

void PhysicsWorld::fly(Missile& missile, double from) {
    const Flight& flight = *missile.flight;
    if (missile.state == Missile::State::Waiting && flight.launch < now()) {
        from = std::max(from, flight.launch);
        launch(missile, from);
    }
    for (int bounces = 0; missile.state == Missile::State::Flying; ++bounces) {
        const std::optional<Touch> touch = nextTouch(missile, from);
        if (!touch) {
            advanceTo(missile, now());
            if (missile.hasHit) {
                recordMissile(missile, missile.frame, now());
            }
            Bounds bounds;
            for (const Volume& volume : volumesOf(flight, missile.frame)) {
                bounds.add(volume.bounds());
            }
            const bool awaitsMark =
                flight.mark && !missile.hasHit && now() <= flight.hit.value_or(0) && !bodyOf(flight.mark->actor);
            stopPassing(missile.ownership, bounds,
                        flight.mark && awaitsMark ? std::optional(flight.mark->actor) : std::nullopt);
            return;
        }
        from = touch->contact.time;
        land(missile, *touch);
        // A ball that bounces clear flies on; anything else tumbles or rolls, which is Bullet's work.
        const double parting = glm::dot(touch->velocity - missile.motion.velocity, touch->contact.normal);
        if (missile.state == Missile::State::Stuck || (!flight.fliesPointFirst() && parting > 1 && bounces < 4)) {
            continue;
        }
        const Owner owner = missile.ownership.owner;
        auto body = std::make_unique<Body>(m_world, missile.ownership, volumesOf(flight, missile.frame), missile.frame,
                                           flight.mass);
        body->part(0).setMotion(missile.motion.velocity, missile.motion.spin);
        body->part(0).bullet().setRestitution(flight.bounce);
        const std::optional<Touch> next = nextTouch(missile, from);
        // It goes on to the end of the step, unless something else is in its way.
        m_newcomers.emplace_back(body.get(),
                                 next && next->owner != touch->owner ? now() - (next->contact.time - from) : from);
        m_loose.at(owner).body = std::move(body);
        missile.state = Missile::State::Loose;
    }
}

void PhysicsWorld::land(Missile& missile, const Touch& touch) {
    const Flight& flight = *missile.flight;
    const double time = touch.contact.time;
    advanceTo(missile, time);
    if (!std::exchange(missile.hasHit, true)) {
        const StageActor& actor = m_stage.actors[missile.ownership.owner];
        const BodyTrack::Start start{.time = time,
                                     .model = actor.model,
                                     .world = actor.own,
                                     .pose = actor.skeleton().restPose(),
                                     .morphWeights = actor.model->weightsOfShape(0)};
        m_loose.emplace(missile.ownership.owner, Loose{nullptr, TrackWriter(start)});
    }
    recordMissile(missile, missile.frame, time);

    // It sticks only where it comes in steeply and fast enough, and not in an agent who stays on his feet.
    const Vec3 closing = missile.motion.velocity - touch.velocity;
    const double inward = glm::dot(closing, touch.contact.normal);
    bool sticks = flight.sticks && inward > 0.15 * glm::length(closing) && (inward > 2 || !flight.fliesPointFirst());
    if (sticks && isAgent(touch.owner) && !bodyOf(touch.owner)) {
        sticks = inward * inward / 2 / (1 / flight.mass + 1 / massOf(touch.owner)) >=
                 m_crowds->crowdOf(agentOf(touch.owner)).toughness;
    }
    const Vec3 impulse = strike(missile.motion, touch, flight.bounce, sticks);
    if (!sticks) {
        missile.motion.take(-impulse, touch.contact.point);
        return;
    }

    missile.state = Missile::State::Stuck;
    missile.host = touch;
    Transform lodged = missile.frame;
    const bool isAtMark = flight.mark && flight.mark->actor == touch.owner;
    lodged.position +=
        unitOr(closing, Vec3(0)) *
        (flight.fliesPointFirst() && !isAtMark ? std::min(0.8 * flight.volumes.front().half.z, 0.15) : 0);
    Body* host = touch.owner == ground ? nullptr : bodyOf(touch.owner);
    // What has just gone limp is still where it was hit; the rest have moved on to the end of the step.
    const bool isNewcomer = std::ranges::count(m_newcomers, host, &std::pair<Body*, double>::first) > 0;
    lodged.position += touch.velocity * (isNewcomer ? 0 : now() - time);
    missile.grip = frameOf(touch.owner, touch.bone).rigidInverse() * lodged;
    if (host) {
        host->absorb(host->size() > 1 ? partOf(touch.owner, touch.bone) : 0, flight.mass,
                     missile.motion.velocity - impulse / flight.mass);
    }
}

void PhysicsWorld::recordMissile(const Missile& missile, const Transform& frame, double time) {
    const Vec3 center = missile.state == Missile::State::Stuck ? Mover::of(volumesOf(*missile.flight, frame), 1).center
                                                               : missile.motion.center;
    m_loose.at(missile.ownership.owner).track.add({time, frame.position, center}, {glm::quat(frame.rotation)});
}

} // namespace hitmark
