#include "set/walk_map.h"

namespace hitmark {

std::optional<WalkMap::Spot> WalkMap::spotIn(const glm::ivec2& cell, double height) {
    constexpr int across = WalkTile::cellsAcross;
    const auto tileOf = [](int at) { return (at < 0 ? at - across + 1 : at) / across; };
    const glm::ivec2 index(tileOf(cell.x), tileOf(cell.y));
    if (!m_last.second.tile || m_last.first != index) {
        Known& known = m_tiles[{index.x, index.y}];
        if (!known.tile) {
            known = {&m_source(index), m_spotCount};
            m_spotCount += known.tile->stands.size();
        }
        m_last = {index, known};
    }
    const auto& [tile, firstNumber] = m_last.second;
    const glm::uvec2 within(cell - index * across);
    const std::size_t own = std::size_t{within.y} * across + within.x;
    for (std::size_t i = tile->firstStand[own]; i < tile->firstStand[own + 1]; ++i) {
        if (const WalkTile::Stand& stand = tile->stands[i]; std::abs(stand.height - height) <= m_body.climb() + 0.03) {
            return Spot{cell, firstNumber + i, stand.height, stand.clearance};
        }
    }
    return std::nullopt;
}

std::optional<WalkMap::Spot> WalkMap::spotNear(const Vec3& point) {
    std::optional<Spot> found = spotIn(cellOf(point), point.y);
    // A wall or an edge takes up to two cells more than its own.
    for (int ring = 1; !found && ring <= 3; ++ring) {
        for (int z = -ring; z <= ring; ++z) {
            for (int x = -ring; x <= ring; ++x) {
                const std::optional<Spot> spot = spotIn(cellOf(point) + glm::ivec2(x, z), point.y);
                if (spot &&
                    (!found || glm::distance(middleOf(*spot), point) < glm::distance(middleOf(*found), point))) {
                    found = spot;
                }
            }
        }
    }
    return found;
}

} // namespace hitmark
