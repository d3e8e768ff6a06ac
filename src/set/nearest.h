/// The point of a triangle that is nearest to another point.
#pragma once

#include "set/solid.h"

namespace hitmark {

Vec3 nearestOn(const Triangle& triangle, const Vec3& point);

} // namespace hitmark
