#include "stage/evaluate.h"
#include "stage/recording/agents.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace hitmark {

namespace {

bool standsAlone(const StageActor& actor) {
    return actor.looks.empty() && actor.reaches.empty() && actor.attachments.empty() && actor.tentacles.empty() &&
           actor.pushes.empty();
}

/// Turns the pose that the actor's gait gave, if it has one, into that of its clips and keys.
void animate(const StageActor& actor, double time, Pose& pose) {
    if (!actor.walker) {
        pose.clear();
        for (BoneIndex i = 0; actor.asset && i < actor.asset->model->skeleton.size(); ++i) {
            pose.push_back(actor.asset->model->skeleton[i].rest);
        }
    }
    for (const Strip& strip : actor.strips) {
        const bool byDistance = strip.stride && actor.path;
        strip.apply(pose, time,
                    byDistance
                        ? actor.path->trajectory->distanceAt(time) - actor.path->trajectory->distanceAt(strip.start)
                        : 0);
    }
    while (pose.size() < actor.skeleton().size()) {
        pose.push_back(actor.skeleton()[pose.size()].rest);
    }
    for (const auto& [bone, keys] : actor.boneKeys) {
        pose[bone] = pose[bone] * keys.at(time);
    }
}

std::vector<double> morphWeightsOf(const StageActor& actor, double time) {
    if (!actor.model || actor.model->morphNames.empty()) {
        return {};
    }
    std::vector<double> weights = actor.model->weightsOfShape(actor.shape.at(time).x);
    for (const auto& [target, keys] : actor.morphKeys) {
        weights[target] += keys.at(time).x;
    }
    return weights;
}

/// `walked` is the pose that the actor's gait gave; without one it is only memory to reuse.
void finishPose(const StageActor& actor, double time, Pose walked, ActorFrame& frame) {
    animate(actor, time, walked);
    frame.posture.repose(actor.skeleton(), std::move(walked));
    frame.morphWeights = morphWeightsOf(actor, time);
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
        const std::size_t first = count * share / shares;
        Evaluator(stage, time).writeActors(first, {frame.actors.data() + first, count * (share + 1) / shares - first});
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
    if (moving.flight && time >= moving.flight->launch) {
        return time < moving.flight->landing() ? moving.flight->velocityAt(time) : Vec3(0);
    }
    if (!moving.flight && moving.attachments.empty() && moving.keys.position.empty() &&
        moving.own.position == Vec3(0)) {
        return moving.path ? moving.path->trajectory->stateAt(time).velocity : Vec3(0);
    }
    // A forward difference, so that at a key it is the velocity with which the actor leaves, as on a path.
    const auto positionAt = [&](double t) { return Evaluator(stage, t).frameOf({actor}).position; };
    return (4.0 * positionAt(time + step) - 3.0 * positionAt(time) - positionAt(time + 2 * step)) / (2 * step);
}

std::vector<Vec3> verticesOf(const StageActor& actor, const ActorFrame& frame) {
    return actor.model ? actor.model->posedVertices(frame.posture.matrices(), frame.world.matrix(), frame.morphWeights)
                       : std::vector<Vec3>();
}

Bounds extentOf(const StageActor& actor, const ActorFrame& frame) {
    Bounds extent;
    if (!actor.model) {
        extent.add(frame.world.position);
        return extent;
    }
    // The rest pose's box, carried along with the hips.
    const BoneIndex hub = actor.skeleton().hub();
    const Vec3 carried = hub == noBone ? Vec3(0)
                                       : frame.posture.position(hub) -
                                             Posture(actor.skeleton(), actor.skeleton().restPose()).position(hub);
    extent.add(actor.model->bounds, (frame.world * Transform{carried}).matrix());
    return extent;
}

std::vector<Bounds> extentOf(const Stage& stage) {
    constexpr int samples = 12;
    std::vector<Bounds> extent;
    for (int i = 0; i <= samples; ++i) {
        const Frame frame = evaluate(stage, stage.duration * i / samples);
        for (std::size_t actor = 0; actor < stage.actors.size(); ++actor) {
            // Where an arc would go after its target is not where the projectile does.
            if (const std::optional<Flight>& flight = stage.actors[actor].flight;
                !flight || frame.time <= flight->hit.value_or(infinity)) {
                extent.push_back(extentOf(stage.actors[actor], frame.actors[actor]));
            }
        }
        for (const Crowd& crowd : stage.crowds) {
            // Not as recorded, which depends on how far the simulation has got.
            const std::vector<Formation::Rank> ranks = crowd.formation.ranksAt(frame.time);
            Bounds slots;
            for (std::size_t agent = 0; agent < crowd.size(); ++agent) {
                slots.add(crowd.formation.slotOf(ranks, agent));
            }
            extent.push_back({slots.min, slots.max + unitY * crowd.asset->model->bounds.max.y});
        }
    }
    for (const StageActor& actor : stage.actors) {
        for (std::size_t i = 0; actor.path && i < actor.path->spec.marks.size(); ++i) {
            extent.push_back({actor.path->spec.marks[i].position, actor.path->spec.marks[i].position});
        }
    }
    return extent;
}

const ActorFrame& Evaluator::at(std::size_t actor, Layer layer) {
    const std::pair key(actor, standsAlone(m_stage.actors[actor]) && !physicsResultOf(actor) ? Layer::Posed : layer);
    const auto found = m_frames.find(key);
    return found != m_frames.end() ? found->second : m_frames.emplace(key, build(actor, key.second)).first->second;
}

void Evaluator::writeActors(std::size_t first, std::span<ActorFrame> frames) {
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const StageActor& staged = m_stage.actors[first + i];
        if (!standsAlone(staged) || physicsResultOf(first + i)) {
            frames[i] = actor(first + i);
            continue;
        }
        frames[i].world = worldOf(first + i, Layer::Posed);
        Pose pose = frames[i].posture.releasePose();
        if (staged.walker) {
            staged.walker->poseAt(m_time, placeOnPath(first + i), pose);
        }
        finishPose(staged, m_time, std::move(pose), frames[i]);
    }
}

const PathPlace& Evaluator::placeOnPath(std::size_t actor) {
    if (const StageActor& staged = m_stage.actors[actor]; m_placed != &staged) {
        m_placed = &staged;
        m_place = staged.path ? staged.path->trajectory->placeAt(m_time) : PathPlace();
    }
    return m_place;
}

ActorFrame Evaluator::build(std::size_t actor, Layer layer) {
    const StageActor& staged = m_stage.actors[actor];
    if (const BodyTrack* body = bodyOf(actor)) {
        return body->frameAt(m_time);
    }
    if (layer == Layer::Posed) {
        ActorFrame posed{worldOf(actor, layer)};
        finishPose(staged, m_time, staged.walker ? staged.walker->poseAt(m_time) : Pose(), posed);
        return posed;
    }
    ActorFrame frame = at(actor, static_cast<Layer>(static_cast<int>(layer) - 1));
    frame.world = worldOf(actor, layer);
    if (layer == Layer::Aimed) {
        applyTentacles(actor, frame);
    }
    if (layer == Layer::Pushed) {
        Pose pose = frame.posture.pose();
        applyPushes(pose, staged.skeleton(), staged.pushes, staged.joints, m_time);
        if (const PhysicsResult* result = physicsResultOf(actor)) {
            applyPushes(pose, staged.skeleton(), result->flinches, staged.joints, m_time);
        }
        frame.posture = Posture(staged.skeleton(), std::move(pose));
    } else if (layer == Layer::Reached) {
        applyReaches(actor, frame);
    } else {
        applyGazes(actor, frame, layer);
    }
    return frame;
}

Transform Evaluator::parentOf(std::size_t actor, Layer layer) {
    Transform onPath = placeOnPath(actor).transform;
    if (const std::optional<Lens>& lens = m_stage.actors[actor].lens; lens && lens->facesTravel) {
        onPath.rotation *= Quat(0, 0, 1, 0);
    }
    const Attachment* attachment = m_stage.actors[actor].attachmentAt(m_time);
    if (!attachment) {
        return onPath;
    }
    return (carrying(actor) ? frameOf(attachment->carrier, layer) * attachment->grip : attachment->released) * onPath;
}

Transform Evaluator::worldOf(std::size_t actor, Layer layer) {
    const StageActor& staged = m_stage.actors[actor];
    if (const BodyTrack* body = bodyOf(actor)) {
        return body->worldAt(m_time);
    }
    if (staged.flight) {
        return inFlight(staged, *staged.flight, layer);
    }
    Transform world = parentOf(actor, layer) * staged.keys.at(m_time, staged.own);
    for (const Look& look : staged.looks) {
        const double weight = layer == Layer::Posed || look.gaze ? 0 : look.weightAt(m_time);
        if (weight > 0) {
            const Vec3 toTarget = (aimOf(look, Layer::Posed) - world.position) * (staged.lens ? -1.0 : 1.0);
            // A character stays upright; anything else tilts to aim.
            const Vec3 aim = staged.asset && staged.asset->model->isSkinned() ? horizontal(toTarget) : toTarget;
            world.rotation = slerp(world.rotation, facing(unitOr(aim, world.rotation * unitZ)), weight);
        }
    }
    if (staged.lens && staged.lens->shake > 0) {
        world.rotation *= staged.lens->shakeAt(m_time);
    }
    return world;
}

Transform Evaluator::frameOf(const Anchor& anchor, Layer layer) {
    if (anchor.bone == noBone) {
        const Transform world = worldOf(anchor.actor, layer);
        return {world.position, world.rotation};
    }
    const ActorFrame& frame = at(anchor.actor, layer);
    return {frame.bonePosition(anchor.bone), frame.boneRotation(anchor.bone)};
}

Vec3 Evaluator::middleOf(const Anchor& anchor, Layer layer) {
    if (anchor.bone != noBone) {
        return frameOf(anchor, layer).position;
    }
    const BodyTrack* body = bodyOf(anchor.actor);
    return body ? body->centerAt(m_time) : worldOf(anchor.actor, layer).apply(m_stage.actors[anchor.actor].middle);
}

// A lagging aim is a weighted mean of where the target lately was, so it needs no history.
Vec3 Evaluator::aimOf(const Look& look, Layer layer) {
    constexpr int samples = 16;
    if (look.lag == 0) {
        return middleOf(look.target, layer);
    }
    Vec3 sum(0);
    for (int i = 0; i < samples; ++i) {
        const double share = (i + 0.5) / samples;
        sum += Evaluator(m_stage, m_time - 2 * look.lag * share).middleOf(look.target, Layer::Posed) *
               (1 - std::cos(2 * pi * share));
    }
    return sum / double{samples};
}

void Evaluator::applyGazes(std::size_t actor, ActorFrame& frame, Layer layer) {
    const StageActor& staged = m_stage.actors[actor];
    for (const Look& look : staged.looks) {
        const double weight = look.weightAt(m_time);
        if (!look.gaze || weight <= 0) {
            continue;
        }
        // A look that would pull a hand off its target goes before the reaches.
        const BoneIndex bone = look.gaze->bone();
        const bool early = std::ranges::any_of(
            staged.reaches, [&](const Reach& reach) { return reach.reacher.isMovedBy(staged.skeleton(), bone); });
        if (early == (layer == Layer::Aimed)) {
            look.gaze->apply(frame.posture, frame.world.unapply(aimOf(look, early ? Layer::Posed : Layer::Reached)),
                             weight);
        }
    }
}

} // namespace hitmark
