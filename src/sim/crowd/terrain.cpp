#include "sim/crowd/terrain.h"

#include <queue>
#include <set>

namespace hitmark {

namespace {

constexpr std::array<glm::ivec2, 4> squareCorners{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};

/// Those of the four nodes round the point that have room for an agent.
std::vector<WalkMap::Spot> nodesAround(Terrain& terrain, const Vec3& point) {
    WalkMap& map = terrain.map();
    const glm::ivec2 first = map.cellOf(point) & ~1;
    std::vector<WalkMap::Spot> spots;
    for (const glm::ivec2& corner : squareCorners) {
        const std::optional<WalkMap::Spot> spot = map.spotIn(first + 2 * corner, point.y);
        if (spot && spot->clearance > 0.8 * terrain.shoulder()) {
            spots.push_back(*spot);
        }
    }
    return spots;
}

} // namespace

Terrain::Terrain(Ground ground, double bodyHeight)
    : m_ground(std::move(ground)), m_map({bodyHeight, 2}, [this](const glm::ivec2& index) -> const WalkTile& {
          const Bounds reach = WalkTile::reachOf(index, m_map.body());
          const Ground near = m_ground.filtered([&](const SetPiece& piece) { return piece.bounds.meets(reach); });
          return m_tiles[{index.x, index.y}] = WalkTile::of(index, m_map.body(), near);
      }) {}

Terrain::Room Terrain::roomAt(const Vec3& point) {
    const double cell = m_map.body().cellSize();
    const Vec2 place = Vec2(point.x, point.z) / cell - 0.5;
    const Vec2 share = glm::fract(place);
    std::array<double, 4> room{};
    for (std::size_t i = 0; i < room.size(); ++i) {
        const std::optional<WalkMap::Spot> spot =
            m_map.spotIn(glm::ivec2(glm::floor(place)) + squareCorners[i], point.y);
        room[i] = spot ? spot->clearance : -cell / 2;
    }
    const Vec2 slope(glm::mix(room[1] - room[0], room[3] - room[2], share.y),
                     glm::mix(room[2] - room[0], room[3] - room[1], share.x));
    // The cells along a wall are counted as its own, so it is about half a cell farther off than they say.
    return {glm::mix(glm::mix(room[0], room[1], share.x), glm::mix(room[2], room[3], share.x), share.y) + cell / 4,
            slope == Vec2(0) ? slope : glm::normalize(slope)};
}

double Terrain::barredShortOf(const Vec3& from, const Vec2& to) {
    const double cell = m_map.body().cellSize();
    const Vec3 way = horizontal(Vec3(to.x, 0, to.y) - from);
    const double length = glm::length(way);
    Vec3 point = from;
    double gone = 0;
    while (gone < length) {
        const std::optional<WalkMap::Spot> spot = m_map.spotIn(m_map.cellOf(point), point.y);
        if (!spot || (spot->clearance < 0.8 * shoulder() && gone > 2 * cell)) {
            return length - gone;
        }
        // No farther than the ground can rise by a step.
        gone += std::clamp(spot->clearance - cell, 0.7 * cell, 2.5 * cell);
        point = horizontal(from + way * (gone / length)) + unitY * spot->height;
    }
    return 0;
}

std::size_t FlowField::nodeFor(const WalkMap::Spot& spot) {
    m_nodeOfSpot.resize(std::max(m_nodeOfSpot.size(), spot.number + 1));
    if (m_nodeOfSpot[spot.number] == 0) {
        m_nodes.push_back({spot, infinity, m_nodes.size()});
        m_nodeOfSpot[spot.number] = static_cast<std::uint32_t>(m_nodes.size());
    }
    return m_nodeOfSpot[spot.number] - 1;
}

// Dijkstra's search. Ground near a wall costs more, so that a throng takes the middle of a gate.
FlowField::FlowField(Terrain& terrain, std::span<const Vec3> goals, std::span<const Vec3> seekers) {
    constexpr std::size_t mostNodes = 500'000;
    constexpr std::array<glm::ivec2, 8> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
    WalkMap& map = terrain.map();
    const double cell = map.body().cellSize();
    using Waiting = std::pair<double, std::size_t>;
    std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> queue;
    Bounds region = terrain.ground().bounds();
    for (const Vec3& goal : goals) {
        region.add(goal);
        for (const WalkMap::Spot& spot : nodesAround(terrain, goal)) {
            m_nodes[nodeFor(spot)].cost = 0;
            queue.emplace(0, nodeFor(spot));
        }
    }
    std::set<std::size_t> unreached;
    for (const Vec3& seeker : seekers) {
        region.add(seeker);
        if (const std::vector<WalkMap::Spot> spots = nodesAround(terrain, seeker); !spots.empty()) {
            unreached.insert(nodeFor(spots.front()));
        }
    }
    const glm::ivec2 low = map.cellOf(region.min) - 24;
    const glm::ivec2 high = map.cellOf(region.max) + 24;

    double farthest = infinity;
    while (!queue.empty() && queue.top().first < farthest && m_nodes.size() < mostNodes) {
        const auto [cost, index] = queue.top();
        queue.pop();
        const Node here = m_nodes[index];
        if (cost > here.cost) {
            continue;
        }
        if (unreached.erase(index); unreached.empty()) {
            farthest = std::min(farthest, cost + 64 * cell);
        }
        for (const glm::ivec2& step : steps) {
            const glm::ivec2 beyond = here.spot.cell + 2 * step;
            const std::optional<WalkMap::Spot> between = beyond == glm::clamp(beyond, low, high)
                                                             ? map.spotIn(here.spot.cell + step, here.spot.height)
                                                             : std::nullopt;
            const std::optional<WalkMap::Spot> spot = between ? map.spotIn(beyond, between->height) : std::nullopt;
            if (!spot || spot->clearance <= 0.8 * terrain.shoulder()) {
                continue;
            }
            const double squeeze = std::max(0.0, 1 - spot->clearance / (8 * cell));
            const double total = cost + 2 * cell * glm::length(Vec2(step)) * (1 + 3 * squeeze);
            if (const std::size_t next = nodeFor(*spot); total < m_nodes[next].cost) {
                m_nodes[next] = {*spot, total, index};
                queue.emplace(total, next);
            }
        }
    }
}

std::optional<FlowField::Lead> FlowField::leadAt(Terrain& terrain, const Vec3& point) const {
    const Node* node = nullptr;
    for (const WalkMap::Spot& spot : nodesAround(terrain, point)) {
        const std::uint32_t number = spot.number < m_nodeOfSpot.size() ? m_nodeOfSpot[spot.number] : 0;
        if (number > 0 && m_nodes[number - 1].cost < (node ? node->cost : infinity)) {
            node = &m_nodes[number - 1];
        }
    }
    if (!node) {
        return std::nullopt;
    }
    const double distance = node->cost;
    // Looking ahead smooths the grid's eight directions, where there is room to cut a corner.
    for (int ahead = 1 + static_cast<int>(node->spot.clearance / terrain.map().body().cellSize()); ahead > 0; --ahead) {
        node = &m_nodes[node->next];
    }
    const Vec3 direction = unitOr(horizontal(terrain.map().middleOf(node->spot) - point), Vec3(0));
    return Lead{{direction.x, direction.z}, distance};
}

} // namespace hitmark
