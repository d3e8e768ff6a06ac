#include "set/route_finder.h"

#include "base/limits.h"

#include <bit>
#include <numbers>
#include <queue>
#include <utility>

namespace hitmark {

namespace {

double planDistance(const Vec3& a, const Vec3& b) {
    return glm::length(horizontal(a - b));
}

/// In cells, by steps to any of the eight neighbours.
double gridDistance(const glm::ivec2& a, const glm::ivec2& b) {
    const glm::ivec2 apart = glm::abs(a - b);
    return std::max(apart.x, apart.y) + (std::numbers::sqrt2 - 1) * std::min(apart.x, apart.y);
}

} // namespace

Trail evenlySpaced(const Trail& line) {
    std::vector<double> distances{0};
    for (std::size_t i = 1; i < line.size(); ++i) {
        distances.push_back(distances.back() + planDistance(line[i - 1], line[i]));
    }
    const int steps = std::max(1, static_cast<int>(std::round(distances.back() / RouteFinder::spacing)));
    Trail even{line.front()};
    std::size_t next = 1;
    for (int step = 1; step < steps; ++step) {
        const double distance = distances.back() * step / steps;
        while (distances[next] < distance) {
            ++next;
        }
        even.push_back(glm::mix(line[next - 1], line[next],
                                (distance - distances[next - 1]) / (distances[next] - distances[next - 1])));
    }
    even.push_back(line.back());
    return even;
}

RouteFinder::RouteFinder(WalkMap& map, const Vec3& from, const Vec3& to, const Bounds& region)
    : m_map(map), m_from(from), m_to(to), m_region(region), m_radius(map.body().radius()), m_comfort(1.3 * m_radius),
      m_start(map.spotNear(from)), m_goal(map.spotNear(to)) {}

double RouteFinder::roomNeededAt(const Vec3& point, double usual) const {
    for (const auto& [end, place] : {std::pair(&m_start, &m_from), std::pair(&m_goal, &m_to)}) {
        if (*end && std::abs(point.y - place->y) < m_map.body().height / 2) {
            usual = std::min(usual, (*end)->clearance + m_roomGained * planDistance(point, *place) -
                                        1.5 * m_map.body().cellSize());
        }
    }
    return usual;
}

std::optional<WalkMap::Spot> RouteFinder::walk(Spot from, const Vec3& start, const Vec3& end, double room) {
    const double cell = m_map.body().cellSize();
    const int steps = 1 + static_cast<int>(planDistance(start, end) / (0.7 * cell));
    for (int step = 1; step <= steps; ++step) {
        Vec3 point = glm::mix(start, end, static_cast<double>(step) / steps);
        point.y = from.height;
        const std::optional<Spot> next = m_map.spotIn(m_map.cellOf(point), from.height);
        if (next && (next->clearance >= room || next->clearance >= roomNeededAt(point, room))) {
            from = *next;
        } else if (next || std::min(planDistance(point, m_from), planDistance(point, m_to)) > 4 * cell) {
            return std::nullopt;
        }
    }
    return from;
}

bool RouteFinder::isClear(const Trail& trail) {
    std::optional<Spot> at = m_start;
    for (std::size_t i = 1; at && i < trail.size(); ++i) {
        at = walk(*at, trail[i - 1], trail[i], 0.9 * m_radius);
    }
    return at && m_goal && std::abs(at->height - m_goal->height) <= m_map.body().climb();
}

// A*. Its estimate is a little high, so that it does not try all the many ways that are equally short.
RouteFinder::Outcome RouteFinder::search(const Spot& start, const Spot& goal, std::size_t mostSpots,
                                         std::vector<Spot>& way) {
    struct Visit {
        Spot spot;
        double cost = 0;
        std::size_t before = 0;
        bool isDone = false;
    };
    std::vector<Visit> visits{{start}};
    std::vector<std::uint32_t> visitOf(m_map.spotCount()); // One more than the index.
    visitOf[start.number] = 1;
    using Waiting = std::pair<double, std::size_t>;
    std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> queue;
    const double cell = m_map.body().cellSize();
    const glm::ivec2 low = m_map.cellOf(m_region.min);
    const glm::ivec2 high = m_map.cellOf(m_region.max);
    constexpr std::array<glm::ivec2, 8> neighbours{
        {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

    for (queue.emplace(0, 0); !queue.empty() && visits.size() < mostSpots;) {
        const std::size_t index = queue.top().second;
        queue.pop();
        if (std::exchange(visits[index].isDone, true)) {
            continue;
        }
        const Visit here = visits[index];
        if (here.spot.number == goal.number) {
            for (std::size_t back = index; back != 0; back = visits[back].before) {
                way.push_back(visits[back].spot);
            }
            way.push_back(start);
            std::ranges::reverse(way);
            return Outcome::Found;
        }
        for (const glm::ivec2& step : neighbours) {
            const glm::ivec2 beside = here.spot.cell + step;
            const std::optional<Spot> next =
                beside == glm::clamp(beside, low, high) ? m_map.spotIn(beside, here.spot.height) : std::nullopt;
            if (!next ||
                (next->clearance < m_radius && next->clearance < roomNeededAt(m_map.middleOf(*next), m_radius))) {
                continue;
            }
            const double squeeze = std::max(0.0, 1 - next->clearance / m_comfort);
            const double cost = here.cost + gridDistance(step, glm::ivec2(0)) * (1 + squeeze) +
                                0.3 * std::abs(next->height - here.spot.height) / cell;
            visitOf.resize(m_map.spotCount());
            if (visitOf[next->number] == 0) {
                visits.push_back({*next, infinity});
                visitOf[next->number] = static_cast<std::uint32_t>(visits.size());
            }
            if (Visit& visit = visits[visitOf[next->number] - 1]; cost < visit.cost && !visit.isDone) {
                visit.cost = cost;
                visit.before = index;
                queue.emplace(cost + 1.03 * gridDistance(beside, goal.cell), visitOf[next->number] - 1);
            }
        }
    }
    return queue.empty() ? Outcome::NoWay : Outcome::GaveUp;
}

Trail RouteFinder::pulledTight(const std::vector<Spot>& way) {
    const auto pointOf = [&](std::size_t i) {
        const Vec3& end = i == 0 ? m_from : m_to;
        return i == 0 || i + 1 == way.size() ? end : m_map.middleOf(way[i]);
    };
    const auto sees = [&](std::size_t from, std::size_t to) {
        // Where the way itself is narrow, so may the short cut be.
        double room = m_comfort;
        for (std::size_t i = from; i <= to; ++i) {
            room = std::min(room, std::max(way[i].clearance, m_radius));
        }
        const std::optional<Spot> reached = walk(way[from], pointOf(from), pointOf(to), room);
        return reached && std::abs(reached->height - way[to].height) < m_map.body().climb();
    };
    Trail corners{m_from};
    for (std::size_t from = 0; from + 1 < way.size();) {
        std::size_t seen = from + 1;
        for (std::size_t leap = std::bit_floor(way.size()); leap > 0; leap /= 2) {
            if (const std::size_t tried = std::min(seen + leap, way.size() - 1); tried > seen && sees(from, tried)) {
                seen = tried;
            }
        }
        // With the heights of the way between, which the corners alone would lose on a stair.
        Spot at = way[from];
        const Trail straight = evenlySpaced({pointOf(from), pointOf(seen)});
        for (std::size_t i = 1; i < straight.size(); ++i) {
            at = walk(at, straight[i - 1], straight[i], 0).value_or(at);
            corners.emplace_back(straight[i].x, at.height, straight[i].z);
        }
        from = seen;
    }
    corners.push_back(m_to);
    return evenlySpaced(corners);
}

// An elastic band: each point is drawn toward its neighbours for as long as it keeps its distance from the set.
void RouteFinder::roundCorners(Trail& trail) {
    constexpr int heldPasses = 24;
    constexpr int freePasses = 2;
    const auto clearanceAt = [&](const Vec3& point) {
        const std::optional<Spot> spot = m_map.spotIn(m_map.cellOf(point), point.y);
        return spot ? spot->clearance : 0;
    };
    for (int pass = 0; pass < heldPasses + freePasses; ++pass) {
        const Trail before = trail;
        for (std::size_t i = 1; i + 1 < trail.size(); ++i) {
            const Vec3 drawn = before[i] + horizontal(before[i - 1] + before[i + 1] - 2.0 * before[i]) / 4.0;
            if (pass >= heldPasses ||
                clearanceAt(drawn) >= std::min(m_comfort * (1.15 / 1.3), clearanceAt(before[i]))) {
                trail[i] = drawn;
            }
        }
    }
    trail = evenlySpaced(trail);
}

std::optional<Trail> RouteFinder::find() {
    if (!m_start || !m_goal) {
        return std::nullopt;
    }
    // First from the goal, and not far: if that is shut in a room, the whole world outside need not be searched.
    constexpr std::size_t largeRoom = 60'000;
    std::vector<Spot> way;
    Outcome outcome = search(*m_goal, *m_start, largeRoom, way);
    std::ranges::reverse(way);
    if (outcome == Outcome::GaveUp) {
        outcome = search(*m_start, *m_goal, limits::routeCells, way);
    }
    if (outcome != Outcome::Found) {
        return std::nullopt;
    }
    Trail trail = pulledTight(way);
    roundCorners(trail);
    return trail;
}

} // namespace hitmark
