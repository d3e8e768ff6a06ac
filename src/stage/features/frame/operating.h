/// Aims a framed camera as an operator would: it lets the subject drift a little, starts and stops gently, and never
/// whips.
#pragma once

#include "stage/features/frame/shoot.h"

namespace hitmark {

/// In radians a second, besides what an orbit asks for. The curve through the samples is a little faster in places, and
/// stays under 60°.
inline constexpr double fastestAim = 52 * pi / 180;

/// The yaw and the pitch for each sample, of a camera that is at `positions`. The yaw is continuous.
std::vector<Vec2> operate(const Shoot& shoot, const std::vector<Vec3>& positions);

inline Quat rotationOfAim(const Vec2& aim) {
    return yawRotation(aim.x) * glm::angleAxis(aim.y, unitX);
}

} // namespace hitmark
