#include "geometry/volume.h"

#include "base/contract.h"
#include <algorithm>

namespace hitmark {
namespace {

Volume boxAround(std::span<const Vec3> points, const Quat& rotation) {
    Bounds bounds;
    for (const Vec3& point : points) {
        bounds.add(glm::conjugate(rotation) * point);
    }
    return Volume::box(rotation * bounds.center(), bounds.size(), rotation);
}

Vec3 farthestFrom(std::span<const Vec3> points, const Vec3& center) {
    return std::ranges::max(points, {}, [&](const Vec3& point) { return glm::dot(point - center, point - center); });
}

/// Ever shorter steps toward the farthest point close in on the smallest sphere (Badoiu and Clarkson).
Volume sphereAround(std::span<const Vec3> points, Vec3 center) {
    Volume best = Volume::sphere(center, infinity);
    for (int step = 0; step < 32; ++step) {
        const Vec3 farthest = farthestFrom(points, center);
        if (const double radius = glm::distance(farthest, center); radius < best.half.x) {
            best = Volume::sphere(center, radius);
        }
        center += (farthest - center) / (step + 8.0);
    }
    return best;
}

} // namespace

double Volume::reachAlong(const Vec3& direction) const {
    return isSphere() ? half.x : glm::dot(glm::abs(glm::conjugate(rotation) * direction), half);
}

Bounds Volume::bounds() const {
    const Vec3 reach(reachAlong(unitX), reachAlong(unitY), reachAlong(unitZ));
    return {center - reach, center + reach};
}

std::array<Vec3, 8> Volume::corners() const {
    std::array<Vec3, 8> all = Bounds{-half, half}.corners();
    for (Vec3& corner : all) {
        corner = center + rotation * corner;
    }
    return all;
}

Volume Volume::placedBy(const Transform& transform) const {
    const Vec3 scale = glm::abs(transform.scale);
    if (isSphere()) {
        return sphere(transform.apply(center), half.x * std::max({scale.x, scale.y, scale.z}));
    }
    const auto stretch = [&](const Vec3& axis) { return glm::length(scale * (rotation * axis)); };
    return {type, transform.apply(center), half * Vec3(stretch(unitX), stretch(unitY), stretch(unitZ)),
            transform.rotation * rotation};
}

VolumeFit VolumeFit::of(std::span<const Vec3> points, const Vec3& along) {
    HITMARK_ASSERT(!points.empty());
    const Volume aligned = boxAround(points, noRotation);
    const Volume turned = along == Vec3(0) ? aligned : boxAround(points, rotationBetween(nearestAxis(along), along));
    return {sphereAround(points, aligned.center), turned.cubicMetres() < aligned.cubicMetres() ? turned : aligned};
}

} // namespace hitmark
