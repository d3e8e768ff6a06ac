#include "io/export/fbx/euler_curves.h"

#include <algorithm>
#include <array>

namespace hitmark {

namespace {

/// With the axes renamed so that `first` is X, which keeps them right-handed.
Vec3 cycledTo(const Vec3& vector, int first) {
    return {vector[first % 3], vector[(first + 1) % 3], vector[(first + 2) % 3]};
}

Quat cycledTo(const Quat& rotation, int first) {
    return {rotation.w, cycledTo(Vec3(rotation.x, rotation.y, rotation.z), first)};
}

/// The greatest sine of the middle angle, which is 1 in gimbal lock.
double nearnessToLock(std::span<const Quat> rotations, int firstAxis) {
    double nearest = 0;
    for (const Quat& rotation : rotations) {
        nearest = std::max(nearest, std::abs((cycledTo(rotation, firstAxis) * unitX).z));
    }
    return nearest;
}

} // namespace

Vec3 eulerDegreesOf(const Quat& rotation, int firstAxis, const Vec3& near) {
    return cycledTo(toEulerDegrees(cycledTo(rotation, firstAxis), cycledTo(near, firstAxis)), 3 - firstAxis);
}

EulerCurves eulerCurvesOf(std::span<const Quat> rotations) {
    constexpr double safeNearness = 0.94; // 70°.
    EulerCurves curves;
    // One rotation has nothing to be joined to.
    if (const double usual = nearnessToLock(rotations, 0); rotations.size() > 1 && usual > safeNearness) {
        const std::array nearness{usual, nearnessToLock(rotations, 1), nearnessToLock(rotations, 2)};
        curves.firstAxis = static_cast<int>(std::ranges::min_element(nearness) - nearness.begin());
    }
    curves.degrees.reserve(rotations.size());
    Vec3 last(0);
    for (const Quat& rotation : rotations) {
        last = eulerDegreesOf(rotation, curves.firstAxis, last);
        curves.degrees.push_back(last);
    }
    return curves;
}

} // namespace hitmark
