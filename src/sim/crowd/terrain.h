/// The set as agents see it: where they have room, whether they can go straight, and the way round if they cannot.
#pragma once

#include "set/walk_map.h"

#include <span>

namespace hitmark {

/// For one thread at a time. Each point is where an agent's feet are.
class Terrain {
public:
    struct Room {
        double distance = 0; ///< To the nearest wall or drop. Below 0 where nobody can stand.
        Vec2 outward{0};     ///< A unit vector, or zero in the open.
    };

    Terrain(Ground ground, double bodyHeight);
    Terrain(const Terrain&) = delete;
    Terrain& operator=(const Terrain&) = delete;

    const Ground& ground() const { return m_ground; }
    WalkMap& map() { return m_map; }
    /// How near to a wall an agent's middle may come.
    double shoulder() const { return 0.85 * m_map.body().radius(); }

    bool canStandAt(const Vec3& point) { return m_map.spotIn(m_map.cellOf(point), point.y).has_value(); }
    Room roomAt(const Vec3& point);
    /// How much of the straight way to `to`, in metres, is left where it is barred; 0 if it is clear.
    double barredShortOf(const Vec3& from, const Vec2& to);

private:
    Ground m_ground;
    std::map<std::pair<int, int>, WalkTile> m_tiles;
    WalkMap m_map;
};

/// The shortest ways to the nearest of some goals, from everywhere at once. It has a node in every second cell.
class FlowField {
public:
    struct Lead {
        Vec2 direction{0};
        double distance = 0; ///< Still to go.
    };

    FlowField() = default;
    /// It spreads until it is some way past all the `seekers`.
    FlowField(Terrain& terrain, std::span<const Vec3> goals, std::span<const Vec3> seekers);

    /// Nothing where it has not reached.
    std::optional<Lead> leadAt(Terrain& terrain, const Vec3& point) const;

private:
    struct Node {
        WalkMap::Spot spot;
        double cost = infinity;
        std::size_t next = 0; ///< Toward the goal. A goal's is itself.
    };

    std::size_t nodeFor(const WalkMap::Spot& spot);

    std::vector<Node> m_nodes;
    std::vector<std::uint32_t> m_nodeOfSpot; ///< One more than the index, or 0.
};

} // namespace hitmark
