/// Collision shapes, and fitting them round points.
#pragma once

#include "base/rotation.h"
#include "base/transform.h"
#include "geometry/bounds.h"
#include <span>

namespace hitmark {

/// A sphere or a box: the shapes that collide.
struct Volume {
    enum class Type { Sphere, Box };

    Type type = Type::Box;
    Vec3 center{0};
    Vec3 half{0}; ///< Half a box's extents; a sphere's radius, three times.
    Quat rotation{1, 0, 0, 0};

    static Volume sphere(const Vec3& center, double radius) { return {Type::Sphere, center, Vec3(radius)}; }
    static Volume box(const Vec3& center, const Vec3& size, const Quat& rotation = noRotation) {
        return {Type::Box, center, size / 2.0, rotation};
    }

    bool isSphere() const { return type == Type::Sphere; }
    double boundingRadius() const { return isSphere() ? half.x : glm::length(half); }
    double cubicMetres() const { return (isSphere() ? 4 * pi / 3 : 8) * half.x * half.y * half.z; }
    /// How far it reaches from its centre along a unit vector.
    double reachAlong(const Vec3& direction) const;
    Bounds bounds() const;
    /// In the order of `Bounds::corners`.
    std::array<Vec3, 8> corners() const;
    Volume movedBy(const Vec3& offset) const { return {type, center + offset, half, rotation}; }
    Volume grownBy(double margin) const { return {type, center, half + margin, rotation}; }
    /// Under uneven scale a sphere takes the largest, and a turned box stays a box.
    Volume placedBy(const Transform& transform) const;
};

/// A sphere and a box, each round the same points.
struct VolumeFit {
    Volume sphere;
    Volume box;

    /// Needs a point. The box is aligned with the axes or with `along`, whichever makes it smaller.
    static VolumeFit of(std::span<const Vec3> points, const Vec3& along = Vec3(0));
    /// The one that leaves less empty space.
    const Volume& tighter() const { return sphere.cubicMetres() < box.cubicMetres() ? sphere : box; }
};

} // namespace hitmark
