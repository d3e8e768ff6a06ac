#include "set/walk_tile.h"

#include <Recast.h>

#include <numeric>

namespace hitmark {

namespace {

constexpr int voxelsAcross = WalkTile::cellsAcross + 2 * WalkTile::border;
/// Of the normal of a slope of 50°.
constexpr double steepestWalked = 0.64;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

void requireMemory(bool succeeded) {
    if (!succeeded) {
        throw std::bad_alloc();
    }
}

/// Recast counts in single precision, so it is given places from the tile's own corner.
class TileBuilder {
public:
    TileBuilder(const Bounds& reach, const BodySize& body, const Ground& ground)
        : m_reach(reach), m_body(body), m_ground(ground) {
        Bounds heights = ground.bounds();
        heights.add(Vec3(ground.level()));
        m_origin = {reach.min.x, heights.min.y - 0.1, reach.min.z};
        m_layer = std::max(0.08 * body.radius(), (heights.size().y + 1) / (RC_SPAN_MAX_HEIGHT - 10));
        // A floor that is laid on the plane has a great many voxels, and changes nothing.
        m_ignoredBelow = heights.min.y > ground.level() - body.climb() / 2 ? ground.level() + 1e-4 : -infinity;
        m_climb = static_cast<int>(std::ceil(body.climb() / m_layer));
    }

    WalkTile build() {
        const glm::vec3 low(0);
        const glm::vec3 high(m_reach.size().x, m_layer * RC_SPAN_MAX_HEIGHT, m_reach.size().z);
        requireMemory(m_voxels && m_open &&
                      rcCreateHeightfield(&m_context, *m_voxels, voxelsAcross, voxelsAcross, &low.x, &high.x,
                                          static_cast<float>(m_body.cellSize()), static_cast<float>(m_layer)));
        for (const SetPiece& piece : m_ground.pieces()) {
            piece.visitWithin(m_reach, [&](const Triangle& triangle) { addTriangle(triangle); });
        }
        addPlane();
        const int headroom = static_cast<int>(m_body.height / m_layer);
        rcFilterLowHangingWalkableObstacles(&m_context, m_climb, *m_voxels);
        rcFilterLedgeSpans(&m_context, headroom, m_climb, *m_voxels);
        rcFilterWalkableLowHeightSpans(&m_context, headroom, *m_voxels);
        requireMemory(rcBuildCompactHeightfield(&m_context, headroom, m_climb, *m_voxels, *m_open) &&
                      rcBuildDistanceField(&m_context, *m_open));
        return innerCells();
    }

private:
    void addTriangle(const Triangle& triangle) {
        if (std::max({triangle[0].y, triangle[1].y, triangle[2].y}) < m_ignoredBelow) {
            return;
        }
        const glm::vec3 a = triangle[0] - m_origin;
        const glm::vec3 b = triangle[1] - m_origin;
        const glm::vec3 c = triangle[2] - m_origin;
        // Either way round, since imported faces may be.
        const bool isWalked =
            std::abs(unitOr(glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]), Vec3(0)).y) >
            steepestWalked;
        rcRasterizeTriangle(&m_context, &a.x, &b.x, &c.x, isWalked ? RC_WALKABLE_AREA : RC_NULL_AREA, *m_voxels, 1);
    }

    void addPlane() {
        const auto top = static_cast<unsigned short>(std::ceil((m_ground.level() - m_origin.y) / m_layer));
        for (int cell = 0; cell < voxelsAcross * voxelsAcross; ++cell) {
            const rcSpan* lowest = m_voxels->spans[cell];
            if (!lowest || lowest->smax + 1 >= top) {
                rcAddSpan(&m_context, *m_voxels, cell % voxelsAcross, cell / voxelsAcross, top - 1, top,
                          RC_WALKABLE_AREA, 1);
            }
        }
    }

    WalkTile innerCells() const {
        WalkTile tile{.firstStand = {0}};
        for (int z = 0; z < WalkTile::cellsAcross; ++z) {
            for (int x = 0; x < WalkTile::cellsAcross; ++x) {
                const rcCompactCell& cell = m_open->cells[(z + WalkTile::border) * voxelsAcross + x + WalkTile::border];
                for (unsigned span = cell.index; span < unsigned{cell.index} + cell.count; ++span) {
                    // Recast's distances are in half cells, from the middle of the outermost.
                    const double cells = std::min((m_open->dist[span] + 1) / 2.0, WalkTile::border - 1.0);
                    tile.stands.push_back({static_cast<float>(m_origin.y + m_layer * m_open->spans[span].y),
                                           static_cast<float>(cells * m_body.cellSize())});
                }
                tile.firstStand.push_back(static_cast<std::uint32_t>(tile.stands.size()));
            }
        }
        return tile;
    }

    Bounds m_reach;
    BodySize m_body;
    const Ground& m_ground;
    Vec3 m_origin{0};
    double m_layer = 0; ///< The height of a voxel.
    double m_ignoredBelow = -infinity;
    int m_climb = 0;
    rcContext m_context{false};
    Owned<rcHeightfield> m_voxels{rcAllocHeightfield(), rcFreeHeightField};
    Owned<rcCompactHeightfield> m_open{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
};

} // namespace

Bounds WalkTile::reachOf(const glm::ivec2& index, const BodySize& body) {
    const Vec2 low = Vec2(index * cellsAcross - border) * body.cellSize();
    const Vec2 high = low + voxelsAcross * body.cellSize();
    return {{low.x, -infinity, low.y}, {high.x, infinity, high.y}};
}

WalkTile WalkTile::of(const glm::ivec2& index, const BodySize& body, const Ground& ground) {
    if (ground.hasSet()) {
        return TileBuilder(reachOf(index, body), body, ground).build();
    }
    constexpr std::size_t cells = std::size_t{cellsAcross} * cellsAcross;
    WalkTile open{std::vector<std::uint32_t>(cells + 1),
                  std::vector<Stand>(
                      cells, {static_cast<float>(ground.level()), static_cast<float>((border - 1) * body.cellSize())})};
    std::iota(open.firstStand.begin(), open.firstStand.end(), 0);
    return open;
}

} // namespace hitmark
