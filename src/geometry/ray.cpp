#include "geometry/ray.h"

namespace hitmark {

std::optional<double> Ray::hitPlane(const Vec3& point, const Vec3& normal) const {
    const double approach = glm::dot(direction, normal);
    if (std::abs(approach) <= 1e-9 * glm::length(normal)) {
        return std::nullopt;
    }
    const double distance = glm::dot(point - origin, normal) / approach;
    return distance >= 0 ? std::optional(distance) : std::nullopt;
}

std::optional<double> Ray::hitTriangle(const Vec3& a, const Vec3& b, const Vec3& c) const {
    const Vec3 normal = glm::cross(b - a, c - a);
    const std::optional<double> distance = hitPlane(a, normal);
    if (!distance) {
        return std::nullopt;
    }
    const Vec3 point = at(*distance);
    const auto inside = [&](const Vec3& from, const Vec3& to) {
        return glm::dot(glm::cross(to - from, point - from), normal) >= 0;
    };
    return inside(a, b) && inside(b, c) && inside(c, a) ? distance : std::nullopt;
}

std::optional<double> Ray::hitBox(const Bounds& box) const {
    double enter = 0;
    double leave = infinity;
    for (int axis = 0; axis < 3; ++axis) {
        const double step = direction[axis] == 0 ? 1e-300 : direction[axis];
        const double first = (box.min[axis] - origin[axis]) / step;
        const double second = (box.max[axis] - origin[axis]) / step;
        enter = std::max(enter, std::min(first, second));
        leave = std::min(leave, std::max(first, second));
    }
    return !box.empty() && enter <= leave ? std::optional(enter) : std::nullopt;
}

std::optional<double> Ray::closestAlong(const Vec3& point, const Vec3& axis) const {
    const Vec3 seen = across(axis, direction);
    const double squared = glm::dot(seen, seen);
    return squared > 1e-4 ? std::optional(glm::dot(origin - point, seen) / squared) : std::nullopt;
}

} // namespace hitmark
