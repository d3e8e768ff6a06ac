#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

/// Metres, seconds and radians. Right-handed with +Y up; the ground is y = 0, and an actor faces its +Z.
namespace hitmark {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Vec4 = glm::dvec4;
using Quat = glm::dquat;
using Mat3 = glm::dmat3;
using Mat4 = glm::dmat4;

} // namespace hitmark
