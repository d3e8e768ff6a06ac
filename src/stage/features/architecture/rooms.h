/// The insides of closed walls, which a picture lights as indoors.
#pragma once

#include "builtin/architecture.h"
#include "stage/evaluate.h"

namespace hitmark {

/// Of one room, in the world.
struct Interior {
    struct Window {
        Vec3 middle{0};
        Vec3 inward{0};
        double area = 0;
    };

    std::size_t wall = 0;      ///< Its actor.
    std::vector<Vec3> corners; ///< At its foot, anticlockwise from above.
    Bounds bounds;
    std::vector<Window> windows;
    bool needsFloor = false;   ///< It stands on the bare ground plane.
    bool needsCeiling = false; ///< Nothing of the set goes up through its top, as stairs or an upper floor would.

    bool contains(const Vec3& point) const;
    /// Of its floor, ceiling and walls together.
    double surfaceArea() const;
};

/// Whether it is closed, level and of a room's size, rather than a fence or a city's wall.
bool makesRoom(const WallShape& wall);

/// Over a head, for a camera to look down from.
inline constexpr double spaceOverHead = 0.6;

/// The `height`, in whole decimetres, at which the room's wall has its top at `level` or just above.
double wallHeightUpTo(const Stage& stage, const Interior& room, double level);

/// Those of the walls that stand upright, in file order.
std::vector<Interior> roomsOf(const Stage& stage, const Frame& frame);

} // namespace hitmark
