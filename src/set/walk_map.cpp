#include "set/walk_map.h"

namespace hitmark {

void WalkMap::enterTileOf(const glm::ivec2& cell) {
    constexpr int across = WalkTile::cellsAcross;
    const auto tileOf = [](int at) { return (at < 0 ? at - across + 1 : at) / across; };
    const glm::ivec2 index(tileOf(cell.x), tileOf(cell.y));
    Known& known = m_tiles[{index.x, index.y}];
    if (!known.tile) {
        known = {&m_source(index), m_spotCount, index * across};
        m_spotCount += known.tile->stands.size();
    }
    m_last = known;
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
