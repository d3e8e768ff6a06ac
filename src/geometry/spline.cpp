#include "geometry/spline.h"

#include "base/contract.h"

namespace hitmark {

Spline Spline::through(const std::vector<Vec3>& stops) {
    HITMARK_ASSERT(!stops.empty());
    const auto directionAtStop = [&](std::size_t i) {
        const Vec3 in = i > 0 ? unitOr(stops[i] - stops[i - 1], Vec3(0)) : Vec3(0);
        const Vec3 out = i + 1 < stops.size() ? unitOr(stops[i + 1] - stops[i], Vec3(0)) : Vec3(0);
        return unitOr(in + out, Vec3(0));
    };
    Spline spline{{stops.front()}};
    for (std::size_t i = 0; i + 1 < stops.size(); ++i) {
        const double reach = glm::distance(stops[i], stops[i + 1]) / 3;
        spline.points.insert(spline.points.end(), {stops[i] + directionAtStop(i) * reach,
                                                   stops[i + 1] - directionAtStop(i + 1) * reach, stops[i + 1]});
    }
    return spline;
}

Vec3 Spline::at(std::size_t span, double u) const {
    const Vec3* p = &points[3 * span];
    const double v = 1 - u;
    return p[0] * (v * v * v) + p[1] * (3 * v * v * u) + p[2] * (3 * v * u * u) + p[3] * (u * u * u);
}

Vec3 Spline::directionAt(std::size_t span, double u) const {
    const Vec3* p = &points[3 * span];
    const auto slope = [&](double t) {
        return (p[1] - p[0]) * ((1 - t) * (1 - t)) + (p[2] - p[1]) * (2 * t * (1 - t)) + (p[3] - p[2]) * (t * t);
    };
    return unitOr(slope(u), unitOr(slope(glm::mix(u, 0.5, 1e-3)), unitY));
}

Spline Spline::split(std::size_t span, double u) const {
    HITMARK_ASSERT(span < spans());
    const Vec3* p = &points[3 * span];
    const Vec3 first = glm::mix(p[0], p[1], u);
    const Vec3 middle = glm::mix(p[1], p[2], u);
    const Vec3 last = glm::mix(p[2], p[3], u);
    Spline result = *this;
    const auto handles = result.points.begin() + static_cast<std::ptrdiff_t>(3 * span + 1);
    result.points.insert(result.points.erase(handles, handles + 2),
                         {first, glm::mix(first, middle, u), at(span, u), glm::mix(middle, last, u), last});
    return result;
}

Spline Spline::withoutAnchor(std::size_t anchor) const {
    HITMARK_ASSERT(spans() >= 2 && anchor <= spans());
    // Three points go: the anchor and its two handles, or at an end the handles of the one span.
    const std::size_t first = std::clamp<std::size_t>(3 * anchor, 1, points.size() - 2) - 1;
    Spline result = *this;
    const auto from = result.points.begin() + static_cast<std::ptrdiff_t>(first);
    result.points.erase(from, from + 3);
    return result;
}

Spline Spline::joinedUp() const {
    Spline result = *this;
    result.points.insert(result.points.end(), {glm::mix(points.back(), points.front(), 1 / 3.0),
                                               glm::mix(points.back(), points.front(), 2 / 3.0), points.front()});
    return result;
}

} // namespace hitmark
