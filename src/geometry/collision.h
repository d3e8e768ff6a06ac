/// Whether, and when, spheres and boxes meet.
#pragma once

#include "geometry/volume.h"
#include <optional>
#include <vector>

namespace hitmark {

/// Touching counts as intersecting.
struct Contact {
    double time = 0;
    Vec3 point{0};
    Vec3 normal{0, 1, 0}; ///< From the first volume toward the second.
    double depth = 0;     ///< How far they overlap along the normal.
};

/// Nothing if they are apart.
std::optional<Contact> intersect(const Volume& first, const Volume& second);

/// The first contact from time 0 to `duration`, of volumes that move without turning.
std::optional<Contact> sweep(const Volume& first, const Vec3& firstVelocity, const Volume& second,
                             const Vec3& secondVelocity, double duration);

/// The broad phase: each pair of boxes that intersect, lower index first, in order. Empty boxes meet nothing,
/// two that are both `idle` are not paired, and it gives up soon after `most`.
std::vector<std::pair<std::size_t, std::size_t>>
overlappingPairs(std::span<const Bounds> boxes, const std::vector<bool>& idle = {},
                 std::size_t most = std::numeric_limits<std::size_t>::max());

/// The part of `from` + u·`step`, for u from 0 to 1, that lies in the box of `half` about the origin.
template <class Vector>
std::optional<std::pair<double, double>> clipToBox(const Vector& from, const Vector& step, const Vector& half) {
    std::pair<double, double> inside{0, 1};
    for (int axis = 0; axis < Vector::length(); ++axis) {
        if (step[axis] != 0) {
            const double side = std::copysign(half[axis], step[axis]);
            inside = {std::max(inside.first, (-side - from[axis]) / step[axis]),
                      std::min(inside.second, (side - from[axis]) / step[axis])};
        } else if (std::abs(from[axis]) > half[axis]) {
            return std::nullopt;
        }
    }
    return inside.first <= inside.second ? std::optional(inside) : std::nullopt;
}

} // namespace hitmark
