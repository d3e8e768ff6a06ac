/// The box round a set of points, for framing and for quick rejection.
#pragma once

#include "base/transform.h"

#include <array>

namespace hitmark {

/// An axis-aligned box; empty until a point is added.
struct Bounds {
    Vec3 min{infinity};
    Vec3 max{-infinity};

    bool empty() const { return min.x > max.x; }
    Vec3 center() const { return empty() ? Vec3(0) : (min + max) / 2.0; }
    Vec3 size() const { return empty() ? Vec3(0) : max - min; }
    double radius() const { return glm::length(size()) / 2; }

    bool meets(const Bounds& other) const {
        return glm::all(glm::lessThanEqual(min, other.max)) && glm::all(glm::lessThanEqual(other.min, max));
    }
    Bounds grownBy(double margin) const { return {min - margin, max + margin}; }

    void add(const Vec3& point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }

    void add(const Bounds& other, const Mat4& placement = Mat4(1)) {
        if (!other.empty()) {
            for (const Vec3& corner : other.corners()) {
                add(transformPoint(placement, corner));
            }
        }
    }

    /// Bits 0, 1 and 2 of the index choose the far side in x, y and z.
    std::array<Vec3, 8> corners() const {
        std::array<Vec3, 8> all{};
        for (std::size_t i = 0; i < all.size(); ++i) {
            all[i] = glm::mix(min, max, glm::bvec3(i & 1U, i & 2U, i & 4U));
        }
        return all;
    }

    bool operator==(const Bounds&) const = default;
};

} // namespace hitmark
