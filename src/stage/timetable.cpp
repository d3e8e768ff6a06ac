#include "stage/timetable.h"

#include "base/text.h"
#include "stage/features/cue/schema.h"
#include "stage/features/path/schema.h"
#include "stage/path_problems.h"

#include <fmt/format.h>

namespace hitmark {

Timetable::Timetable(const Scene& scene, Diagnostics& diagnostics, SolvedRoutes& solved)
    : m_root(scene.root()), m_diagnostics(diagnostics), m_fps(scene.fps()) {
    for (const ElementPtr& child : m_root.children) {
        if (child->kind == kinds::cue) {
            m_indexOf[child->uid] = m_clocks.size();
            m_cueById.emplace(child->id(), addClock(*child, child->id()));
        } else if (const auto path = std::ranges::find(child->children, kinds::path, &Element::kind);
                   path != child->children.end()) {
            addRoute(*child, RouteSolver(*path, solved));
        }
    }
    for (Clock& clock : m_clocks) {
        if (const std::optional<TimeRef> time = clock.element->get(prop::time)) {
            clock.tie = findTie(*time, *clock.element);
            clock.offset = time->offset(m_fps);
        }
    }
    for (std::size_t clock = 0; clock < m_clocks.size(); ++clock) {
        settle(clock);
    }
    SolvedRoutes kept(m_routes.size());
    for (Route& route : m_routes) {
        finish(route);
        kept.emplace(route.written().element->uid, route.builder.route());
    }
    solved = std::move(kept);
}

void Timetable::addRoute(const Element& actor, RouteSolver builder) {
    Route route{&actor, std::move(builder)};
    const WrittenRoute& written = route.written();
    if (written.marks.empty()) {
        return;
    }
    for (std::size_t i = 0; i < written.marks.size(); ++i) {
        if (written.path.spec.marks[i].time) {
            const std::string& id = written.path.markIds[i];
            route.clockOfMark[i] =
                addClock(*written.marks[i], actor.id() + "." + (id.empty() ? fmt::format("#{}", i + 1) : id));
        }
    }
    m_indexOf[actor.uid] = m_routes.size();
    m_routeById.emplace(actor.id(), m_routes.size());
    m_routes.push_back(std::move(route));
}

std::size_t Timetable::addClock(const Element& element, std::string name) {
    m_clocks.push_back({&element, std::move(name)});
    return m_clocks.size() - 1;
}

std::optional<Timetable::Tie> Timetable::findTie(const TimeRef& time, const Element& where) {
    if (!time.isTied()) {
        return Tie();
    }
    const auto cue = m_cueById.find(time.owner);
    const auto route = m_routeById.find(time.owner);
    std::string problem;
    if (time.mark.empty()) {
        if (cue != m_cueById.end()) {
            return Tie{.clock = cue->second};
        }
        problem =
            route != m_routeById.end()
                ? fmt::format("'{0}' is an actor; name one of its marks, as in {0}.mark", time.owner)
                : fmt::format("there is no cue '{}'{}", time.owner, suggestion(time.owner, sortedKeysOf(m_cueById)));
    } else if (route != m_routeById.end()) {
        const auto& marks = m_routes[route->second].written().markById;
        if (const auto mark = marks.find(time.mark); mark != marks.end()) {
            return Tie{none, route->second, mark->second, time.leave};
        }
        problem =
            fmt::format("'{}' has no mark '{}'{}", time.owner, time.mark, suggestion(time.mark, sortedKeysOf(marks)));
    } else if (m_root.withId(kinds::actor, time.owner)) {
        problem = fmt::format("'{}' has no path, so no mark '{}'", time.owner, time.mark);
    } else {
        problem =
            fmt::format("there is no actor '{}'{}", time.owner, suggestion(time.owner, sortedKeysOf(m_routeById)));
    }
    m_diagnostics.push_back(errorAt(where, "unknown-id", fmt::format("in the time '{}': {}", time.text(), problem)));
    return std::nullopt;
}

// A stack of its own rather than recursion, since a chain of ties may be as long as the file.
void Timetable::settle(std::size_t first) {
    std::vector<std::size_t> stack{first};
    while (!stack.empty()) {
        Clock& clock = m_clocks[stack.back()];
        const std::optional<Tie> tie = clock.state == Clock::State::Done ? std::nullopt : clock.tie;
        clock.state = Clock::State::Waiting;
        const std::size_t blocker = tie ? blockerOf(*tie) : none;
        if (blocker == none) {
            clock.value = tie ? valueOf(*tie) + clock.offset : clock.value;
            clock.state = Clock::State::Done;
            stack.pop_back();
        } else if (m_clocks[blocker].state == Clock::State::Pending) {
            stack.push_back(blocker);
        } else if (const std::span<const std::size_t> circle(std::ranges::find(stack, blocker), stack.end());
                   loosen(circle)) {
            for (; stack.back() != blocker; stack.pop_back()) {
                m_clocks[stack.back()].state = Clock::State::Pending;
            }
        } else {
            reportCircle(circle);
            clock.tie.reset();
        }
    }
}

std::size_t Timetable::blockerOf(const Tie& tie) {
    const auto unlessDone = [&](std::size_t clock) {
        return clock != none && m_clocks[clock].state != Clock::State::Done ? clock : none;
    };
    if (tie.route == none) {
        return unlessDone(tie.clock);
    }
    Route& route = m_routes[tie.route];
    const auto pin = route.clockOfMark.find(tie.mark);
    // A pinned arrival needs only its own time, so that an earlier mark can be timed back from it.
    if (pin != route.clockOfMark.end() && !tie.leave && route.isNatural() &&
        (unlessDone(pin->second) != none || pinnedArrival(tie))) {
        return unlessDone(pin->second);
    }
    while (tie.leave ? !route.builder.departureIsKnown(tie.mark) : route.builder.reached() <= tie.mark) {
        if (const std::size_t blocker = advance(route); blocker != none) {
            return blocker;
        }
    }
    return none;
}

/// Solves the next stretch, or returns the clock that it waits for.
std::size_t Timetable::advance(Route& route) {
    RouteSolver& builder = route.builder;
    const auto pin = route.clockOfMark.lower_bound(builder.reached());
    if (builder.reached() == 0 && (pin == route.clockOfMark.end() || pin->first > 0)) {
        builder.start(0);
        return none;
    }
    if (pin == route.clockOfMark.end()) {
        builder.advanceTo(route.written().marks.size() - 1, std::nullopt);
        builder.fixDeparture();
        return none;
    }
    const Clock& clock = m_clocks[pin->second];
    if (clock.state != Clock::State::Done) {
        return pin->second;
    }
    if (pin->first == 0) {
        builder.start(clock.value.value_or(0));
    } else {
        builder.advanceTo(pin->first, clock.value);
    }
    return none;
}

std::optional<double> Timetable::pinnedArrival(const Tie& tie) const {
    const Route& route = m_routes[tie.route];
    const auto pin = route.clockOfMark.find(tie.mark);
    return pin == route.clockOfMark.end() ? std::nullopt : m_clocks[pin->second].value;
}

double Timetable::valueOf(const Tie& tie) const {
    if (tie.route == none) {
        return tie.clock == none ? 0 : m_clocks[tie.clock].value.value_or(0);
    }
    const Route& route = m_routes[tie.route];
    if (route.builder.reached() <= tie.mark) {
        return pinnedArrival(tie).value_or(0);
    }
    const MarkTiming& timing = route.builder.timing(tie.mark);
    return tie.leave ? timing.leave : timing.arrive;
}

// A mark depends on a later pin only because that pin may change its pace. Where this alone closes a circle, as when A
// waits for B and B later for A, the mark keeps its natural time and the pin is met by the legs after it.
bool Timetable::loosen(std::span<const std::size_t> circle) {
    bool loosened = false;
    for (const std::size_t clock : circle) {
        const Tie tie = m_clocks[clock].tie.value_or(Tie());
        if (tie.route == none || m_routes[tie.route].builder.reached() == 0) {
            continue;
        }
        Route& route = m_routes[tie.route];
        const auto pin = route.clockOfMark.lower_bound(route.builder.reached());
        const bool pinIsBinding = route.isNatural() && pin != route.clockOfMark.end() && pin->first <= tie.mark;
        if (!pinIsBinding) {
            route.builder.advanceTo(tie.mark, std::nullopt);
            if (tie.leave && route.builder.reached() == tie.mark + 1) {
                route.builder.fixDeparture();
            }
            loosened = true;
        }
    }
    return loosened;
}

void Timetable::reportCircle(std::span<const std::size_t> circle) {
    constexpr std::size_t mostNamed = 20;
    std::string chain;
    for (std::size_t i = 0; i < std::min(circle.size(), mostNamed); ++i) {
        const Clock& clock = m_clocks[circle[i]];
        const std::string awaited = clock.element->value(prop::time).anchor();
        chain +=
            clock.name + " -> " + (awaited != m_clocks[circle[(i + 1) % circle.size()]].name ? awaited + " -> " : "");
    }
    const Clock& first = m_clocks[circle.front()];
    m_diagnostics.push_back(
        errorAt(*first.element, "circular-time",
                fmt::format("circular time: {}{}{}", chain, circle.size() > mostNamed ? "... -> " : "", first.name)));
}

void Timetable::finish(Route& route) {
    while (route.builder.reached() < route.written().marks.size()) {
        advance(route);
    }
    route.builder.finish();
    if (!route.isNatural() || !route.builder.route().trajectory->solved().problems.empty()) {
        reportPathProblems(route.actor->id(), route.solvedPath(), route.written().marks, m_diagnostics);
    }
}

ActorPath Timetable::Route::solvedPath() const {
    ActorPath path = written().path;
    path.trajectory = builder.route().trajectory;
    return path;
}

std::optional<ActorPath> Timetable::pathOf(const Element& actor) const {
    const auto route = m_indexOf.find(actor.uid);
    return route == m_indexOf.end() ? std::nullopt : std::optional(m_routes[route->second].solvedPath());
}

double Timetable::timeOfCue(const Element& cue) const {
    return m_clocks[m_indexOf.at(cue.uid)].value.value_or(0);
}

std::optional<double> Timetable::resolve(const Element& element, const Property<TimeRef>& property) {
    const std::optional<TimeRef> time = property.fallback.empty() ? element.get(property) : element.value(property);
    const std::optional<Tie> tie = time ? findTie(*time, element) : std::nullopt;
    return tie && time ? std::optional(valueOf(*tie) + time->offset(m_fps)) : std::nullopt;
}

} // namespace hitmark
