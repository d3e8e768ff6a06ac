#include "geometry/surface.h"

#include <numeric>

namespace hitmark {

std::vector<std::array<std::size_t, 3>> triangulate(const std::vector<Vec2>& polygon) {
    const auto turn = [](const Vec2& a, const Vec2& b, const Vec2& c) {
        return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    };
    double area = 0;
    for (std::size_t i = 1; i + 1 < polygon.size(); ++i) {
        area += turn(polygon[0], polygon[i], polygon[i + 1]);
    }
    const double tiny = 1e-12 * area * area;
    std::vector<std::size_t> left(polygon.size());
    std::iota(left.begin(), left.end(), 0);
    std::vector<std::array<std::size_t, 3>> triangles;
    for (std::size_t i = 0, misses = 0; left.size() >= 3; i = (i + 1) % left.size()) {
        const std::array ear{left[(i + left.size() - 1) % left.size()], left[i], left[(i + 1) % left.size()]};
        const auto isInside = [&](std::size_t other) {
            const auto within = [&](std::size_t k) {
                return turn(polygon[ear[k]], polygon[ear[(k + 1) % 3]], polygon[other]) * area >= -tiny;
            };
            return std::ranges::count(ear, other) == 0 && within(0) && within(1) && within(2);
        };
        const bool isEar = turn(polygon[ear[0]], polygon[ear[1]], polygon[ear[2]]) * area > tiny &&
                           std::ranges::none_of(left, isInside);
        // An outline that crosses itself has no ear left at some point; it is closed anyway.
        if (isEar || ++misses > left.size()) {
            triangles.push_back(ear);
            left.erase(left.begin() + static_cast<std::ptrdiff_t>(i));
            misses = 0;
        }
    }
    return triangles;
}

} // namespace hitmark
