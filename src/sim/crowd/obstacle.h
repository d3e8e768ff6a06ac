/// Obstacles as agents see them, and the way round one.
#pragma once

#include "geometry/volume.h"
#include "set/ground.h"
#include <optional>
#include <vector>

namespace hitmark {

/// As seen from above: x and z.
inline Vec2 toPlan(const Vec3& point) {
    return {point.x, point.z};
}

/// What agents walk round, seen from above: a rectangle with rounded corners.
struct Obstacle {
    Vec2 center{0};
    Vec2 axis{1, 0};
    Vec2 half{0};
    double rounding = 0;
    Vec2 velocity{0};
    double bottom = 0;
    double top = 0;
    bool isSoft = false;                ///< Like a fallen soldier, whom one can step over at need.
    std::array<bool, 4> cornerIsShut{}; ///< By another obstacle; see `shutCorners`.

    /// The outline of a volume from above.
    static Obstacle under(const Volume& volume, const Vec3& velocity);

    /// Half the size of the area that it covers now or is about to.
    Vec2 reach() const;

    struct Clearance {
        double gap = 0;
        Vec2 outward{0};
    };
    Clearance clearanceOf(const Vec2& point) const;

    struct Detour {
        double distance = 0; ///< To where the straight way is barred.
        Vec2 direction{0};
        bool escapes = false; ///< From its path, as it is coming.
    };
    /// Which way to go for `goal`, if this is in the way. A goal inside it moves on along `drift`, or else to its edge.
    /// It takes the shorter way round, unless `side` says which.
    std::optional<Detour> detour(const Vec2& from, const Vec2& goal, const Vec2& drift, double radius,
                                 const Vec2& side) const;

    Vec2 toLocal(const Vec2& vector) const { return {glm::dot(vector, axis), axis.x * vector.y - axis.y * vector.x}; }
    Vec2 toWorld(const Vec2& vector) const { return axis * vector.x + Vec2(-axis.y, axis.x) * vector.y; }
};

/// Marks the corners that an agent of `radius` cannot pass, so that a wall of several boxes is walked round as one.
void shutCorners(std::vector<Obstacle>& obstacles, double radius, const Ground& ground);

} // namespace hitmark
