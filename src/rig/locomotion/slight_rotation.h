/// A quicker `glm::angleAxis` for the small angles of a lean, or of a foot against its body.
#pragma once

#include "base/rotation.h"

namespace hitmark {

/// `axis` is a unit vector. Any angle will do.
inline Quat slightRotation(double angle, const Vec3& axis) {
    const double half = angle / 2;
    if (std::abs(half) > 0.125) {
        return glm::angleAxis(angle, axis);
    }
    // Taylor's series, whose next terms are below the rounding of a double here.
    const double square = half * half;
    const double sine =
        half * (1 + square * (-1.0 / 6 + square * (1.0 / 120 + square * (-1.0 / 5040 + square * (1.0 / 362880)))));
    const double cosine =
        1 + square * (-1.0 / 2 +
                      square * (1.0 / 24 + square * (-1.0 / 720 + square * (1.0 / 40320 - square * (1.0 / 3628800)))));
    return {cosine, axis * sine};
}

} // namespace hitmark
