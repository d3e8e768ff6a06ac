#include "motion/path_builder.h"

#include "base/contract.h"
#include "base/numbers.h"
#include "motion/strict_leg.h"

#include <array>
#include <fmt/format.h>

namespace hitmark {

/// The legs between two pinned marks. Leg i of the stretch starts at mark `first + i`.
struct PathBuilder::Legs {
    struct Leg {
        std::vector<LegPiece> pieces; ///< None if it goes nowhere.
        double wait = 0;              ///< Before it starts, beyond the hold.
    };
    std::size_t first = 0;
    std::size_t last = 0;
    std::vector<Leg> legs;
    bool meetsPin = false;
};

PathPlan::PathPlan(PathSpec pathSpec) : spec(std::move(pathSpec)) {
    HITMARK_ASSERT(!spec.marks.empty());
    stations = findStations(spec, problems);
}

PathBuilder::PathBuilder(const PathPlan& plan, double startTime)
    : m_plan(plan), m_spec(plan.spec), m_stations(plan.stations) {
    arrive(startTime, station(0).velocity());
}

PathBuilder::PathBuilder(const PathPlan& plan, const PathStretch& before)
    : m_plan(plan), m_spec(plan.spec), m_stations(plan.stations), m_firstMark(before.lastMark()),
      m_velocity(before.endVelocity) {
    m_changedSpeeds[m_stations.ofMark[m_firstMark]] = before.endSpeed;
    m_path.marks.push_back(before.solved.marks.back());
}

Station PathBuilder::station(std::size_t mark) const {
    Station found = m_stations.places[m_stations.ofMark[mark]];
    if (const auto changed = m_changedSpeeds.find(m_stations.ofMark[mark]); changed != m_changedSpeeds.end()) {
        found.speed = changed->second;
    }
    return found;
}

void PathBuilder::advanceTo(std::size_t mark, std::optional<double> pinnedTime) {
    HITMARK_ASSERT(reached() > 0 && mark < m_stations.ofMark.size());
    if (mark < reached()) {
        return;
    }
    if (m_spec.solver == Solver::Natural) {
        addNaturalLegs(mark, pinnedTime);
        return;
    }
    while (reached() <= mark) {
        addStrictLeg();
        compareWithMark(reached() > mark ? pinnedTime : std::nullopt);
    }
}

double PathBuilder::arrivalAt(std::size_t mark, double pace) const {
    const Legs stretch = planStretch(mark);
    double time = m_path.marks.back().leave;
    for (std::size_t i = stretch.first; i < mark; ++i) {
        time += (i > stretch.first ? holdAt(i) : 0) + durationOf(stretch.legs[i - stretch.first].pieces) / pace;
    }
    return time;
}

PathStretch PathBuilder::stop() {
    const double endSpeed = station(reached() - 1).speed;
    return {m_firstMark, std::move(m_path), m_velocity, endSpeed};
}

PathStretch PathBuilder::finish() {
    advanceTo(m_stations.ofMark.size() - 1, std::nullopt);
    standUntilDeparture();
    m_path.points.push_back({m_path.marks.back().leave, station(reached() - 1).position, m_velocity});
    return stop();
}

PathBuilder::Legs PathBuilder::planStretch(std::size_t last) const {
    Legs stretch{reached() - 1, last};
    for (std::size_t i = stretch.first; i < last; ++i) {
        const Station from = station(i);
        const Station to = station(i + 1);
        std::vector<LegPiece>& pieces = stretch.legs.emplace_back().pieces;
        if (const auto way = m_plan.ways.find(i); way != m_plan.ways.end()) {
            pieces = naturalPieces(way->second, from, to, m_spec.cruise, accelOn(i));
        } else if (travels(i)) {
            const GuideCurve guide(from.position, from.direction, to.position, to.direction);
            const LegSpeeds speeds{guide.length(), from.speed, to.speed};
            pieces = {{guide, from.isHeldBack ? profileToward(speeds, m_spec.cruise, accelOn(i))
                                              : naturalProfile(speeds, m_spec.cruise, accelOn(i))}};
        }
    }
    return stretch;
}

void PathBuilder::fitStretch(Legs& stretch, double pinnedTime) {
    double earliest = m_path.marks.back().leave;
    double naturalTime = 0;
    Legs::Leg* afterLastStop = nullptr;
    Legs::Leg* afterStopOnTheWay = nullptr;
    for (std::size_t i = stretch.first; i < stretch.last; ++i) {
        Legs::Leg& leg = stretch.legs[i - stretch.first];
        earliest += i > stretch.first ? holdAt(i) : 0;
        naturalTime += durationOf(leg.pieces);
        if (station(i).speed == 0 && !m_plan.promptMarks.contains(i) && !(i == stretch.first && m_departureFixed)) {
            afterLastStop = &leg;
        }
        // Waiting on the pinned place itself would be arriving early.
        if (travels(i)) {
            afterStopOnTheWay = afterLastStop;
        }
    }
    Legs::Leg* waiter = naturalTime > 0 ? afterStopOnTheWay : afterLastStop;
    const double available = pinnedTime - earliest;
    stretch.meetsPin = true;
    if (std::abs(available - naturalTime) < 1e-9) {
        return;
    }
    if (available > naturalTime && waiter) {
        waiter->wait = available - naturalTime;
    } else if (available > 1e-9 && naturalTime > 0) {
        changePace(stretch, available);
    } else {
        stretch.meetsPin = false;
        std::string cause = "it is in the same place as the mark before it, which the actor does not stop at";
        if (available <= 0) {
            cause = fmt::format("it is pinned to {:g} s, but earlier marks and holds take until {:g} s, which "
                                "leaves no time to get there",
                                pinnedTime, earliest);
        }
        m_path.problems.push_back({PathProblem::Kind::NoTime, stretch.last, std::move(cause)});
    }
}

void PathBuilder::changePace(Legs& stretch, double travelTime) {
    double naturalTime = 0;
    for (const Legs::Leg& leg : stretch.legs) {
        naturalTime += durationOf(leg.pieces);
    }
    const double pace = naturalTime / travelTime;
    for (std::size_t i = stretch.first; i < stretch.last; ++i) {
        if (!travels(i)) {
            continue;
        }
        Station to = station(i + 1);
        if (to.speedIsFree) {
            to.speed *= pace;
            m_changedSpeeds[m_stations.ofMark[i + 1]] = to.speed;
        }
        std::vector<LegPiece>& pieces = stretch.legs[i - stretch.first].pieces;
        const double duration = durationOf(pieces) / pace;
        if (const auto way = m_plan.ways.find(i); way != m_plan.ways.end()) {
            pieces = timedPieces(way->second, station(i), to, m_spec.cruise, accelOn(i), duration);
        } else {
            pieces.front().profile = timedProfile({pieces.front().guide.length(), station(i).speed, to.speed}, duration,
                                                  accelOn(i) * std::max(1.0, pace * pace));
        }
    }
}

void PathBuilder::addNaturalLegs(std::size_t last, std::optional<double> pinnedTime) {
    Legs stretch = planStretch(last);
    if (pinnedTime) {
        fitStretch(stretch, *pinnedTime);
    }
    for (std::size_t i = stretch.first; i < last; ++i) {
        const Legs::Leg& leg = stretch.legs[i - stretch.first];
        m_path.marks.back().leave += leg.wait;
        standUntilDeparture();
        const AccelerationPoint from{m_path.marks.back().leave, station(i).position, m_velocity};
        AccelerationPoint to{from.time + durationOf(leg.pieces), station(i + 1).position, station(i + 1).velocity()};
        if (stretch.meetsPin && i + 1 == last) {
            to.time = std::max(pinnedTime.value_or(0), from.time);
        }
        appendPieces(m_path.points, leg.pieces, from, to);
        arrive(to.time, to.v0);
    }
}

void PathBuilder::addStrictLeg() {
    const std::size_t leg = reached() - 1;
    standUntilDeparture();
    const double leave = m_path.marks.back().leave;
    if (!travels(leg)) {
        arrive(leave, m_velocity);
        return;
    }
    const Vec3 from = station(leg).position;
    const Vec3 offset = station(leg + 1).position - from;
    const double speed = station(leg + 1).speed;
    if (const Result<double> duration = strictLegDuration(m_velocity, offset, speed)) {
        const Vec3 velocity = 2.0 * offset / *duration - m_velocity;
        m_path.points.push_back({leave, from, m_velocity, (velocity - m_velocity) / *duration});
        arrive(leave + *duration, speed == 0 ? Vec3(0) : velocity);
    } else {
        m_path.problems.push_back({PathProblem::Kind::NoArc, (leg + 1) % m_spec.marks.size(), duration.error()});
        const double standIn = glm::length(offset) / (speed > 0 ? speed : m_spec.cruise);
        m_path.points.push_back({leave, from, offset / standIn});
        arrive(leave + standIn, glm::normalize(offset) * speed, false);
    }
}

void PathBuilder::compareWithMark(std::optional<double> writtenTime) {
    const std::size_t index = reached() - 1;
    if (index >= m_spec.marks.size() || !m_path.marks.back().solved) {
        return;
    }
    // Wide enough for a list that was printed with six digits.
    constexpr double tolerance = 1e-3;
    const auto warn = [&](std::string_view name, const std::string& value) {
        m_path.problems.push_back({PathProblem::Kind::Recomputed, index,
                                   fmt::format("the strict solver recomputes its {} as {}", name, value)});
    };
    const double time = m_path.marks.back().arrive;
    if (writtenTime && std::abs(*writtenTime - time) > tolerance) {
        warn("time", formatNumber(roundTo(time, 5)));
    }
    const std::optional<Vec3>& written = m_spec.marks[index].velocity;
    if (written && angleBetween(*written, m_velocity) > tolerance) {
        warn("v0", formatVector(roundTo(m_velocity, 5)));
    }
}

void PathBuilder::standUntilDeparture() {
    const MarkTiming& here = m_path.marks.back();
    if (here.leave > here.arrive) {
        m_path.points.push_back({here.arrive, station(reached() - 1).position});
    }
}

void PathBuilder::arrive(double time, const Vec3& velocity, bool solved) {
    m_path.marks.push_back({time, time + holdAt(reached()), solved});
    m_velocity = velocity;
    m_departureFixed = false;
}

SolvedPath joinStretches(const PathPlan& plan, std::span<const PathStretch* const> stretches) {
    HITMARK_ASSERT(!stretches.empty() && stretches.back()->lastMark() + 1 == plan.stations.ofMark.size());
    SolvedPath path{.problems = plan.problems};
    for (const PathStretch* stretch : stretches) {
        const SolvedPath& solved = stretch->solved;
        // Two stretches share a mark, and the later one knows when it is left.
        path.marks.resize(stretch->firstMark);
        path.marks.insert(path.marks.end(), solved.marks.begin(), solved.marks.end());
        path.points.insert(path.points.end(), solved.points.begin(), solved.points.end());
        path.problems.insert(path.problems.end(), solved.problems.begin(), solved.problems.end());
    }
    if (plan.spec.loop && glm::distance(path.points.back().v0, path.points.front().v0) > 1e-3) {
        path.problems.push_back(
            {PathProblem::Kind::Recomputed, 0,
             "the strict loop comes back to it in another direction, so each lap starts with a jolt"});
    }
    path.marks.resize(plan.spec.marks.size());
    return path;
}

SolvedPath solvePath(const PathSpec& spec) {
    if (spec.marks.empty()) {
        return {};
    }
    const PathPlan plan(spec);
    PathBuilder builder(plan, spec.marks.front().time.value_or(0));
    for (std::size_t i = 1; i < spec.marks.size(); ++i) {
        if (spec.marks[i].time) {
            builder.advanceTo(i, spec.marks[i].time);
        }
    }
    const PathStretch whole = builder.finish();
    return joinStretches(plan, std::array{&whole});
}

} // namespace hitmark
