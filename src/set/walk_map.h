/// The tiles of a set as one grid, over which a body steps from cell to cell.
#pragma once

#include "set/walk_tile.h"

#include <map>

namespace hitmark {

/// Asks for each tile when it first needs it.
class WalkMap {
public:
    /// What it gives must last as long as the map.
    using TileSource = std::function<const WalkTile&(const glm::ivec2& index)>;

    /// One stand of one cell.
    struct Spot {
        glm::ivec2 cell{0};
        std::size_t number = 0; ///< Its own, below `spotCount`.
        double height = 0;
        double clearance = 0;
    };

    WalkMap(const BodySize& body, TileSource source) : m_body(body), m_source(std::move(source)) {}

    const BodySize& body() const { return m_body; }
    /// In the tiles that have been asked for so far.
    std::size_t spotCount() const { return m_spotCount; }

    glm::ivec2 cellOf(const Vec3& point) const { return glm::floor(Vec2(point.x, point.z) / m_body.cellSize()); }
    Vec3 middleOf(const Spot& spot) const {
        return {(spot.cell.x + 0.5) * m_body.cellSize(), spot.height, (spot.cell.y + 0.5) * m_body.cellSize()};
    }
    /// The one that is within a step of `height`.
    std::optional<Spot> spotIn(const glm::ivec2& cell, double height);
    /// The same for a point's own cell, or failing that for one very near it.
    std::optional<Spot> spotNear(const Vec3& point);

private:
    struct Known {
        const WalkTile* tile;
        std::size_t firstNumber;
    };

    BodySize m_body;
    TileSource m_source;
    std::map<std::pair<int, int>, Known> m_tiles;
    std::pair<glm::ivec2, Known> m_last{}; ///< The next cell is nearly always in the same tile.
    std::size_t m_spotCount = 0;
};

} // namespace hitmark
