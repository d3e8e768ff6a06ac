#include "stage/features/path/timetable.h"

#include "stage/compiler/times.h"
#include "stage/features/path/path_plan.h"
#include "stage/features/path/schema.h"
#include "stage/features/path/spots.h"

namespace hitmark {

namespace {

struct MarkKey {
    Uid element = 0; ///< The actor.
    std::size_t mark = 0;
    bool isDeparture = false;

    auto operator<=>(const MarkKey&) const = default;
};

/// Stretch `index` ends at that pin. The one after the last pin ends the path.
struct StretchKey {
    Uid element = 0; ///< The actor.
    std::size_t index = 0;

    auto operator<=>(const StretchKey&) const = default;
};

std::optional<double> resolvePin(Graph& graph, const MarkIndex& key) {
    return resolveAwaitedTime(graph, markElementOf(graph, key), prop::arrival, nameOfMark(graph, key));
}

std::optional<double> resolveUntil(Graph& graph, const MarkIndex& key) {
    return resolveAwaitedTime(graph, markElementOf(graph, key), prop::until, nameOfMark(graph, key) + ".leave");
}

PathStretch solveStretch(Graph& graph, const StretchKey& key);

/// Ready to build the stretch, once all before it is solved.
PathBuilder builderFor(Graph& graph, const StretchKey& key) {
    const PathPlan& plan = plannedPathOf(graph, key.element).plan;
    const MarkIndex first{key.element,
                          key.index == 0 ? 0 : required(writtenPathOf(graph, key.element)).pins[key.index - 1]};
    PathBuilder builder = key.index == 0 ? PathBuilder(plan, pinnedTimeOf(graph, first).value_or(0))
                                         : PathBuilder(plan, graph.get<solveStretch>({key.element, key.index - 1}));
    builder.waitUntil(untilTimeOf(graph, first).value_or(-infinity));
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
bool mayBeDelayed(Graph& graph, const MarkKey& key) {
    const Stations& stations = plannedPathOf(graph, key.element).plan.stations;
    return key.isDeparture && stations.places[stations.ofMark[key.mark]].speed == 0;
}

/// The stretch whose solving settles that time.
std::size_t stretchSettling(Graph& graph, const MarkKey& key) {
    const WrittenPath& path = required(writtenPathOf(graph, key.element));
    const auto end = mayBeDelayed(graph, key) ? std::ranges::upper_bound(path.pins, key.mark)
                                              : std::ranges::lower_bound(path.pins, key.mark);
    return static_cast<std::size_t>(end - path.pins.begin());
}

// A mark depends on a later pin only because that pin may change its pace. Where this alone closes a circle, as when A
// waits for B and B later for A, the mark yields: it keeps its natural time, and the pin is met by the legs after it.
double solveMarkTime(Graph& graph, const MarkKey& key) {
    const WrittenPath& path = required(writtenPathOf(graph, key.element));
    const auto timeIn = [&](const PathStretch& stretch) {
        return key.isDeparture ? stretch.timing(key.mark).leave : stretch.timing(key.mark).arrive;
    };
    if (key.mark == 0 && !key.isDeparture) {
        return pinnedTimeOf(graph, {key.element, 0}).value_or(0);
    }
    if (path.isStrict && !path.waits) {
        return timeIn(graph.get<solveUnpinnedStretch>({key.element, 0}));
    }
    const StretchKey stretch{key.element, stretchSettling(graph, key)};
    // All before the stretch is needed in any case, so it is asked for before the mark offers to yield.
    PathBuilder atStart = builderFor(graph, stretch);
    if (key.mark == 0 && !mayBeDelayed(graph, key)) {
        return timeIn(atStart.stop());
    }
    const bool pinComesLater = stretch.index < path.pins.size() && path.pins[stretch.index] > key.mark;
    if (pinComesLater && !graph.mayAsk({.response = CircleRole::Response::Yield})) {
        return timeIn(graph.get<solveUnpinnedStretch>(stretch));
    }
    return timeIn(graph.get<solveStretch>(stretch));
}

/// The last time in the stretch that has yielded to a circle, if any. Only its pin can tell, so that is asked first.
std::optional<MarkKey> findLastYield(Graph& graph, const StretchKey& key) {
    const WrittenPath& path = required(writtenPathOf(graph, key.element));
    const std::size_t pin = path.pins.at(key.index);
    pinnedTimeOf(graph, {key.element, pin});
    const std::set<MarkKey>& yielded = graph.yielded<solveMarkTime>();
    const auto after = yielded.lower_bound({key.element, pin});
    if (after == yielded.begin()) {
        return std::nullopt;
    }
    const MarkKey& last = *std::prev(after);
    const bool isInStretch = last.element == key.element && stretchSettling(graph, last) == key.index;
    return isInStretch ? std::optional(last) : std::nullopt;
}

PathStretch solveStretch(Graph& graph, const StretchKey& key) {
    const WrittenPath& path = required(writtenPathOf(graph, key.element));
    PathBuilder builder = builderFor(graph, key);
    if (key.index == path.pins.size()) {
        return builder.finish();
    }
    if (const std::optional<MarkKey>& yielded = graph.get<findLastYield>(key)) {
        builder.advanceTo(yielded->mark, std::nullopt);
        if (yielded->isDeparture) {
            builder.fixDeparture();
        }
    }
    const std::size_t pin = path.pins[key.index];
    builder.advanceTo(pin, pinnedTimeOf(graph, {key.element, pin}));
    return builder.stop();
}

std::shared_ptr<const Trajectory> trajectoryThrough(Graph& graph, Uid actor, const PathSpec& spec, SolvedPath solved,
                                                    const Trajectory::Aims& aims = {}) {
    const bool facesTravel = required(writtenPathOf(graph, actor)).element->value(prop::face) == "travel";
    return std::make_shared<const Trajectory>(spec, std::move(solved), facesTravel,
                                              headingOf(plannedPathOf(graph, actor).base), aims);
}

std::shared_ptr<const Trajectory> solveUntimed(Graph& graph, const Uid& actor) {
    const PathPlan& plan = plannedPathOf(graph, actor).plan;
    const PathStretch whole = PathBuilder(plan, 0).finish();
    return trajectoryThrough(graph, actor, plan.spec, joinStretches(plan, std::array{&whole}));
}

std::shared_ptr<const Trajectory> solveUnturned(Graph& graph, const Uid& actor) {
    const WrittenPath& written = required(writtenPathOf(graph, actor));
    std::vector<const PathStretch*> stretches;
    for (std::size_t index = 0; index <= written.pins.size(); ++index) {
        stretches.push_back(&graph.get<solveStretch>({actor, index}));
    }
    const PathPlan& plan = plannedPathOf(graph, actor).plan;
    return trajectoryThrough(graph, actor, plan.spec, joinStretches(plan, stretches));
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
    for (const Element* mark : written->marks) {
        path.markElements.push_back(mark->uid);
        path.markLines.push_back(mark->line);
        path.markIds.push_back(mark->id());
    }
    if (written->turns) {
        Trajectory::Aims aims;
        for (std::size_t i = 0; i < written->marks.size(); ++i) {
            if (const std::optional<double> heading = headingToward(graph, {actor, i})) {
                path.spec.marks[i].heading = heading;
            }
            if (const std::optional<NamedSpot> spot = spotNamedBy(graph, *written->marks[i], prop::facing)) {
                aims[i] = [&graph, actor, faced = *spot](double time) {
                    return middleOfSpot(graph, faced, actor, time);
                };
            }
        }
        path.trajectory = trajectoryThrough(graph, actor, path.spec, path.trajectory->solved(), aims);
    }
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

std::optional<double> pinnedTimeOf(Graph& graph, const MarkIndex& mark) {
    return markElementOf(graph, mark).has(prop::arrival) ? graph.get<resolvePin>(mark) : std::nullopt;
}

std::optional<double> untilTimeOf(Graph& graph, const MarkIndex& mark) {
    return markElementOf(graph, mark).has(prop::until) ? graph.get<resolveUntil>(mark) : std::nullopt;
}

double timeOfMark(Graph& graph, Uid actor, std::size_t mark, MarkTime which) {
    if (which == MarkTime::PinnedArrival && !required(writtenPathOf(graph, actor)).isStrict) {
        if (const std::optional<double> pinned = pinnedTimeOf(graph, {actor, mark})) {
            return *pinned;
        }
    }
    return graph.get<solveMarkTime>({actor, mark, which == MarkTime::Departure});
}

} // namespace hitmark
