/// Rays, for picking and for dragging in a picture.
#pragma once

#include "geometry/bounds.h"

#include <optional>

namespace hitmark {

/// The `hit` functions give the distance along the ray, and ignore what is behind its origin.
struct Ray {
    Vec3 origin{0};
    Vec3 direction{0, 0, -1}; ///< A unit vector.

    Vec3 at(double distance) const { return origin + direction * distance; }

    std::optional<double> hitPlane(const Vec3& point, const Vec3& normal) const;
    std::optional<double> hitTriangle(const Vec3& a, const Vec3& b, const Vec3& c) const;
    std::optional<double> hitBox(const Bounds& box) const;
    /// How far along the line through `point` the ray passes closest to it; nothing if they are near parallel.
    std::optional<double> closestAlong(const Vec3& point, const Vec3& axis) const;
};

} // namespace hitmark
