#include "motion/path_builder.h"

#include "base/contract.h"
#include "base/numbers.h"
#include "motion/leg_arcs.h"
#include "motion/strict_leg.h"

#include <fmt/format.h>

namespace hitmark {

/// The legs between two pinned marks. Leg i of the stretch starts at mark `first + i`.
struct PathBuilder::Stretch {
    struct Leg {
        GuideCurve guide;
        SpeedProfile profile;
        double wait = 0; ///< Before it starts, beyond the hold.
    };
    std::size_t first = 0;
    std::size_t last = 0;
    std::vector<Leg> legs;
    bool meetsPin = false;
};

PathBuilder::PathBuilder(PathSpec spec) : m_spec(std::move(spec)), m_stations(findStations(m_spec, m_path.problems)) {}

void PathBuilder::start(double time) {
    HITMARK_ASSERT(!m_spec.marks.empty() && reached() == 0);
    arrive(time, station(0).velocity());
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

SolvedPath PathBuilder::finish() {
    advanceTo(m_stations.ofMark.size() - 1, std::nullopt);
    standUntilDeparture();
    m_path.points.push_back({m_path.marks.back().leave, station(reached() - 1).position, m_velocity});
    if (m_spec.loop && glm::distance(m_velocity, m_path.points.front().v0) > 1e-3) {
        m_path.problems.push_back(
            {PathProblem::Kind::Recomputed, 0,
             "the strict loop comes back to it in another direction, so each lap starts with a jolt"});
    }
    m_path.marks.resize(m_spec.marks.size());
    return std::move(m_path);
}

bool PathBuilder::departureIsKnown(std::size_t mark) const {
    const bool mayWait = !m_departureFixed && m_spec.solver == Solver::Natural && station(mark).speed == 0;
    return mark + 1 < reached() || (mark + 1 == reached() && !mayWait);
}

PathBuilder::Stretch PathBuilder::planStretch(std::size_t last) const {
    Stretch stretch{reached() - 1, last};
    for (std::size_t i = stretch.first; i < last; ++i) {
        const Station& from = station(i);
        const Station& to = station(i + 1);
        Stretch::Leg leg{GuideCurve(from.position, from.direction, to.position, to.direction)};
        if (travels(i)) {
            leg.profile = naturalProfile({leg.guide.length(), from.speed, to.speed}, m_spec.cruise, m_spec.accel);
        }
        stretch.legs.push_back(leg);
    }
    return stretch;
}

void PathBuilder::fitStretch(Stretch& stretch, double pinnedTime) {
    double earliest = m_path.marks.back().leave;
    double naturalTime = 0;
    Stretch::Leg* afterLastStop = nullptr;
    Stretch::Leg* afterStopOnTheWay = nullptr;
    for (std::size_t i = stretch.first; i < stretch.last; ++i) {
        Stretch::Leg& leg = stretch.legs[i - stretch.first];
        earliest += i > stretch.first ? holdAt(i) : 0;
        naturalTime += leg.profile.duration();
        if (station(i).speed == 0 && !(i == stretch.first && m_departureFixed)) {
            afterLastStop = &leg;
        }
        // Waiting on the pinned place itself would be arriving early.
        if (travels(i)) {
            afterStopOnTheWay = afterLastStop;
        }
    }
    Stretch::Leg* waiter = naturalTime > 0 ? afterStopOnTheWay : afterLastStop;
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

void PathBuilder::changePace(Stretch& stretch, double travelTime) {
    double naturalTime = 0;
    for (const Stretch::Leg& leg : stretch.legs) {
        naturalTime += leg.profile.duration();
    }
    const double pace = naturalTime / travelTime;
    for (std::size_t i = stretch.first; i < stretch.last; ++i) {
        if (!travels(i)) {
            continue;
        }
        Station& to = station(i + 1);
        if (to.speedIsFree) {
            to.speed *= pace;
        }
        Stretch::Leg& leg = stretch.legs[i - stretch.first];
        leg.profile = timedProfile({leg.guide.length(), station(i).speed, to.speed}, leg.profile.duration() / pace,
                                   m_spec.accel * std::max(1.0, pace * pace));
    }
}

void PathBuilder::addNaturalLegs(std::size_t last, std::optional<double> pinnedTime) {
    Stretch stretch = planStretch(last);
    if (pinnedTime) {
        fitStretch(stretch, *pinnedTime);
    }
    for (std::size_t i = stretch.first; i < last; ++i) {
        const Stretch::Leg& leg = stretch.legs[i - stretch.first];
        m_path.marks.back().leave += leg.wait;
        standUntilDeparture();
        const AccelerationPoint from{m_path.marks.back().leave, station(i).position, m_velocity};
        AccelerationPoint to{from.time + leg.profile.duration(), station(i + 1).position, station(i + 1).velocity()};
        if (stretch.meetsPin && i + 1 == last) {
            to.time = std::max(pinnedTime.value_or(0), from.time);
        }
        if (travels(i)) {
            appendLegArcs(m_path.points, leg.guide, leg.profile, from, to);
        }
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

SolvedPath solvePath(const PathSpec& spec) {
    if (spec.marks.empty()) {
        return {};
    }
    PathBuilder builder(spec);
    builder.start(spec.marks.front().time.value_or(0));
    for (std::size_t i = 1; i < spec.marks.size(); ++i) {
        if (spec.marks[i].time) {
            builder.advanceTo(i, spec.marks[i].time);
        }
    }
    return builder.finish();
}

} // namespace hitmark
