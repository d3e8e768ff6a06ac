#include "stage/features/path/corners.h"

#include "stage/features/path/timetable.h"

namespace hitmark {

CornerPull pullAround(const std::vector<AccelerationPoint>& points, double leftLast, const MarkTiming& mark,
                      double reachesNext, bool isRouted) {
    CornerPull hardest;
    const double end = (mark.leave + reachesNext) / 2;
    for (auto point = std::ranges::lower_bound(points, (leftLast + mark.arrive) / 2, {}, &AccelerationPoint::time);
         point != points.end() && point->time <= end; ++point) {
        // Where a route meets a flight of stairs it bends upward, which is no corner.
        const Vec3 velocity = isRouted ? horizontal(point->v0) : point->v0;
        const double pull = glm::length(horizontal(across(point->a0, unitOr(velocity, unitOr(point->a0, unitZ)))));
        if (pull > hardest.pull) {
            hardest = {pull, point->time};
        }
    }
    return hardest;
}

CornerTrials::CornerTrials(Graph& graph, Uid actor)
    : m_graph(graph), m_actor(actor), m_written(required(writtenPathOf(graph, actor))),
      m_plan(plannedPathOf(graph, actor).plan), m_solved(solvedStepsOf(graph, actor)),
      m_isRouted(plannedPathOf(graph, actor).isRouted) {}

std::optional<std::size_t> CornerTrials::timedPinFrom(std::size_t step) const {
    const auto pin = std::ranges::lower_bound(m_written.pins, step);
    return pin != m_written.pins.end() && m_plan.spec.marks[*pin].time ? std::optional(*pin) : std::nullopt;
}

PathStretch CornerTrials::solveBetween(std::size_t first, std::size_t last, bool isTimed) const {
    const double start = m_solved.marks[first].arrive;
    const Station& station = m_plan.stations.places[m_plan.stations.ofMark[first]];
    PathStretch before{
        first, {.marks = {{start, start + m_plan.spec.marks[first].hold}}}, station.velocity(), station.speed};
    if (station.speedIsFree && station.speed > 0) {
        // A pinned time may have changed it.
        const auto point = std::ranges::lower_bound(m_solved.points, start, {}, &AccelerationPoint::time);
        before.endVelocity = (point == m_solved.points.end() ? m_solved.points.back() : *point).v0;
        before.endSpeed = glm::length(before.endVelocity);
    }
    PathBuilder builder(m_plan, before);
    for (std::size_t step = first; step <= last; ++step) {
        if (step > first && isPin(step)) {
            advanceToStep(m_graph, m_actor, step, builder);
        }
        if (step < last && isPin(step)) {
            waitAtStep(m_graph, m_actor, step, builder);
        }
    }
    builder.advanceTo(last, isTimed ? std::optional(m_solved.marks[last].arrive) : std::nullopt);
    return builder.stop();
}

double CornerTrials::pullAt(std::size_t mark, double speed) {
    const std::size_t step = m_written.firstSteps[mark];
    const std::size_t previous = mark > 0 ? m_written.stepOf(mark - 1, MarkMoment::Departure) : step;
    const std::size_t next = std::min(step + 1, m_written.steps.size() - 1);
    // Time that is lost before a pin is made up all along its stretch. On a long one only the nearest legs are tried,
    // which hurries them a little more than the whole would.
    constexpr std::size_t mostLegs = 6;
    std::size_t first = previous;
    while (timedPinFrom(step) && !isPin(first) && first + mostLegs > step) {
        --first;
    }
    const std::optional<std::size_t> pin = timedPinFrom(next);
    const std::size_t last = pin ? std::min(*pin, step + mostLegs) : next;

    Station& station = m_plan.stations.places[m_plan.stations.ofMark[step]];
    const Station written = station;
    station.speed = speed;
    station.speedIsFree = false;
    if (written.pinnedVelocity) {
        station.pinnedVelocity = written.direction * speed;
    }
    const PathStretch tried = solveBetween(first, last, pin.has_value());
    station = written;
    return pullAround(tried.solved.points, tried.timing(previous).leave, tried.timing(step), tried.timing(next).arrive,
                      m_isRouted)
        .pull;
}

} // namespace hitmark
