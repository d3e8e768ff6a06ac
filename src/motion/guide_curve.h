/// Where the natural solver's legs go. `speed_profile.h` says how fast, and `leg_arcs.h` joins the two.
#pragma once

#include "base/math.h"

#include <array>

namespace hitmark {

/// The shape of one leg, measured by distance along it.
class GuideCurve {
public:
    struct Point {
        Vec3 position;
        Vec3 direction;
    };

    /// The directions are unit vectors, or zero where the leg may start or end in any direction.
    GuideCurve(const Vec3& from, Vec3 fromDirection, const Vec3& to, Vec3 toDirection);

    double length() const { return m_distances.back(); }
    Point at(double distance) const;

private:
    static constexpr std::size_t intervals = 16;

    Vec3 position(double u) const;
    Vec3 derivative(double u) const;
    double lengthBetween(double from, double to) const;

    std::array<Vec3, 6> m_coefficients{}; ///< Of 1, u, ..., u⁵.
    std::array<double, intervals + 1> m_distances{};
};

} // namespace hitmark
