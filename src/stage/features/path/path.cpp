#include "base/numbers.h"
#include "stage/compiler/actors.h"
#include "stage/features/path/path_plan.h"
#include "stage/features/path/path_problems.h"
#include "stage/features/path/schema.h"
#include "stage/features/path/timetable.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// A mark cannot wait to learn where a thing is carried if that in turn waits for the mark.
void checkTies(StageView& view) {
    const ActorPath& path = required(view.self().path);
    for (const auto& [mark, tie] : path.ties) {
        if (!tie.takenAt) {
            continue;
        }
        Evaluator evaluator = view.at(*tie.takenAt);
        const std::size_t thing = actorIndexOf(view.graph(), tie.thing);
        const double miss = glm::distance(pathFrameOf(evaluator, view.index()).apply(tie.frame.position),
                                          evaluator.worldOf(thing).position);
        if (miss > 0.02) {
            view.report({Severity::Warning,
                         "stale-place",
                         fmt::format("{}: it misses '{}' by {:.2f} m, since where that is carried depends on this "
                                     "path; give the mark a place of its own",
                                     path.describeMark(mark, view.self().id), view.actor(thing).id, miss),
                         path.markLines[mark],
                         path.markElements[mark],
                         tie.takenAt,
                         {view.self().id}});
        }
    }
}

/// The path itself is the actor's own, since so much reads it.
struct PathPart final : Part {
    bool travels = false;
    double end = 0;
    std::vector<std::pair<Uid, double>> beats;

    Traits traits() const override { return {.moves = travels}; }
    double lastTime() const override { return end; }
    void addTo(Stage& stage) const override { stage.beats.insert(beats.begin(), beats.end()); }
    void check(StageView& view) const override {
        checkPlausibility(view.graph(), view.self());
        checkTies(view);
    }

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
    for (const auto& [mark, cause, squeezes] : plannedPathOf(thing.graph(), thing.uid()).blocked) {
        thing.report({Severity::Warning,
                      "no-route",
                      fmt::format("{}: {}, so the leg to it {}", path->describeMark(mark, thing.id()), cause,
                                  squeezes ? "squeezes through a narrower gap" : "goes straight through the set"),
                      path->markLines[mark],
                      path->markElements[mark],
                      timings[mark].arrive,
                      {thing.id()}});
    }
    PathPart part;
    part.travels = timings.size() > 1 || !path->actions.empty();
    for (const auto& [mark, timing] : path->actions) {
        part.beats.emplace_back(path->markElements[mark], timing.beat);
    }
    part.end = path->trajectory->end();
    return std::make_shared<const PathPart>(part);
}

Inspection inspectMark(const Stage& stage, const StageActor* actor, const Element& element) {
    if (element.kind == kinds::path) {
        return {.unused = stage.ground.hasSet() ? std::vector<const PropertyInfo*>()
                                                : std::vector<const PropertyInfo*>{&prop::route},
                .solved = {{&prop::route, actor && actor->path && actor->path->isRouted ? "around" : "direct"}}};
    }
    const std::optional<TimeSpan> span = stage.timeOf(element.uid);
    if (!span || !actor || !actor->path) {
        return {};
    }
    const Vec3 velocity = actor->path->trajectory->stateAt(span->start).velocity;
    const PathSpec& spec = actor->path->spec;
    const bool endsNoLeg = !spec.loop && actor->path->markElements.front() == element.uid;
    return {.unused = endsNoLeg || spec.solver == Solver::Strict ? std::vector<const PropertyInfo*>{&prop::markAccel}
                                                                 : std::vector<const PropertyInfo*>(),
            .solved = {{&prop::p0, "0 0 0"},
                       {&prop::markAccel, formatNumber(spec.accel)},
                       {&prop::arrival, formatNumber(roundTo(span->start, 2))},
                       {&prop::speed, formatNumber(roundTo(glm::length(velocity), 2))},
                       {&prop::v0, formatVector(roundTo(velocity, 2))}}};
}

} // namespace

constinit const Feature features::path{
    .kinds = {kinds::path, kinds::mark},
    .compile = compilePath,
    .inspect = inspectMark,
};

std::optional<double> ActorPath::timeAt(std::size_t mark, MarkMoment moment) const {
    if (moment == MarkMoment::Beat) {
        return actions.contains(mark) ? std::optional(actions.at(mark).beat) : std::nullopt;
    }
    const MarkTiming& timing = trajectory->solved().marks[mark];
    return moment == MarkMoment::Arrival ? timing.arrive : timing.leave;
}

TimeSpan ActorPath::stayAt(std::size_t mark) const {
    const MarkTiming& timing = trajectory->solved().marks[mark];
    const bool isLast = mark + 1 == markElements.size() && !spec.loop;
    return {mark == 0 ? -infinity : timing.arrive, isLast ? infinity : timing.leave};
}

std::optional<std::size_t> ActorPath::markStoodAt(double time, double early) const {
    for (std::size_t mark = 0; mark < markElements.size(); ++mark) {
        if (const TimeSpan stay = stayAt(mark); time >= stay.start - early && time < stay.end) {
            return mark;
        }
    }
    return std::nullopt;
}

std::string ActorPath::describeMark(std::size_t mark, const std::string& actorId) const {
    return markIds[mark].empty() ? fmt::format("mark {} of '{}'", mark + 1, actorId)
                                 : fmt::format("mark '{}' of '{}'", markIds[mark], actorId);
}

} // namespace hitmark
