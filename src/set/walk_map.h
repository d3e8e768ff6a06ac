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

    /// Someone to go round; or with `half`, something that is parked.
    struct Pillar {
        Vec3 foot{0};
        double radius = 0;
        Vec3 half{0};        ///< Of a level rectangle, round which the radius goes.
        Vec3 ahead{0, 0, 1}; ///< That rectangle's own +Z.

        /// From its side; endless on another storey.
        double distanceTo(const Vec3& point) const {
            const Vec3 offset = point - foot;
            const Vec3 own(offset.x * ahead.z - offset.z * ahead.x, 0, offset.x * ahead.x + offset.z * ahead.z);
            return std::abs(offset.y) > 1 ? infinity : glm::length(glm::max(glm::abs(own) - half, 0.0)) - radius;
        }
        bool operator==(const Pillar&) const = default;
    };

    WalkMap(const BodySize& body, TileSource source) : m_body(body), m_source(std::move(source)) {}

    const BodySize& body() const { return m_body; }
    /// They stand until they are replaced.
    void setPillars(std::vector<Pillar> pillars) { m_pillars = std::move(pillars); }
    /// In the tiles that have been asked for so far.
    std::size_t spotCount() const { return m_spotCount; }

    glm::ivec2 cellOf(const Vec3& point) const { return glm::floor(Vec2(point.x, point.z) / m_body.cellSize()); }
    Vec3 middleOf(const Spot& spot) const {
        return {(spot.cell.x + 0.5) * m_body.cellSize(), spot.height, (spot.cell.y + 0.5) * m_body.cellSize()};
    }
    /// The one that is within a step of `height`.
    std::optional<Spot> spotIn(const glm::ivec2& cell, double height) {
        constexpr unsigned across = WalkTile::cellsAcross;
        if (const glm::uvec2 from(cell - m_last.firstCell); !m_last.tile || from.x >= across || from.y >= across) {
            enterTileOf(cell);
        }
        const glm::uvec2 within(cell - m_last.firstCell);
        const WalkTile& tile = *m_last.tile;
        const std::size_t own = std::size_t{within.y} * across + within.x;
        for (std::size_t i = tile.firstStand[own]; i < tile.firstStand[own + 1]; ++i) {
            if (const WalkTile::Stand& stand = tile.stands[i]; std::abs(stand.height - height) <= m_reach) {
                Spot spot{cell, m_last.firstNumber + i, stand.height, stand.clearance};
                for (const Pillar& pillar : m_pillars) {
                    spot.clearance = std::min(spot.clearance, pillar.distanceTo(middleOf(spot)));
                }
                return spot;
            }
        }
        return std::nullopt;
    }
    /// The same for a point's own cell, or failing that for one very near it.
    std::optional<Spot> spotNear(const Vec3& point);

private:
    struct Known {
        const WalkTile* tile = nullptr;
        std::size_t firstNumber = 0;
        glm::ivec2 firstCell{0};
    };

    void enterTileOf(const glm::ivec2& cell);

    BodySize m_body;
    double m_reach = m_body.climb() + 0.03;
    TileSource m_source;
    std::vector<Pillar> m_pillars;
    std::map<std::pair<int, int>, Known> m_tiles;
    Known m_last; ///< The next cell is nearly always in the same tile.
    std::size_t m_spotCount = 0;
};

} // namespace hitmark
