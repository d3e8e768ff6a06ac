/// Where a body can stand in one square of the set, and how much room it has there. Recast finds that, in voxels.
#pragma once

#include "set/ground.h"

namespace hitmark {

/// What a route must leave room for.
struct BodySize {
    double height = 1.75;
    int cellsInRadius = 5;

    double radius() const { return std::max(0.25, height / 7); }
    double cellSize() const { return radius() / cellsInRadius; }
    /// The highest step that it takes. A slope looks like steps of two cells' length.
    double climb() const { return std::max({0.3, height / 6, 1.7 * cellSize()}); }
    auto operator<=>(const BodySize&) const = default;
};

struct WalkTile {
    static constexpr int cellsAcross = 48;
    /// The set is seen this far beyond the tile, so clearances are right up to that many cells.
    static constexpr int border = 10;

    /// A place to stand. A cell has one for each storey.
    struct Stand {
        float height = 0;
        float clearance = 0; ///< To the nearest wall or drop.
    };

    std::vector<std::uint32_t> firstStand; ///< For each cell, row by row, and one more.
    std::vector<Stand> stands;

    /// What of the world matters to the tile at `index`.
    static Bounds reachOf(const glm::ivec2& index, const BodySize& body);
    static WalkTile of(const glm::ivec2& index, const BodySize& body, const Ground& ground);
};

} // namespace hitmark
