/// The 30 degree rule: two shots of one subject must differ in angle or in size, or the cut looks like a fault.
#pragma once

#include "base/numbers.h"
#include "stage/stage.h"

namespace hitmark {

struct Viewpoint {
    Vec3 position{0};
    double halfHeight = 1; ///< The tangent of half its field of view, from top to bottom.
};

/// From 0 for a cut that reads as one, to 1 for a jump.
inline double jumpOf(const Vec3& subject, const Viewpoint& one, const Viewpoint& other) {
    const auto spanOf = [&](const Viewpoint& view) {
        return view.halfHeight * std::max(glm::distance(view.position, subject), 1e-6);
    };
    const double degrees = glm::degrees(angleBetween(one.position - subject, other.position - subject));
    const double growth = std::exp(std::abs(std::log(spanOf(one) / spanOf(other))));
    return saturate((32 - degrees) / 14) * saturate((1.55 - growth) / 0.3);
}

} // namespace hitmark
