#include "stage/features/path/timetable.h"

#include "stage/compiler/times.h"

#include "stage/features/path/schema.h"

#include <fmt/format.h>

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

Mark markFrom(const Element& element, const Vec3& position) {
    Mark mark{.position = position,
              .speed = element.get(prop::speed),
              .velocity = element.get(prop::v0),
              .hold = element.value(prop::hold)};
    if (element.get(prop::arrival)) {
        // The plan needs to know only that it is pinned.
        mark.time = 0;
    }
    if (const std::optional<double> heading = element.get(prop::heading)) {
        mark.heading = glm::radians(*heading);
    }
    return mark;
}

std::shared_ptr<const WrittenPath> readPath(Graph& graph, const Uid& actor) {
    const std::vector<ElementPtr>& paths = childrenOf(graph, actor, kinds::path);
    if (paths.empty()) {
        return nullptr;
    }
    const Element& element = *paths.front();
    PathSpec spec{.solver = element.value(prop::solver) == "strict" ? Solver::Strict : Solver::Natural,
                  .cruise = element.value(prop::cruise),
                  .accel = element.value(prop::accel),
                  .loop = element.value(prop::closed)};
    std::vector<const Element*> marks;
    for (const Element* mark : element.all(kinds::mark)) {
        if (const std::optional<Vec3> position = mark->get(prop::p0)) {
            marks.push_back(mark);
            spec.marks.push_back(markFrom(*mark, *position));
        }
    }
    if (marks.empty()) {
        return nullptr;
    }
    WrittenPath path{.element = paths.front(), .marks = std::move(marks), .plan = PathPlan(std::move(spec))};
    for (std::size_t i = 0; i < path.marks.size(); ++i) {
        if (std::string id = path.marks[i]->id(); !id.empty()) {
            path.markById.emplace(std::move(id), i);
        }
        if (i > 0 && path.plan.spec.marks[i].time) {
            path.pins.push_back(i);
        }
    }
    return std::make_shared<const WrittenPath>(std::move(path));
}

bool findWhetherPath(Graph& graph, const Uid& actor) {
    return writtenPathOf(graph, actor) != nullptr;
}

/// Nothing if the time is wrong; the mark then keeps its natural one.
std::optional<double> resolvePin(Graph& graph, const MarkKey& key) {
    const Element& mark = *required(writtenPathOf(graph, key.element)).marks[key.mark];
    const std::string id = mark.id();
    const std::string name = id.empty() ? fmt::format("#{}", key.mark + 1) : id;
    return resolveAwaitedTime(graph, mark, prop::arrival, idOf(graph, key.element) + "." + name);
}

PathStretch solveStretch(Graph& graph, const StretchKey& key);

/// Ready to build the stretch, once all before it is solved.
PathBuilder builderFor(Graph& graph, const StretchKey& key) {
    const WrittenPath& path = required(writtenPathOf(graph, key.element));
    if (key.index > 0) {
        return {path.plan, graph.get<solveStretch>({key.element, key.index - 1})};
    }
    const bool startIsPinned = path.plan.spec.marks.front().time.has_value();
    return {path.plan, startIsPinned ? graph.get<resolvePin>({key.element, 0}).value_or(0) : 0};
}

/// As if its last mark were not pinned.
PathStretch solveUnpinnedStretch(Graph& graph, const StretchKey& key) {
    const WrittenPath& path = required(writtenPathOf(graph, key.element));
    PathBuilder builder = builderFor(graph, key);
    if (path.plan.spec.solver == Solver::Strict) {
        // No pin but the first changes a strict path, so this is the whole of it.
        return builder.finish();
    }
    builder.advanceTo(path.pins.at(key.index), std::nullopt);
    return builder.stop();
}

/// Where the actor stops, a later pin may add a wait.
bool mayBeDelayed(const WrittenPath& path, const MarkKey& key) {
    const Stations& stations = path.plan.stations;
    return key.isDeparture && stations.places[stations.ofMark[key.mark]].speed == 0;
}

/// The stretch whose solving settles that time.
std::size_t stretchSettling(const WrittenPath& path, const MarkKey& key) {
    const auto end = mayBeDelayed(path, key) ? std::ranges::upper_bound(path.pins, key.mark)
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
    if (path.plan.spec.solver == Solver::Strict) {
        return timeIn(graph.get<solveUnpinnedStretch>({key.element, 0}));
    }
    const StretchKey stretch{key.element, stretchSettling(path, key)};
    // All before the stretch is needed in any case, so it is asked for before the mark offers to yield.
    PathBuilder atStart = builderFor(graph, stretch);
    if (key.mark == 0 && !mayBeDelayed(path, key)) {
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
    graph.get<resolvePin>({key.element, pin});
    const std::set<MarkKey>& yielded = graph.yielded<solveMarkTime>();
    const auto after = yielded.lower_bound({key.element, pin});
    if (after == yielded.begin()) {
        return std::nullopt;
    }
    const MarkKey& last = *std::prev(after);
    const bool isInStretch = last.element == key.element && stretchSettling(path, last) == key.index;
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
    builder.advanceTo(pin, graph.get<resolvePin>({key.element, pin}));
    return builder.stop();
}

std::shared_ptr<const ActorPath> solveWholePath(Graph& graph, const Uid& actor) {
    const WrittenPath* written = writtenPathOf(graph, actor);
    if (!written) {
        return nullptr;
    }
    std::vector<const PathStretch*> stretches;
    for (std::size_t index = 0; index <= written->pins.size(); ++index) {
        stretches.push_back(&graph.get<solveStretch>({actor, index}));
    }
    ActorPath path{.element = written->element->uid, .spec = written->plan.spec};
    for (const Element* mark : written->marks) {
        path.markElements.push_back(mark->uid);
        path.markLines.push_back(mark->line);
        path.markIds.push_back(mark->id());
    }
    path.trajectory = std::make_shared<const Trajectory>(path.spec, joinStretches(written->plan, stretches),
                                                         written->element->value(prop::face) == "travel");
    return std::make_shared<const ActorPath>(std::move(path));
}

} // namespace

const WrittenPath* writtenPathOf(Graph& graph, Uid actor) {
    return graph.get<readPath>(actor).get();
}

const std::shared_ptr<const ActorPath>& pathOf(Graph& graph, Uid actor) {
    return graph.get<solveWholePath>(actor);
}

bool hasPath(Graph& graph, Uid actor) {
    return graph.get<findWhetherPath>(actor);
}

double timeOfMark(Graph& graph, Uid actor, std::size_t mark, MarkTime which) {
    const PathSpec& spec = required(writtenPathOf(graph, actor)).plan.spec;
    if (which == MarkTime::PinnedArrival && spec.solver == Solver::Natural && spec.marks.at(mark).time) {
        if (const std::optional<double>& pinned = graph.get<resolvePin>({actor, mark})) {
            return *pinned;
        }
    }
    return graph.get<solveMarkTime>({actor, mark, which == MarkTime::Departure});
}

} // namespace hitmark
