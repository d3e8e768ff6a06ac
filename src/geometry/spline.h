/// The curves that surfaces are made from, and that tentacles follow.
#pragma once

#include "base/math.h"

#include <vector>

namespace hitmark {

/// Cubic Bézier spans that share their ends: 3k + 1 points, with k at least 1.
struct Spline {
    std::vector<Vec3> points;
    bool closed = false;

    /// Smoothly through the points. A single point gives no span.
    static Spline through(const std::vector<Vec3>& stops);

    std::size_t spans() const { return points.size() / 3; }
    Vec3 at(std::size_t span, double u) const;
    /// A unit vector, also where a handle lies on its anchor.
    Vec3 directionAt(std::size_t span, double u) const;

    /// The same shape with one more anchor.
    Spline split(std::size_t span, double u) const;
    /// Without an anchor and its handles. Needs two spans.
    Spline withoutAnchor(std::size_t anchor) const;
    /// With a straight span back to its start.
    Spline joinedUp() const;
};

} // namespace hitmark
