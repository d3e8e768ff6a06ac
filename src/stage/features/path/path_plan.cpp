#include "stage/features/path/path_plan.h"

#include "stage/features/path/schema.h"
#include "stage/features/path/spots.h"
#include "stage/features/path/timetable.h"
#include "stage/features/set/set.h"

namespace hitmark {

namespace {

std::optional<MarkTie> findTie(Graph& graph, const MarkIndex& key);

/// Turns the marks of one path, as they are written, into marks that can be solved.
class MarkPlacer {
public:
    MarkPlacer(Graph& graph, Uid actor)
        : m_graph(graph), m_actor(actor), m_written(required(writtenPathOf(graph, actor))),
          m_base(solvesPathInWorld(graph, actor) ? restingBaseOf(graph, actor) : Transform()),
          m_body(routedBodyOf(graph, actor)) {}

    std::optional<MarkTie> tieOf(std::size_t mark) const {
        return m_written.marks[mark]->has(prop::at) ? m_graph.get<findTie>({m_actor, mark}) : std::nullopt;
    }

    Mark markAt(std::size_t index) const { return markOn(index, tieOf(index)); }

    Mark markOn(std::size_t index, const std::optional<MarkTie>& tie) const {
        const Element& element = *m_written.marks[index];
        const Transform& frame = tie ? tie->frame : m_base;
        Mark mark{.position = frame.apply(element.value(prop::p0)),
                  .speed = element.get(prop::speed),
                  .hold = element.value(prop::hold)};
        if (m_body) {
            mark.position = groundOf(m_graph).pointToStandOn(mark.position);
        }
        if (element.get(prop::until)) {
            mark.speed = 0;
        } else if (const std::optional<Vec3> velocity = element.get(prop::v0)) {
            mark.velocity = frame.rotation * *velocity;
        }
        if (element.get(prop::arrival)) {
            // The plan needs to know only that it is pinned.
            mark.time = 0;
        }
        if (const std::optional<double> heading = element.get(prop::heading)) {
            mark.heading = headingOf(frame) + glm::radians(*heading);
        }
        return mark;
    }

    /// Of the first `count` marks, and then of `last` if that is given.
    PlannedPath plan(std::size_t count, const std::optional<Mark>& last = std::nullopt) const {
        const Element& element = *m_written.element;
        PathSpec spec{.solver = m_written.isStrict ? Solver::Strict : Solver::Natural,
                      .cruise = element.value(prop::cruise),
                      .accel = element.value(prop::accel),
                      .loop = !last && element.value(prop::closed)};
        std::map<std::size_t, MarkTie> ties;
        for (std::size_t i = 0; i < count; ++i) {
            const std::optional<MarkTie> tie = tieOf(i);
            spec.marks.push_back(markOn(i, tie));
            if (tie) {
                ties[i] = *tie;
            }
        }
        if (last) {
            spec.marks.push_back(*last);
        }
        PlannedPath planned{PathPlan(std::move(spec)), m_base, std::move(ties), m_body.has_value()};
        if (m_body) {
            planned.blocked = routePlan(m_graph, planned.plan, *m_body);
        }
        return planned;
    }

private:
    Graph& m_graph;
    Uid m_actor;
    const WrittenPath& m_written;
    Transform m_base;
    std::optional<BodySize> m_body;
};

std::shared_ptr<const PlannedPath> planPath(Graph& graph, const Uid& actor) {
    return std::make_shared<const PlannedPath>(
        MarkPlacer(graph, actor).plan(required(writtenPathOf(graph, actor)).marks.size()));
}

/// When the actor would leave the mark before `key`, if the path ended on `tie`.
double departureFor(Graph& graph, const MarkIndex& key, const MarkTie& tie) {
    const MarkPlacer placer(graph, key.element);
    const PlannedPath planned = placer.plan(key.mark, placer.markOn(key.mark, tie));
    PathBuilder builder(planned.plan, pinnedTimeOf(graph, {key.element, 0}).value_or(0));
    for (std::size_t mark = 0; mark < key.mark; ++mark) {
        const std::optional<double> pin = pinnedTimeOf(graph, {key.element, mark});
        const std::optional<double> until = untilTimeOf(graph, {key.element, mark});
        if (pin || until) {
            builder.advanceTo(mark, pin);
            builder.waitUntil(until.value_or(-infinity));
        }
    }
    return builder.finish().timing(key.mark - 1).leave;
}

std::optional<MarkTie> findTie(Graph& graph, const MarkIndex& key) {
    const Element& element = markElementOf(graph, key);
    const std::optional<NamedSpot> spot = spotNamedBy(graph, element, prop::at);
    if (!spot ||
        !graph.mayAsk({CircleRole::Response::Cut, nameOfMark(graph, key), "place", element.uid, element.line})) {
        return std::nullopt;
    }
    const auto tieAt = [&](double time) {
        return MarkTie{spot->actor, frameOfSpot(graph, *spot, key.element, time),
                       spot->mark ? std::nullopt : std::optional(time)};
    };
    if (!shiftsAgainstPathOf(graph, *spot, key.element)) {
        return MarkTie{spot->actor, tieAt(0).frame};
    }
    if (const std::optional<double> pin = pinnedTimeOf(graph, key); pin || key.mark == 0) {
        return tieAt(pin.value_or(0));
    }
    // Where the mark is bends the leg before it a little, and so changes when the actor sets off.
    MarkTie tie = tieAt(0);
    for (int round = 0; round < 3; ++round) {
        tie = tieAt(departureFor(graph, key, tie));
    }
    return tie;
}

} // namespace

const PlannedPath& plannedPathOf(Graph& graph, Uid actor) {
    return *graph.get<planPath>(actor);
}

Vec3 positionOfMark(Graph& graph, const MarkIndex& mark) {
    return MarkPlacer(graph, mark.element).markAt(mark.mark).position;
}

std::optional<double> writtenHeadingOf(Graph& graph, const MarkIndex& mark) {
    return MarkPlacer(graph, mark.element).markAt(mark.mark).heading;
}

} // namespace hitmark
