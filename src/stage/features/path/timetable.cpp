#include "stage/features/path/timetable.h"

#include "stage/compiler/times.h"
#include "stage/features/action/staging.h"
#include "stage/features/path/path_plan.h"
#include "stage/features/path/schema.h"
#include "stage/features/path/spots.h"

namespace hitmark {

namespace {

struct StepKey {
    Uid element = 0; ///< The actor.
    std::size_t step = 0;
    bool isDeparture = false;

    auto operator<=>(const StepKey&) const = default;
};

/// Stretch `index` ends at that pin. The one after the last pin ends the path.
struct StretchKey {
    Uid element = 0; ///< The actor.
    std::size_t index = 0;

    auto operator<=>(const StretchKey&) const = default;
};

PathStretch solveStretch(Graph& graph, const StretchKey& key);

/// Ready to build the stretch, once all before it is solved.
PathBuilder builderFor(Graph& graph, const StretchKey& key) {
    const PathPlan& plan = plannedPathOf(graph, key.element).plan;
    const std::size_t first = key.index == 0 ? 0 : required(writtenPathOf(graph, key.element)).pins[key.index - 1];
    PathBuilder builder = key.index == 0 ? PathBuilder(plan, pinnedTimeOf(graph, {key.element, 0}).value_or(0))
                                         : PathBuilder(plan, graph.get<solveStretch>({key.element, key.index - 1}));
    waitAtStep(graph, key.element, first, builder);
    return builder;
}

/// As if its last mark were not pinned.
PathStretch solveUnpinnedStretch(Graph& graph, const StretchKey& key) {
    const WrittenPath& path = required(writtenPathOf(graph, key.element));
    PathBuilder builder = builderFor(graph, key);
    if (path.isStrict) {
        // No pin but the first changes a strict path, so this is the whole of it.
        return builder.finish();
    }
    builder.advanceTo(path.pins.at(key.index), std::nullopt);
    return builder.stop();
}

/// Where the actor stops, a later pin may add a wait.
bool mayBeDelayed(Graph& graph, const StepKey& key) {
    const PathPlan& plan = plannedPathOf(graph, key.element).plan;
    return key.isDeparture && plan.stations.places[plan.stations.ofMark[key.step]].speed == 0;
}

/// The stretch whose solving settles that time.
std::size_t stretchSettling(Graph& graph, const StepKey& key) {
    const WrittenPath& path = required(writtenPathOf(graph, key.element));
    const auto end = mayBeDelayed(graph, key) ? std::ranges::upper_bound(path.pins, key.step)
                                              : std::ranges::lower_bound(path.pins, key.step);
    return static_cast<std::size_t>(end - path.pins.begin());
}

// A mark depends on a later pin only because that pin may change its pace. Where this alone closes a circle, as when A
// waits for B and B later for A, the mark yields: it keeps its natural time, and the pin is met by the legs after it.
double solveMarkTime(Graph& graph, const StepKey& key) {
    const WrittenPath& path = required(writtenPathOf(graph, key.element));
    const auto timeIn = [&](const PathStretch& stretch) {
        return key.isDeparture ? stretch.timing(key.step).leave : stretch.timing(key.step).arrive;
    };
    if (key.step == 0 && !key.isDeparture) {
        return pinnedTimeOf(graph, {key.element, 0}).value_or(0);
    }
    if (path.isStrict && !path.waits) {
        return timeIn(graph.get<solveUnpinnedStretch>({key.element, 0}));
    }
    const StretchKey stretch{key.element, stretchSettling(graph, key)};
    // All before the stretch is needed in any case, so it is asked for before the mark offers to yield.
    PathBuilder atStart = builderFor(graph, stretch);
    const bool isBeat = key.isDeparture && path.steps[key.step].role == PathStep::Role::Contact;
    if (isBeat || (key.step == 0 && !mayBeDelayed(graph, key))) {
        return timeIn(atStart.stop());
    }
    const bool pinComesLater = stretch.index < path.pins.size() && path.pins[stretch.index] > key.step;
    if (pinComesLater && !graph.mayAsk({.response = CircleRole::Response::Yield})) {
        return timeIn(graph.get<solveUnpinnedStretch>(stretch));
    }
    return timeIn(graph.get<solveStretch>(stretch));
}

/// The last time in the stretch that has yielded to a circle, if any. Only its pin can tell, so that is asked first.
std::optional<StepKey> findLastYield(Graph& graph, const StretchKey& key) {
    const WrittenPath& path = required(writtenPathOf(graph, key.element));
    const std::size_t pin = path.pins.at(key.index);
    arrivalAskedAt(graph, key.element, pin);
    const std::set<StepKey>& yielded = graph.yielded<solveMarkTime>();
    const auto after = yielded.lower_bound({key.element, pin});
    if (after == yielded.begin()) {
        return std::nullopt;
    }
    const StepKey& last = *std::prev(after);
    const bool isInStretch = last.element == key.element && stretchSettling(graph, last) == key.index;
    return isInStretch ? std::optional(last) : std::nullopt;
}

PathStretch solveStretch(Graph& graph, const StretchKey& key) {
    const WrittenPath& path = required(writtenPathOf(graph, key.element));
    PathBuilder builder = builderFor(graph, key);
    if (key.index == path.pins.size()) {
        return builder.finish();
    }
    if (const std::optional<StepKey>& yielded = graph.get<findLastYield>(key)) {
        builder.advanceTo(yielded->step, std::nullopt);
        if (yielded->isDeparture) {
            builder.fixDeparture();
        }
    }
    advanceToStep(graph, key.element, path.pins[key.index], builder);
    return builder.stop();
}

/// The motion of a path's steps, told by its marks.
Trajectory toldByMarks(const WrittenPath& written, const Trajectory& ofSteps) {
    const SolvedPath& solved = ofSteps.solved();
    std::vector<MarkTiming> marks;
    for (std::size_t mark = 0; mark < written.marks.size(); ++mark) {
        marks.push_back(solved.marks[written.firstSteps[mark]]);
        marks.back().leave = solved.marks[written.stepOf(mark, MarkMoment::Departure)].leave;
    }
    std::vector<PathProblem> problems;
    for (PathProblem problem : solved.problems) {
        problem.mark = written.steps[problem.mark].mark;
        // An action stops the actor, whatever the speed of a mark in the same place.
        if (problem.isError() || !isAction(written.marks[problem.mark]->kind)) {
            problems.push_back(std::move(problem));
        }
    }
    return ofSteps.withMarks(std::move(marks), std::move(problems));
}

/// `spec`, `solved`, `aims` and `turnings` are by step.
std::shared_ptr<const Trajectory> trajectoryThrough(Graph& graph, Uid actor, const PathSpec& spec, SolvedPath solved,
                                                    Trajectory::Aims aims = {}, Trajectory::Turnings turnings = {}) {
    const WrittenPath& written = required(writtenPathOf(graph, actor));
    const PlannedPath& planned = plannedPathOf(graph, actor);
    aims.insert(planned.aims.begin(), planned.aims.end());
    turnings.insert(planned.turnings.begin(), planned.turnings.end());
    Trajectory ofSteps(spec, std::move(solved), written.element->value(prop::face) == "travel", headingOf(planned.base),
                       aims, turnings);
    return std::make_shared<const Trajectory>(written.acts() ? toldByMarks(written, ofSteps) : std::move(ofSteps));
}

std::shared_ptr<const Trajectory> solveUntimed(Graph& graph, const Uid& actor) {
    const PathPlan& plan = plannedPathOf(graph, actor).plan;
    const PathStretch whole = PathBuilder(plan, 0).finish();
    return trajectoryThrough(graph, actor, plan.spec, joinStretches(plan, std::array{&whole}));
}

std::shared_ptr<const Trajectory> solveUnturned(Graph& graph, const Uid& actor) {
    return trajectoryThrough(graph, actor, plannedPathOf(graph, actor).plan.spec, solvedStepsOf(graph, actor));
}

/// Back from `span`'s end, for as long as the visitor is more toward the second of those headings than the first.
double timeOfComingRound(Graph& graph, const MarkIndex& mark, const TimeSpan& span,
                         const std::array<double, 2>& headings) {
    constexpr double step = 0.25;
    constexpr double longest = 20;
    const Uid visitor = firstVisitTo(graph, mark).element;
    if (!solvesPathInWorld(graph, visitor) || !solvesPathInWorld(graph, mark.element)) {
        return span.end;
    }
    const Trajectory& way = trajectoryOf(graph, visitor, Timing::Unturned);
    const Vec3 place = positionOfMark(graph, mark);
    const auto hasComeRound = [&](double time) {
        const double bearing = yawOf(way.stateAt(time).position - place);
        return std::abs(wrapAngle(bearing - headings[1])) < 0.6 * std::abs(wrapAngle(bearing - headings[0]));
    };
    double time = span.end;
    while (time - step > std::max(span.start, span.end - longest) && hasComeRound(time - step)) {
        time -= step;
    }
    return time;
}

/// One who is told to face a visitor does so through the wait, and turns to `meetingHeading` as the visitor comes up,
/// or goes round to that side for something.
Facing::Stand::Turning turningForVisitor(Graph& graph, const MarkIndex& mark, double meetingHeading) {
    constexpr double notice = 1.2;
    const double turn = timeOfMark(graph, firstVisitTo(graph, mark), MarkMoment::Arrival) - notice;
    const double settled = timeOfMark(graph, mark, MarkMoment::Arrival) + 1;
    const std::optional<double> first = turn > settled ? headingToward(graph, mark, turn) : std::nullopt;
    if (!first || std::abs(wrapAngle(*first - meetingHeading)) <= glm::radians(15.0)) {
        return {.onTheWayIn = true, .notBefore = turn};
    }
    return {.onTheWayIn = true,
            .firstHeading = first,
            .notBefore = timeOfComingRound(graph, mark, {settled, turn}, {*first, meetingHeading})};
}

/// Gives the steps of `spec` the headings of their `toward`s, and returns the trajectory with those and the `facing`s.
std::shared_ptr<const Trajectory> turnedTrajectory(Graph& graph, Uid actor, PathSpec& spec) {
    const WrittenPath& written = required(writtenPathOf(graph, actor));
    Trajectory::Aims aims;
    Trajectory::Turnings turnings;
    for (std::size_t mark = 0; mark < written.marks.size(); ++mark) {
        const std::size_t step = written.firstSteps[mark];
        if (isAction(written.marks[mark]->kind)) {
            continue;
        }
        if (written.engaged.contains(mark) && headingOfPartner(graph, {actor, mark})) {
            turnings[step] = turningForVisitor(graph, {actor, mark}, required(spec.marks[step].heading));
        } else if (const std::optional<double> heading = headingToward(graph, {actor, mark})) {
            spec.marks[step].heading = heading;
        }
        if (const std::optional<NamedSpot> spot = spotNamedBy(graph, *written.marks[mark], prop::facing)) {
            aims[step] = [&graph, actor, faced = *spot](double time) {
                return middleOfSpot(graph, faced, actor, time);
            };
        }
    }
    return trajectoryThrough(graph, actor, spec, solvedStepsOf(graph, actor), std::move(aims), std::move(turnings));
}

std::shared_ptr<const ActorPath> solveWholePath(Graph& graph, const Uid& actor) {
    const WrittenPath* written = writtenPathOf(graph, actor);
    if (!written) {
        return nullptr;
    }
    const PlannedPath& planned = plannedPathOf(graph, actor);
    ActorPath path{.element = written->element->uid,
                   .spec = planned.plan.spec,
                   .trajectory = graph.get<solveUnturned>(actor),
                   .base = planned.base,
                   .ties = planned.ties,
                   .isRouted = planned.isRouted};
    if (written->turns) {
        path.trajectory = turnedTrajectory(graph, actor, path.spec);
    }
    const std::vector<MarkTiming> steps =
        written->acts() ? solvedStepsOf(graph, actor).marks : std::vector<MarkTiming>();
    for (std::size_t mark = 0; mark < written->marks.size(); ++mark) {
        const Element& element = *written->marks[mark];
        const std::size_t step = written->firstSteps[mark];
        path.markElements.push_back(element.uid);
        path.markLines.push_back(element.line);
        path.markIds.push_back(element.id());
        path.spec.marks[mark] = path.spec.marks[step];
        if (isAction(element.kind)) {
            path.spec.marks[mark].hold = secondsIn(graph, element, prop::hold);
            path.actions[mark] = {steps[step].leave, steps[step + 1].arrive};
        }
    }
    path.spec.marks.resize(written->marks.size());
    return std::make_shared<const ActorPath>(std::move(path));
}

} // namespace

const std::shared_ptr<const ActorPath>& pathOf(Graph& graph, Uid actor) {
    return graph.get<solveWholePath>(actor);
}

const Trajectory& trajectoryOf(Graph& graph, Uid actor, Timing timing) {
    if (timing == Timing::Full) {
        return *required(pathOf(graph, actor)).trajectory;
    }
    return *(timing == Timing::Untimed ? graph.get<solveUntimed>(actor) : graph.get<solveUnturned>(actor));
}

SolvedPath solvedStepsOf(Graph& graph, Uid actor) {
    const WrittenPath& written = required(writtenPathOf(graph, actor));
    std::vector<const PathStretch*> stretches;
    for (std::size_t index = 0; index <= written.pins.size(); ++index) {
        stretches.push_back(&graph.get<solveStretch>({actor, index}));
    }
    return joinStretches(plannedPathOf(graph, actor).plan, stretches);
}

double timeOfMark(Graph& graph, const MarkIndex& mark, MarkMoment moment) {
    const std::size_t step = required(writtenPathOf(graph, mark.element)).stepOf(mark.mark, moment);
    return graph.get<solveMarkTime>({mark.element, step, moment != MarkMoment::Arrival});
}

double askedTimeOfMark(Graph& graph, const MarkIndex& mark, MarkMoment moment) {
    std::optional<double> asked;
    if (moment == MarkMoment::Beat) {
        asked = pinnedBeatOf(graph, mark);
    } else if (moment == MarkMoment::Arrival && !required(writtenPathOf(graph, mark.element)).isStrict) {
        asked = pinnedTimeOf(graph, mark);
    }
    return asked ? *asked : timeOfMark(graph, mark, moment);
}

double departureOnPlan(Graph& graph, const PathPlan& plan, const MarkIndex& mark) {
    const WrittenPath& written = required(writtenPathOf(graph, mark.element));
    const std::size_t last = written.firstSteps[mark.mark + 1] - 1;
    PathBuilder builder(plan, pinnedTimeOf(graph, {mark.element, 0}).value_or(0));
    waitAtStep(graph, mark.element, 0, builder);
    for (std::size_t i = 0; i < written.pins.size() && written.pins[i] <= last; ++i) {
        advanceToStep(graph, mark.element, written.pins[i], builder);
        waitAtStep(graph, mark.element, written.pins[i], builder);
    }
    return builder.finish().timing(last).leave;
}

} // namespace hitmark
