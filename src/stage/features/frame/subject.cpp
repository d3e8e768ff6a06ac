#include "stage/features/frame/subject.h"

#include "stage/compiler/actors.h"
#include "stage/features/crowd/compile_crowd.h"

namespace hitmark {

namespace {

/// An empty handle is framed as a thing of this size.
constexpr double smallestSubject = 0.15;

Bounds boundsOfCrowd(const Crowd& crowd, double time) {
    constexpr std::size_t mostSlots = 64;
    const std::vector<Formation::Rank> ranks = crowd.formation.ranksAt(time);
    Bounds bounds;
    for (std::size_t agent = 0; agent < crowd.size(); agent += crowd.size() / mostSlots + 1) {
        bounds.add(crowd.formation.slotOf(ranks, agent));
        bounds.add(crowd.formation.slotOf(ranks, crowd.size() - 1 - agent));
    }
    bounds.max.y += crowd.asset->model->bounds.max.y;
    return bounds;
}

SubjectPose poseOfThing(Evaluator& evaluator, std::size_t index) {
    const StageActor& actor = evaluator.staged(index);
    const Transform world = evaluator.worldOf(index);
    Vec3 middle = evaluator.middleOf({index});
    Vec3 size = actor.model ? actor.model->bounds.size() * glm::abs(world.scale) : Vec3(1);
    if (const Crowd* crowd = crowdOf(actor); crowd && crowd->size() > 0) {
        const Bounds bounds = boundsOfCrowd(*crowd, evaluator.time());
        middle = bounds.center();
        size = bounds.size();
    }
    size = glm::max(size, smallestSubject);
    const Vec3 front = unitOr(horizontal(world.rotation * unitZ), unitZ);
    return {middle, front, front, middle.y - size.y / 2, size.y, std::hypot(size.x, size.z), size.y};
}

SubjectTrack sampleSubject(Graph& graph, const ThingKey& key) {
    StageView view = viewBefore(graph, key, {Moment::Phase::Final, -infinity});
    const Sampling sampling = Sampling::of(durationOf(graph));
    SubjectTrack track{isPerson(view.self())};
    for (std::size_t i = 0; i < sampling.count; ++i) {
        Evaluator evaluator = view.at(sampling.timeOf(i));
        track.poses.push_back(subjectPoseOf(evaluator, view.index()));
    }
    return track;
}

} // namespace

SubjectPose subjectPoseOf(Evaluator& evaluator, std::size_t index) {
    const StageActor& actor = evaluator.staged(index);
    if (!isPerson(actor)) {
        return poseOfThing(evaluator, index);
    }
    const ActorFrame& frame = evaluator.actor(index);
    const HeadShape& shape = required(actor.proxies->head);
    const Transform head = frameOfBone(frame.posture, shape.bone);
    const double scale = std::max(std::abs(frame.world.scale.y), 1e-3);
    const double height = actor.model->bounds.size().y * scale;
    return {.eyes = frame.world.apply(head.apply(shape.eyes)),
            .gaze = frame.world.rotation * (head.rotation * shape.gaze),
            .front = unitOr(horizontal(frame.world.rotation * unitZ), unitZ),
            .floor = frame.world.position.y,
            .height = height,
            .width = 0.3 * height,
            .headHeight = shape.height * scale};
}

bool isPerson(const StageActor& actor) {
    return actor.kind == kinds::actor && actor.proxies && actor.proxies->head;
}

Vec3 pointOfInterest(Evaluator& evaluator, const Anchor& anchor) {
    if (anchor.bone != noBone) {
        return evaluator.middleOf(anchor);
    }
    return subjectPoseOf(evaluator, anchor.actor).eyes;
}

Sampling Sampling::of(double duration) {
    // Eight a second keep a walker's bob from aliasing. A scene of hours gets fewer, so that it still compiles quickly.
    constexpr double mostSamples = 30'000;
    const double step = std::max(1.0 / 8, duration / mostSamples);
    return {step, static_cast<std::size_t>(std::ceil(duration / step)) + 2};
}

std::size_t Sampling::nearest(double time) const {
    return static_cast<std::size_t>(std::clamp(std::round(time / step), 0.0, static_cast<double>(count - 1)));
}

const SubjectTrack& subjectTrackOf(Graph& graph, std::size_t actor) {
    return graph.get<sampleSubject>(actorKeyAt(graph, actor));
}

} // namespace hitmark
