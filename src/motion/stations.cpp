#include "motion/stations.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

constexpr double samePlace = 1e-7;

bool speedsDiffer(double a, double b) {
    return std::abs(a - b) > 1e-4 * std::max({1.0, a, b});
}

Vec3 throughDirection(const Vec3& in, const Vec3& out) {
    // At a crest, a trough or the edge of a level stretch the path is level, so that it never dips through a floor.
    const Vec3 bisector = in.y * out.y > 0 ? in + out : horizontal(in + out);
    return glm::length(bisector) > 1e-9 ? glm::normalize(bisector) : sideways(in);
}

class StationFinder {
public:
    StationFinder(const PathSpec& spec, std::vector<PathProblem>& problems) : m_spec(spec), m_problems(problems) {}

    Stations find() {
        groupMarks();
        for (std::size_t i = 0; i < m_groups.size(); ++i) {
            const bool isEnd = !m_spec.loop && (i == 0 || i + 1 == m_groups.size());
            m_stations.places.push_back(settle(m_groups[i], isEnd || m_groups.size() == 1 ? 0 : m_spec.cruise));
        }
        aim();
        if (m_spec.loop) {
            m_stations.places.front().speedIsFree = false;
            m_stations.ofMark.push_back(0);
        }
        return m_stations;
    }

private:
    void groupMarks() {
        const auto standsOn = [&](std::size_t mark, const std::vector<std::size_t>& group) {
            return glm::distance(m_spec.marks[mark].position, m_spec.marks[group.front()].position) < samePlace;
        };
        for (std::size_t i = 0; i < m_spec.marks.size(); ++i) {
            if (m_groups.empty() || !standsOn(i, m_groups.back())) {
                m_groups.emplace_back();
            }
            m_groups.back().push_back(i);
            m_stations.ofMark.push_back(m_groups.size() - 1);
        }
        m_closesItself = m_spec.loop && m_groups.size() > 1 && standsOn(0, m_groups.back());
        if (m_closesItself) {
            for (const std::size_t mark : m_groups.back()) {
                m_groups.front().push_back(mark);
                m_stations.ofMark[mark] = 0;
            }
            m_groups.pop_back();
        }
    }

    std::optional<double> chosenSpeed(std::size_t index) {
        const Mark& mark = m_spec.marks[index];
        std::optional<double> speed = mark.speed;
        if (mark.velocity) {
            const double length = glm::length(*mark.velocity);
            const bool velocityWins = !speed || m_spec.solver == Solver::Natural || index == 0;
            if (speed && speedsDiffer(*speed, length)) {
                conflict(index, fmt::format("its speed is {:g} m/s but its v0 is {:g} m/s long; {} is used", *speed,
                                            length, velocityWins ? "v0" : "the speed"));
            }
            if (velocityWins) {
                speed = length;
            }
        }
        if (mark.hold > 0 && speed.value_or(0) > 0) {
            conflict(index, "it has a hold, so it is a stop and its speed is ignored");
        }
        return mark.hold > 0 ? 0 : speed;
    }

    Station settle(const std::vector<std::size_t>& group, double defaultSpeed) {
        std::optional<double> speed;
        std::optional<Vec3> velocity;
        int pins = 0;
        for (const std::size_t index : group) {
            const Mark& mark = m_spec.marks[index];
            if (mark.time || index == 0) {
                ++pins;
            }
            if (!velocity) {
                velocity = mark.velocity;
            }
            if (const std::optional<double> own = chosenSpeed(index)) {
                if (speed && speedsDiffer(*speed, *own)) {
                    conflict(index,
                             "it is in the same place as the mark before it, with another speed; the lower is used");
                }
                speed = std::min(speed.value_or(*own), *own);
            }
        }
        // Two times for one place mean staying there from the first to the second, unless they are a lap apart.
        if (pins > 1 && m_spec.solver == Solver::Natural && !(m_closesItself && group.front() == 0)) {
            speed = 0;
        }
        Station station{m_spec.marks[group.front()].position, speed.value_or(defaultSpeed), Vec3(0), !speed};
        if (velocity && station.speed > 0 && !speedsDiffer(station.speed, glm::length(*velocity))) {
            station.pinnedVelocity = velocity;
        }
        return station;
    }

    void aim() {
        std::vector<Station>& places = m_stations.places;
        const std::size_t count = places.size();
        for (std::size_t i = 0; i < count; ++i) {
            Station& here = places[i];
            const Vec3 in = unitOr(here.position - places[(i + count - 1) % count].position, unitZ);
            const Vec3 out = unitOr(places[(i + 1) % count].position - here.position, unitZ);
            if (here.speed == 0) {
                continue;
            }
            if (here.pinnedVelocity) {
                here.direction = unitOr(*here.pinnedVelocity, out);
            } else if (i == 0 && (!m_spec.loop || m_spec.solver == Solver::Strict)) {
                here.direction = out;
            } else {
                here.direction = i + 1 == count && !m_spec.loop ? in : throughDirection(in, out);
            }
        }
    }

    void conflict(std::size_t mark, std::string cause) {
        m_problems.push_back({PathProblem::Kind::SpeedConflict, mark, std::move(cause)});
    }

    const PathSpec& m_spec;
    std::vector<PathProblem>& m_problems;
    std::vector<std::vector<std::size_t>> m_groups;
    bool m_closesItself = false;
    Stations m_stations;
};

} // namespace

Stations findStations(const PathSpec& spec, std::vector<PathProblem>& problems) {
    return StationFinder(spec, problems).find();
}

} // namespace hitmark
