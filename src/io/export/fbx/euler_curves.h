/// A run of rotations as Euler angles that can be joined by straight lines.
#pragma once

#include "base/rotation.h"

#include <span>
#include <vector>

namespace hitmark {

struct EulerCurves {
    /// The axis that is turned about first, and the others follow in turn: 0 is XYZ, 1 is YZX and 2 is ZXY.
    int firstAxis = 0;
    /// About X, Y and Z. Each is the nearest of its equivalents to the one before.
    std::vector<Vec3> degrees;
};

/// The order is XYZ unless that comes near gimbal lock, and then whichever stays farthest from it.
EulerCurves eulerCurvesOf(std::span<const Quat> rotations);
/// The angles in that order that are nearest to `near`.
Vec3 eulerDegreesOf(const Quat& rotation, int firstAxis, const Vec3& near);

} // namespace hitmark
