#include "base/numbers.h"
#include "stage/compiler/actors.h"
#include "stage/features/path/path_problems.h"
#include "stage/features/path/schema.h"
#include "stage/features/path/timetable.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// The path itself is the actor's own, since so much reads it.
struct PathPart final : Part {
    bool travels = false;
    double end = 0;

    Traits traits() const override { return {.moves = travels}; }
    double lastTime() const override { return end; }
    void check(StageView& view) const override { checkPlausibility(view.self(), view.graph().problems()); }

    void place(const LayerInput& input, Placement& placement) const override {
        placement.parent = input.evaluator.placeOnPath(input.actor).transform;
    }
};

PartPtr compilePath(ThingCompiler& thing) {
    const std::shared_ptr<const ActorPath>& path = pathOf(thing.graph(), thing.uid());
    if (!path) {
        return nullptr;
    }
    const std::vector<MarkTiming>& timings = path->trajectory->solved().marks;
    for (std::size_t i = 0; i < timings.size(); ++i) {
        thing.noteSpan(path->markElements[i], {timings[i].arrive, timings[i].leave});
    }
    reportPathProblems(thing.id(), *path, required(writtenPathOf(thing.graph(), thing.uid())).marks, thing.problems());
    PathPart part;
    part.travels = timings.size() > 1;
    part.end = path->trajectory->end();
    return std::make_shared<const PathPart>(part);
}

Inspection inspectMark(const Stage& stage, const StageActor* actor, const Element& element) {
    const std::optional<TimeSpan> span = stage.timeOf(element.uid);
    if (!span || !actor || !actor->path) {
        return {};
    }
    const Vec3 velocity = actor->path->trajectory->stateAt(span->start).velocity;
    return {.solved = {{&prop::arrival, formatNumber(roundTo(span->start, 2))},
                       {&prop::speed, formatNumber(roundTo(glm::length(velocity), 2))},
                       {&prop::v0, formatVector(roundTo(velocity, 2))}}};
}

} // namespace

constinit const Feature features::path{
    .kinds = {kinds::path, kinds::mark},
    .compile = compilePath,
    .inspect = inspectMark,
};

std::string ActorPath::describeMark(std::size_t mark, const std::string& actorId) const {
    return markIds[mark].empty() ? fmt::format("mark {} of '{}'", mark + 1, actorId)
                                 : fmt::format("mark '{}' of '{}'", markIds[mark], actorId);
}

} // namespace hitmark
