/// Small functions of numbers and vectors. Y is up, lengths are in metres, and angles are in radians.
#pragma once

#include <hitmark/base/vectors.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace hitmark {

inline constexpr double pi = std::numbers::pi;
inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double gravity = 9.81;
inline const Vec3 unitX{1, 0, 0};
inline const Vec3 unitY{0, 1, 0};
inline const Vec3 unitZ{0, 0, 1};

inline Vec3 horizontal(const Vec3& v) {
    return {v.x, 0, v.z};
}

/// `v` at unit length, or `fallback` where it is too short to have a direction.
inline Vec3 unitOr(const Vec3& v, const Vec3& fallback) {
    const double length = glm::length(v);
    return length > 1e-12 ? v / length : fallback;
}

/// The part of `v` at right angles to the unit vector `axis`.
inline Vec3 across(const Vec3& v, const Vec3& axis) {
    return v - axis * glm::dot(v, axis);
}

/// A level unit vector at right angles to `v`.
inline Vec3 sideways(const Vec3& v) {
    return unitOr(glm::cross(unitY, v), unitX);
}

/// The one of the six directions along the axes that is closest to `v`.
inline Vec3 nearestAxis(const Vec3& v) {
    const Vec3 size = glm::abs(v);
    Vec3 axis = unitZ;
    if (size.x > size.y && size.x > size.z) {
        axis = unitX;
    } else if (size.y > size.z) {
        axis = unitY;
    }
    return glm::dot(v, axis) < 0 ? -axis : axis;
}

inline double angleBetween(const Vec3& a, const Vec3& b) {
    return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

/// The angle about +Y from +Z.
inline double yawOf(const Vec3& direction) {
    return std::atan2(direction.x, direction.z);
}

/// Above the level, in radians.
inline double elevationOf(const Vec3& direction) {
    return std::atan2(direction.y, std::hypot(direction.x, direction.z));
}

/// The same angle, between -pi and pi.
inline double wrapAngle(double angle) {
    return std::remainder(angle, 2 * pi);
}

inline double fraction(double x) {
    return x - std::floor(x);
}

inline double saturate(double x) {
    return std::clamp(x, 0.0, 1.0);
}

/// Rises from 0 to 1 as `u` does, with no slope at either end.
inline double easeInOut(double u) {
    u = saturate(u);
    return u * u * (3 - 2 * u);
}

/// The cubic from `p0` to `p1` whose slopes, per unit of `u`, are `m0` and `m1`.
template <class T>
T hermite(const T& p0, const T& m0, const T& p1, const T& m1, double u) {
    const double v = 1 - u;
    return p0 + (p1 - p0) * (u * u * (3 - 2 * u)) + m0 * (u * v * v) - m1 * (u * u * v);
}

/// Five-point Gauss-Legendre quadrature.
template <class Function>
double integrate(const Function& f, double from, double to) {
    const double middle = (from + to) / 2;
    const double half = (to - from) / 2;
    const auto pair = [&](double node) { return f(middle - half * node) + f(middle + half * node); };
    return half * (0.5688888888888889 * f(middle) + 0.4786286704993665 * pair(0.5384693101056831) +
                   0.2369268850561891 * pair(0.9061798459386640));
}

} // namespace hitmark
