#include "stage/features/path/path_plan.h"

#include "stage/compiler/times.h"
#include "stage/features/action/staging.h"
#include "stage/features/path/estimate.h"
#include "stage/features/path/schema.h"
#include "stage/features/path/spots.h"
#include "stage/features/path/timetable.h"
#include "stage/features/set/set.h"

namespace hitmark {

namespace {

std::optional<MarkTie> findTie(Graph& graph, const MarkIndex& key);

Way straightWay(const Vec3& from, const Vec3& to, double speed) {
    constexpr int pieces = 6;
    Way way;
    for (int i = 0; i <= pieces; ++i) {
        way.push_back({glm::mix(from, to, static_cast<double>(i) / pieces), unitOr(to - from, unitZ), speed});
    }
    return way;
}

/// Turns the marks of one path, as they are written, into marks that can be solved.
class MarkPlacer {
public:
    MarkPlacer(Graph& graph, Uid actor)
        : m_graph(graph), m_actor(actor), m_written(required(writtenPathOf(graph, actor))),
          m_base(solvesPathInWorld(graph, actor) ? restingBaseOf(graph, actor) : Transform()),
          m_body(routedBodyOf(graph, actor)) {}

    std::optional<MarkTie> tieOf(std::size_t mark) const {
        return m_written.marks[mark]->kind == kinds::mark && m_written.marks[mark]->has(prop::at)
                   ? m_graph.get<findTie>({m_actor, mark})
                   : std::nullopt;
    }

    Mark markAt(std::size_t index) const { return markOn(index, tieOf(index)); }

    Mark markOn(std::size_t index, const std::optional<MarkTie>& tie) const {
        const Element& element = *m_written.marks[index];
        if (isAction(element.kind)) {
            return markUnder(stagingOf(m_graph, {m_actor, index}).stance);
        }
        const Transform& frame = tie ? tie->frame : m_base;
        Mark mark{.position = frame.apply(element.value(prop::p0)),
                  .speed = element.get(prop::speed),
                  .hold = secondsIn(m_graph, element, prop::hold)};
        if (m_body) {
            mark.position = groundOf(m_graph).pointToStandOn(mark.position);
        }
        if (element.get(prop::until) || m_written.engaged.contains(index)) {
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
                      .cruise = cruiseOf(m_graph, m_actor),
                      .accel = element.value(prop::accel),
                      .loop = !last && m_written.loops};
        Draft draft{std::move(spec)};
        for (std::size_t i = 0; i < count; ++i) {
            if (isAction(m_written.marks[i]->kind)) {
                addAction(draft, i);
            } else {
                addPlainMark(draft, i);
            }
        }
        if (last) {
            draft.spec.marks.push_back(*last);
        }
        const std::vector<std::size_t> heldBack = letFlow(draft);
        PlannedPath planned{PathPlan(std::move(draft.spec)),
                            m_base,
                            std::move(draft.ties),
                            m_body.has_value(),
                            {},
                            std::move(draft.aims),
                            std::move(draft.turnings)};
        planned.plan.promptMarks = std::move(draft.promptSteps);
        planned.plan.ways = std::move(draft.ways);
        planned.plan.jumps = std::move(draft.jumps);
        planned.plan.accels = std::move(draft.accels);
        for (const std::size_t step : heldBack) {
            planned.plan.stations.places[planned.plan.stations.ofMark[step]].isHeldBack = true;
        }
        if (m_body) {
            planned.blocked = routePlan(m_graph, m_actor, planned.plan, *m_body);
        }
        turnBeforeLeaving(planned);
        return planned;
    }

private:
    struct Draft {
        PathSpec spec;
        std::map<std::size_t, MarkTie> ties;
        Trajectory::Aims aims;
        Trajectory::Turnings turnings;
        std::set<std::size_t> promptSteps;
        std::set<std::size_t> jumps;
        std::map<std::size_t, Way> ways;
        std::map<std::size_t, double> accels;
        std::vector<std::size_t> flowingSteps;
    };

    /// The actor's own transform goes on top of it.
    Mark markUnder(const Stance& stance) const {
        const Transform place = stance.frame() * levelOffsetOf(m_graph, m_actor).rigidInverse();
        return {.position = place.position, .speed = 0, .heading = headingOf(place)};
    }

    void addPlainMark(Draft& draft, std::size_t index) const {
        const std::optional<MarkTie> tie = tieOf(index);
        Mark mark = markOn(index, tie);
        if (const std::optional<double> heading =
                m_written.engaged.contains(index) ? headingOfPartner(m_graph, {m_actor, index}) : std::nullopt) {
            mark.heading = *heading - headingOf(levelOffsetOf(m_graph, m_actor));
            draft.turnings[draft.spec.marks.size()].onTheWayIn = true;
        }
        if (const std::optional<double> accel = m_written.marks[index]->get(prop::markAccel)) {
            draft.accels[draft.spec.marks.size()] = *accel;
        }
        draft.spec.marks.push_back(mark);
        if (tie) {
            draft.ties[index] = *tie;
        }
    }

    void addAction(Draft& draft, std::size_t index) const {
        const Element& element = *m_written.marks[index];
        const Staging& staging = stagingOf(m_graph, {m_actor, index});
        const std::size_t first = draft.spec.marks.size();
        Mark contact = markUnder(staging.stance);
        contact.hold = staging.lead;
        if (element.get(prop::arrival) || element.get(prop::beat)) {
            contact.time = 0;
        }
        Mark rest = markUnder(staging.end);
        rest.hold = std::max(staging.follow, secondsIn(m_graph, element, prop::hold) - staging.travel);
        Mark rise = rest;
        rise.hold = 0;
        if (risesAfter(m_graph, {m_actor, index})) {
            rise = markUnder(standingPlaceAfter(m_graph, {m_actor, index}));
            rise.hold = staging.seat->riseSeconds;
        }
        if (rise.position != rest.position) {
            draft.jumps.insert(first + 1);
            draft.turnings[first + 2].atOnce = true;
        }
        if (staging.faces) {
            draft.aims[first + 1] = [faced = *staging.faces](double /*time*/) { return faced; };
        } else if (element.kind == kinds::open && staging.travel > 0 && secondsIn(m_graph, element, prop::hold) == 0 &&
                   !element.has(prop::until) && !m_written.engaged.contains(index)) {
            draft.flowingSteps.push_back(first + 1);
        }
        if (staging.speed > 0) {
            draft.ways[first] = straightWay(contact.position, rest.position, staging.speed);
        }
        if (staging.keepsFacing) {
            draft.aims[first] = [ahead = staging.stance.frame().apply(unitZ * 100.0)](double /*time*/) {
                return ahead;
            };
        }
        draft.turnings[first].onTheWayIn = true;
        draft.promptSteps.insert({first, first + 2});
        draft.spec.marks.insert(draft.spec.marks.end(), {contact, rest, rise});
    }

    /// An action leaves the actor facing the furniture, so it has to turn away before it can walk off.
    void turnBeforeLeaving(PlannedPath& planned) const {
        std::vector<Mark>& marks = planned.plan.spec.marks;
        for (std::size_t step = 0; step + 1 < marks.size(); ++step) {
            const auto way = planned.plan.ways.find(step);
            const Vec3 out = way != planned.plan.ways.end() ? way->second.front().direction
                                                            : marks[step + 1].position - marks[step].position;
            const Element& next = *m_written.marks[m_written.steps[step + 1].mark];
            if (m_written.steps[step].role == PathStep::Role::Rise && marks[step].heading && out != Vec3(0) &&
                !planned.aims.contains(step + 1) && !next.has(prop::facing)) {
                marks[step].hold += Facing::secondsBeforeLeaving(wrapAngle(yawOf(out) - *marks[step].heading));
                planned.turnings[step].beforeLeaving = true;
            }
        }
    }

    /// One who pushes a door walks straight on through it, if that is the way to the next mark. Returns the steps after
    /// which nothing says how fast to go.
    static std::vector<std::size_t> letFlow(Draft& draft) {
        std::vector<std::size_t> heldBack;
        std::vector<Mark>& marks = draft.spec.marks;
        for (const std::size_t rest : draft.flowingSteps) {
            const Vec3 in = marks[rest].position - marks[rest - 1].position;
            const Vec3 out = rest + 2 < marks.size() ? marks[rest + 2].position - marks[rest].position : Vec3(0);
            if (glm::length(out) > 1 && angleBetween(in, out) < glm::radians(60.0)) {
                marks[rest] = marks[rest + 1] = {
                    .position = marks[rest].position,
                    .velocity =
                        glm::normalize(in) * std::min(draft.ways.at(rest - 1).back().topSpeed, draft.spec.cruise)};
                if (const Mark& next = marks[rest + 2]; next.speed.value_or(0) == 0 && !next.velocity) {
                    heldBack.push_back(rest);
                }
            }
        }
        return heldBack;
    }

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
    return departureOnPlan(graph, planned.plan, {key.element, key.mark - 1});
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
