#include "sim/physics/physics_world.h"

#include "base/contract.h"
#include "stage/features/blow/blow.h"
#include "stage/features/force/force.h"
#include "stage/features/projectile/flight.h"
#include "stage/features/ragdoll/ragdoll.h"

namespace hitmark {

PhysicsWorld::PhysicsWorld(const Stage& stage)
    : m_stage(stage), m_ground(stage.ground.still()), m_world(m_ground), m_scenery(stage, m_world) {
    for (std::size_t i = 0; i < stage.actors.size(); ++i) {
        if (const Flight* flight = flightOf(stage.actors[i])) {
            m_projectiles.push_back({{i}, &*flight});
        }
        if (ragdollOf(stage.actors[i])) {
            m_ragdolls.push_back(i);
        }
    }
}

void PhysicsWorld::advance(CrowdWorld& crowds, std::span<const AgentSample> from, std::span<const AgentSample> to) {
    HITMARK_ASSERT(from.size() == crowds.size() && to.size() == crowds.size());
    m_crowds = &crowds;
    m_from = from;
    m_to = to;
    m_fromTime = now();
    for (std::size_t i = 0; i < RigidWorld::stepRate / Recording::sampleRate; ++i) {
        step();
    }
    for (const auto& [victim, direction] : crowds.takeKills()) {
        if (const Owner owner = m_stage.actors.size() + victim; crowds.isStanding(victim)) {
            PhysicalBody& body = goLimp(owner, now());
            body.applyImpulse(direction * (0.9 * massOf(owner)), body.center() + unitY * (0.2 * body.bounds().size().y),
                              0);
        }
    }
    m_newBodies.clear();
}

void PhysicsWorld::step() {
    const double from = now();
    ++m_steps;
    std::vector<Bounds> loose;
    for (const auto& [owner, each] : m_loose) {
        if (each.body) {
            const double speed = each.body->isAwake() ? glm::length(each.body->velocity()) : 0;
            loose.push_back(each.body->bounds().grownBy(0.3 + 2 * speed * RigidWorld::stepSeconds));
        }
    }
    m_scenery.moveTo(now(), loose);
    if (!loose.empty()) {
        m_world.step();
    }
    for (const auto& [owner, each] : m_loose) {
        if (each.body) {
            each.body->settle();
            stopIgnoring(each.body->filter(), each.body->bounds(), std::nullopt);
        }
    }

    applyTimedEvents(from);
    for (Projectile& projectile : m_projectiles) {
        fly(projectile, from);
    }
    for (const auto& [body, since] : std::exchange(m_newBodies, {})) {
        body->drift(now() - since);
    }
    strikeWithBodies();
    strikeWithProps();
    m_newBodies.clear();

    for (auto& [owner, each] : m_loose) {
        // A rag doll has many parts and no sharp bounces, so every second step will do.
        if (!each.body || (each.body->size() > 1 && m_steps % 2 == 1)) {
            continue;
        }
        if (each.body->isAwake()) {
            record(owner, now());
        } else {
            each.track.hold(now());
        }
    }
    for (const Projectile& projectile : m_projectiles) {
        if (projectile.state == Projectile::State::Stuck) {
            recordProjectile(projectile, frameOf(projectile.host.owner, projectile.host.bone) * projectile.grip, now());
        }
    }
}

void PhysicsWorld::record(Owner owner, double time) {
    Loose& loose = m_loose.at(owner);
    std::vector<glm::quat> rotations;
    rotations.reserve(loose.body->size());
    for (std::size_t part = 0; part < loose.body->size(); ++part) {
        rotations.emplace_back(loose.body->frameOf(part).rotation);
    }
    loose.track.add({time, loose.body->frameOf(0).position, loose.body->center()}, rotations);
}

void PhysicsWorld::applyTimedEvents(double from) {
    const auto isDue = [&](double time) { return time < now() && (time >= from || m_steps == 1); };
    for (const std::size_t index : m_ragdolls) {
        const StageActor& actor = m_stage.actors[index];
        if (const std::optional<double> time = required(ragdollOf(actor)).time; time && isDue(*time)) {
            goLimp(index, std::max(*time, 0.0));
        }
        if (const Knockdown* blow = knockdownOf(actor); blow && isDue(blow->time) && !bodyOf(index)) {
            goLimp(index, blow->time).applyImpulse(blow->impulse, blow->point, partOf(index, blow->bone));
        }
        PhysicalBody* body = forcesOf(actor).empty() ? nullptr : bodyOf(index);
        for (const Force& force : forcesOf(actor)) {
            if (body && isDue(force.time)) {
                const std::size_t part = partOf(index, force.bone);
                body->applyImpulse(force.vector, body->part(part).frame().position, part);
            }
        }
    }
}

std::vector<Obstacle> PhysicsWorld::obstacles() const {
    std::vector<Obstacle> all = m_scenery.obstaclesAt(now());
    for (const auto& [owner, loose] : m_loose) {
        const Vec3 velocity = loose.body ? loose.body->velocity() : Vec3(0);
        if (!loose.body || glm::length(velocity) > Scenery::strikingSpeed) {
            continue;
        }
        if (loose.body->size() == 1) {
            all.push_back(Obstacle::under(loose.body->part(0).volumes().front(), velocity));
            continue;
        }
        // The fallen: a strip from the hips to the part that lies farthest from them, and as far the other way.
        const Vec3 center = loose.body->center();
        Vec3 farthest(0);
        for (std::size_t part = 0; part < loose.body->size(); ++part) {
            const Vec3 offset = horizontal(loose.body->part(part).frame().position - center);
            farthest = glm::length(offset) > glm::length(farthest) ? offset : farthest;
        }
        const Bounds& bounds = loose.body->bounds();
        all.push_back({.center = toPlan(center),
                       .axis = toPlan(unitOr(farthest, unitX)),
                       .half = {0.8 * glm::length(farthest), 0},
                       .rounding = 0.2 * bounds.radius(),
                       .bottom = bounds.min.y,
                       .top = bounds.max.y,
                       .isSoft = true});
    }
    for (const Projectile& projectile : m_projectiles) {
        if (projectile.state == Projectile::State::Stuck && projectile.host.owner == groundOwner) {
            all.push_back(Obstacle::under(projectile.flight->volumes.back().placedBy(projectile.grip), Vec3(0)));
            all.back().isSoft = true;
        }
    }
    return all;
}

std::vector<std::pair<InstanceId, PhysicsResult>> PhysicsWorld::takeResults() {
    std::map<InstanceId, PhysicsResult> results;
    for (auto& [owner, loose] : m_loose) {
        results[instanceOf(owner)].body = loose.track.take();
    }
    for (auto& [owner, pushes] : m_flinches) {
        results[instanceOf(owner)].flinches = pushes;
        // By now these have died away.
        std::erase_if(pushes, [&](const Push& push) { return push.time < now() - 3; });
    }
    std::erase_if(m_flinches, [](const auto& entry) { return entry.second.empty(); });
    return {results.begin(), results.end()};
}

InstanceId PhysicsWorld::instanceOf(Owner owner) const {
    if (isAgent(owner)) {
        return {m_crowds->crowdOf(agentOf(owner)).element, m_crowds->indexInCrowd(agentOf(owner))};
    }
    const StageActor& actor = m_stage.actors[owner];
    return {actor.element, actor.member};
}

const ModelProxies* PhysicsWorld::proxiesOf(Owner owner) const {
    return isAgent(owner) ? m_crowds->crowdOf(agentOf(owner)).proxies.get() : m_stage.actors[owner].proxies.get();
}

const Physique& PhysicsWorld::physiqueOf(Owner owner) const {
    return required(proxiesOf(owner)).physique;
}

PhysicalBody* PhysicsWorld::bodyOf(Owner owner) const {
    const auto found = m_loose.find(owner);
    return found == m_loose.end() ? nullptr : found->second.body.get();
}

std::size_t PhysicsWorld::partOf(Owner owner, BoneIndex bone) const {
    return bone == noBone ? 0 : physiqueOf(owner).partOfBone[bone];
}

AgentState PhysicsWorld::agentAt(std::size_t agent, double time) const {
    return AgentState::between(m_from[agent], m_to[agent], (time - m_fromTime) * Recording::sampleRate,
                               m_crowds->heightOf(agent));
}

ActorFrame PhysicsWorld::animatedFrame(Owner owner, double time) const {
    const auto found = m_flinches.find(owner);
    const std::vector<Push> flinches = found == m_flinches.end() ? std::vector<Push>() : found->second;
    if (isAgent(owner)) {
        return poseAgent(m_crowds->crowdOf(agentOf(owner)), m_crowds->indexInCrowd(agentOf(owner)),
                         agentAt(agentOf(owner), time), time, flinches);
    }
    const StageActor& actor = m_stage.actors[owner];
    ActorFrame frame = Evaluator(m_stage, time).actor(owner);
    Pose pose = frame.posture.pose();
    applyPushes(pose, actor.skeleton(), flinches, jointsOf(actor), time);
    frame.posture = Posture(actor.skeleton(), std::move(pose));
    return frame;
}

Transform PhysicsWorld::frameOf(Owner owner, BoneIndex bone) const {
    if (owner == groundOwner) {
        return {};
    }
    if (const PhysicalBody* body = bodyOf(owner)) {
        return body->frameOf(partOf(owner, bone));
    }
    const ActorFrame frame = animatedFrame(owner, now());
    const bool hasBones = frame.posture.skeleton().size() > 0;
    const BoneIndex top = hasBones ? physiqueOf(owner).parts[partOf(owner, bone)].bone : noBone;
    if (top == noBone) {
        return {frame.world.position, frame.world.rotation};
    }
    return {frame.bonePosition(top), frame.boneRotation(top)};
}

Bounds PhysicsWorld::boundsOf(Owner owner) const {
    if (const PhysicalBody* body = bodyOf(owner)) {
        return body->bounds();
    }
    const Scenery::Prop* prop = m_scenery.propOf(owner);
    return prop ? prop->bounds : Bounds();
}

double PhysicsWorld::massOf(Owner owner) const {
    if (isAgent(owner)) {
        return physiqueOf(owner).usualMass(
            Vec3(m_crowds->crowdOf(agentOf(owner)).scaleOf(m_crowds->indexInCrowd(agentOf(owner)))));
    }
    const Ragdoll* ragdoll = ragdollOf(m_stage.actors[owner]);
    return ragdoll ? ragdoll->mass : Ragdoll().mass;
}

void PhysicsWorld::stopIgnoring(CollisionFilter& filter, const Bounds& bounds, std::optional<Owner> kept) const {
    std::erase_if(filter.ignored,
                  [&](Owner other) { return other != kept && !bounds.grownBy(0.05).meets(boundsOf(other)); });
}

} // namespace hitmark
