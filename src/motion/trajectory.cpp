#include "motion/trajectory.h"

#include "motion/leg_arcs.h"

namespace hitmark {

namespace {

double arcLength(const AccelerationPoint& point, double duration) {
    // The speed has a kink where an arc doubles back, so each side is integrated apart.
    const auto speed = [&](double seconds) { return glm::length(point.velocityAfter(seconds)); };
    const double slowest = slowestMoment(point.v0, point.a0, duration);
    return integrate(speed, 0, slowest) + integrate(speed, slowest, duration);
}

/// The path's points, with the way that the actor faces in place of each velocity; zero where nothing turns it.
std::vector<AccelerationPoint> headingsAlong(const SolvedPath& solved, bool facesTravel, const Trajectory::Aims& aims) {
    constexpr double longestPiece = 0.1;
    constexpr double mostPieces = 1000;
    std::vector<AccelerationPoint> headings;
    std::size_t next = 1;
    for (std::size_t i = 0; i < solved.points.size(); ++i) {
        const AccelerationPoint& point = solved.points[i];
        while (next < solved.marks.size() && solved.marks[next].arrive <= point.time + 1e-9) {
            ++next;
        }
        const bool isOnLeg = i + 1 < solved.points.size() && point.time >= solved.marks[next - 1].leave - 1e-9;
        const auto aim = isOnLeg ? aims.find(next % solved.marks.size()) : aims.end();
        if (aim == aims.end()) {
            headings.push_back(facesTravel ? point : AccelerationPoint{point.time});
            continue;
        }
        const double duration = solved.points[i + 1].time - point.time;
        const int pieces = 1 + static_cast<int>(std::min(duration / longestPiece, mostPieces));
        const auto wayAfter = [&](double seconds) {
            return aim->second(point.time + seconds) - point.positionAfter(seconds);
        };
        for (int piece = 0; piece < pieces && duration > 0; ++piece) {
            const double from = duration * piece / pieces;
            const Vec3 way = wayAfter(from);
            headings.push_back(
                {point.time + from, Vec3(0), way, (wayAfter(from + duration / pieces) - way) * (pieces / duration)});
        }
    }
    return headings;
}

/// A loop is laid out three times, so that its middle lap has the turns that cross the seam on both sides.
Facing facingAlong(const PathSpec& spec, const SolvedPath& solved, int laps, bool facesTravel, double restYaw,
                   const Trajectory::Aims& aims, const Trajectory::Turnings& turnings) {
    const std::vector<AccelerationPoint> headings = headingsAlong(solved, facesTravel, aims);
    const double period = solved.points.back().time - solved.points.front().time;
    std::vector<AccelerationPoint> points;
    std::vector<Facing::Stand> stands;
    for (int lap = 0; lap < laps; ++lap) {
        if (lap > 0) {
            points.pop_back();
        }
        for (AccelerationPoint point : headings) {
            point.time += lap * period;
            points.push_back(point);
        }
        for (std::size_t i = 0; i < spec.marks.size(); ++i) {
            const MarkTiming& timing = solved.marks[i];
            const auto at = std::ranges::lower_bound(solved.points, timing.arrive, {}, &AccelerationPoint::time);
            const bool stops =
                at == solved.points.end() || at->v0 == Vec3(0) || (laps == 1 && at + 1 == solved.points.end());
            if (const std::optional<double> heading = spec.marks[i].heading; heading && stops) {
                const auto turning = turnings.find(i);
                stands.push_back({timing.arrive + lap * period, *heading,
                                  turning == turnings.end() ? Facing::Stand::Turning() : turning->second});
            }
        }
    }
    return {points, stands, facesTravel || aims.contains(1), restYaw};
}

} // namespace

Trajectory::Trajectory(const PathSpec& spec, SolvedPath solved, bool facesTravel, double restYaw, const Aims& aims,
                       const Turnings& turnings)
    : m_solved(std::move(solved)), m_pointIndex(m_solved.points, &AccelerationPoint::time),
      m_loops(spec.loop && end() > start()), m_distances{0},
      m_facing(facingAlong(spec, m_solved, m_loops ? 3 : 1, facesTravel, restYaw, aims, turnings)) {
    const std::vector<AccelerationPoint>& points = m_solved.points;
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        m_distances.push_back(m_distances.back() + arcLength(points[i], points[i + 1].time - points[i].time));
    }
}

Trajectory Trajectory::withMarks(std::vector<MarkTiming> marks, std::vector<PathProblem> problems) const {
    Trajectory retold = *this;
    retold.m_solved.marks = std::move(marks);
    retold.m_solved.problems = std::move(problems);
    return retold;
}

PathState Trajectory::stateAt(double time) const {
    time = lapAt(time).time;
    const AccelerationPoint& point = m_solved.points[m_pointIndex.lastBy(time)];
    if (time < start() || time > end()) {
        return {point.p0};
    }
    return {point.positionAfter(time - point.time), point.velocityAfter(time - point.time), point.a0};
}

double Trajectory::yawAt(double time) const {
    const Lap lap = lapAt(time);
    if (lap.index < 2) {
        return m_facing.yawAt(time);
    }
    const double period = end() - start();
    const double turnPerLap = m_facing.yawAt(end() + period) - m_facing.yawAt(end());
    return m_facing.yawAt(lap.time + period) + (lap.index - 1) * turnPerLap;
}

// `flatten` inlines the look-ups, so that their waits for memory overlap.
[[gnu::flatten]] PathPlace Trajectory::placeAt(double time) const {
    const double yaw = yawAt(time);
    return {{stateAt(time).position, yawRotation(yaw)}, yaw};
}

double Trajectory::distanceAt(double time) const {
    const Lap lap = lapAt(time);
    const double within = std::clamp(lap.time, start(), end());
    const std::size_t index = m_pointIndex.lastBy(within);
    const AccelerationPoint& point = m_solved.points[index];
    return lap.index * m_distances.back() + m_distances[index] + arcLength(point, within - point.time);
}

Trajectory::Lap Trajectory::lapAt(double time) const {
    if (!m_loops || time <= end()) {
        return {0, time};
    }
    const double period = end() - start();
    const double index = std::floor((time - start()) / period);
    return {index, std::clamp(time - index * period, start(), end())};
}

} // namespace hitmark
