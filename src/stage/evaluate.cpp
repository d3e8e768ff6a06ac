#include "stage/evaluate.h"

#include "base/limits.h"
#include "stage/features/force/force.h"
#include "stage/features/projectile/flight.h"
#include "stage/recording/recording.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace hitmark {

namespace {

constexpr std::array laterPasses{Pass::Aimed, Pass::Reached, Pass::Looked, Pass::Pushed};

/// Clips know only the asset's bones; any others are added by the part that grew them.
void setToRest(const StageActor& actor, Pose& pose) {
    pose.clear();
    if (actor.asset) {
        for (const Bone& bone : actor.asset->model->skeleton.bones) {
            pose.push_back(bone.rest);
        }
    }
}

Pass passBefore(Pass pass) {
    return static_cast<Pass>(static_cast<int>(pass) - 1);
}

} // namespace

Frame evaluate(const Stage& stage, double time) {
    Frame frame;
    evaluate(stage, time, frame);
    return frame;
}

void evaluate(const Stage& stage, double time, Frame& frame) {
    const std::size_t count = stage.actors.size();
    frame.time = time;
    frame.actors.resize(count);
    // Each share works out again whatever it needs of the others, so there are no more than will keep the threads busy.
    constexpr std::size_t fewestInShare = 32;
    const auto threads = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
    const std::size_t shares = std::clamp<std::size_t>(count / fewestInShare, 1, threads > 1 ? 2 * threads : 1);
    const auto evaluateShare = [&](std::size_t share) {
        Evaluator evaluator(stage, time);
        for (std::size_t actor = count * share / shares; actor < count * (share + 1) / shares; ++actor) {
            evaluator.writeActor(actor, frame.actors[actor]);
        }
    };
    if (shares == 1) {
        evaluateShare(0);
    } else {
        tbb::parallel_for(std::size_t{0}, shares, evaluateShare);
    }
}

Vec3 velocityOf(const Stage& stage, std::size_t actor, double time) {
    const StageActor& moving = stage.actors[actor];
    constexpr double step = 1e-6;
    if (const BodyTrack* body = Evaluator(stage, time).bodyOf(actor)) {
        return (body->centerAt(time + step) - body->centerAt(time)) / step;
    }
    if (const Flight* flight = flightOf(moving); flight && time >= flight->launch) {
        return time < flight->landing ? flight->velocityAt(time) : Vec3(0);
    }
    // The path's own velocity is exact, so it is used wherever nothing else shifts the actor.
    const bool onlyPathShifts =
        moving.own.position == Vec3(0) &&
        std::ranges::none_of(moving.parts, [](const PartPtr& part) { return part->traits().shifts; });
    if (onlyPathShifts) {
        return moving.path ? moving.path->trajectory->stateAt(time).velocity : Vec3(0);
    }
    // A forward difference, so that at a key it is the velocity with which the actor leaves, as on a path.
    const auto positionAt = [&](double t) { return Evaluator(stage, t).frameOf({actor}).position; };
    return (4.0 * positionAt(time + step) - 3.0 * positionAt(time) - positionAt(time + 2 * step)) / (2 * step);
}

std::vector<Vec3> verticesOf(const StageActor& actor, const ActorFrame& frame) {
    if (!actor.model) {
        return {};
    }
    return actor.model->posedVertices(frame.posture.matrices(), frame.world.matrix(), frame.morphWeights);
}

const ActorFrame& Evaluator::actor(std::size_t index, Pass pass) {
    if (const auto found = m_frames.find({index, pass}); found != m_frames.end()) {
        return found->second;
    }
    ActorFrame frame;
    build(index, pass, frame);
    dress(index, frame);
    return m_frames.emplace(std::pair(index, pass), std::move(frame)).first->second;
}

// `flatten` inlines the steps below, most of which have nothing to do for most actors.
[[gnu::flatten]] void Evaluator::writeActor(std::size_t index, ActorFrame& frame) {
    build(index, Pass::Pushed, frame);
    dress(index, frame);
}

void Evaluator::dress(std::size_t index, ActorFrame& frame) const {
    for (const PartPtr& part : staged(index).parts) {
        part->dress(m_time, frame);
    }
}

void Evaluator::build(std::size_t index, Pass pass, ActorFrame& frame) {
    if (const BodyTrack* body = bodyOf(index)) {
        frame = body->frameAt(m_time);
        return;
    }
    const StageActor& built = staged(index);
    frame.world = worldOf(index, pass);
    if (pass != Pass::Posed && !built.targets.empty() && built.skeleton().size() > 0) {
        // It may stand elsewhere in each pass, and its layers may ask for its own earlier passes, so those are kept.
        const Transform world = frame.world;
        frame = actor(index, passBefore(pass));
        frame.world = world;
        adjust(index, pass, frame);
        return;
    }
    pose(index, frame);
    for (const Pass later : laterPasses) {
        if (later <= pass) {
            adjust(index, later, frame);
        }
    }
}

void Evaluator::pose(std::size_t index, ActorFrame& frame) {
    const LayerInput input{*this, index, staged(index), m_time, Pass::Posed};

    Pose pose = frame.posture.releasePose();
    if (std::ranges::none_of(input.actor.parts, [&](const PartPtr& part) { return part->startPose(input, pose); })) {
        setToRest(input.actor, pose);
    }
    for (const PartPtr& part : input.actor.parts) {
        part->animate(input, pose, frame);
    }
    frame.posture.repose(input.actor.skeleton(), std::move(pose));
}

void Evaluator::adjust(std::size_t index, Pass pass, ActorFrame& frame) {
    const LayerInput input{*this, index, staged(index), m_time, pass};
    for (const PartPtr& part : input.actor.parts) {
        part->adjust(input, frame);
    }
    if (const PhysicsResult* result = pass == Pass::Pushed ? physicsResultOf(input.actor) : nullptr) {
        deflect(input.actor, result->flinches, m_time, frame.posture);
    }
}

Placement Evaluator::placementOf(const LayerInput& input) const {
    Placement placement{.local = input.actor.own};
    for (const PartPtr& part : input.actor.parts) {
        part->place(input, placement);
    }
    return placement;
}

Evaluator& Evaluator::earlierBy(double seconds) {
    if (!m_past) {
        m_ownPast = std::make_shared<std::map<double, Evaluator>>();
        m_past = m_ownPast.get();
    }
    // On a grid, so that all the sums that should come to one time do.
    constexpr double ticksPerSecond = 1e12;
    const double time = std::round((m_time - seconds) * ticksPerSecond) / ticksPerSecond;
    Evaluator& earlier = m_past->try_emplace(time, at(time)).first->second;
    earlier.m_past = m_past;
    return earlier;
}

Transform Evaluator::worldOf(std::size_t actor, Pass pass) {
    if (const BodyTrack* body = bodyOf(actor)) {
        return body->worldAt(m_time);
    }
    const LayerInput input{*this, actor, staged(actor), m_time, pass};
    if (input.actor.targets.empty()) {
        return findWorld(input);
    }
    if (const auto found = m_worlds.find({actor, pass}); found != m_worlds.end()) {
        return found->second;
    }
    constexpr std::size_t deepestCalls = 32;
    if (++m_depth == deepestCalls) {
        placeCarriersOf(input.actor, pass);
    }
    const Transform world = findWorld(input);
    --m_depth;
    assume(actor, pass, world);
    return world;
}

void Evaluator::assume(std::size_t actor, Pass pass, const Transform& world) {
    m_worlds.try_emplace(m_worlds.end(), {actor, pass}, world);
}

// From the top down, since a chain of carriers may be longer than the stack is deep.
void Evaluator::placeCarriersOf(const StageActor& actor, Pass pass) {
    std::vector<Anchor> chain;
    for (std::optional<Anchor> carrier = actor.carrierAt(m_time); carrier && !m_worlds.contains({carrier->actor, pass});
         carrier = staged(carrier->actor).carrierAt(m_time)) {
        chain.push_back(*carrier);
        HITMARK_ASSERT(chain.size() <= limits::actors);
    }
    for (; !chain.empty(); chain.pop_back()) {
        frameOf(chain.back(), pass);
    }
}

Transform Evaluator::findWorld(const LayerInput& input) {
    const Placement placement = placementOf(input);
    Transform world = placement.parent * placement.local;
    for (const PartPtr& part : input.actor.parts) {
        part->aim(input, world);
    }
    return world;
}

Transform Evaluator::parentFrameOf(std::size_t actor) {
    return placementOf({*this, actor, staged(actor), m_time, Pass::Pushed}).parent;
}

Transform Evaluator::frameOf(const Anchor& anchor, Pass pass) {
    if (anchor.bone == noBone) {
        const Transform world = worldOf(anchor.actor, pass);
        return {world.position, world.rotation};
    }
    const ActorFrame& frame = actor(anchor.actor, pass);
    return {frame.bonePosition(anchor.bone), frame.boneRotation(anchor.bone)};
}

Vec3 Evaluator::middleOf(const Anchor& anchor, Pass pass) {
    if (anchor.bone != noBone) {
        return frameOf(anchor, pass).position;
    }
    if (const BodyTrack* body = bodyOf(anchor.actor)) {
        return body->centerAt(m_time);
    }
    return worldOf(anchor.actor, pass).apply(staged(anchor.actor).middle);
}

const PathPlace& Evaluator::placeOnPath(const StageActor& actor) {
    if (m_placed != &actor) {
        m_placed = &actor;
        m_place = actor.path->trajectory->placeAt(m_time);
    }
    return m_place;
}

const PhysicsResult* Evaluator::physicsResultOf(const StageActor& actor) const {
    if (!m_stage || !m_stage->recording || !actor.model) {
        return nullptr;
    }
    return m_stage->recording->chunkAt(m_time).physicsResultOf({actor.element, actor.member});
}

const BodyTrack* Evaluator::bodyOf(std::size_t actor) const {
    const PhysicsResult* result = m_stage ? physicsResultOf(m_stage->actors[actor]) : nullptr;
    const BodyTrack* body = result ? result->bodyAt(m_time) : nullptr;
    // A stale recording may be of another model.
    return body && body->start->model == staged(actor).model ? body : nullptr;
}

} // namespace hitmark
