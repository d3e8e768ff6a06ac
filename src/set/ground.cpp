#include "set/ground.h"

namespace hitmark {

std::optional<double> Ground::hitBy(const Ray& ray) const {
    return ray.hitPlane(unitY * m_level, unitY);
}

double Ground::timeToLand(const Vec3& from, const Vec3& velocity) const {
    // What has sunk too far to come up again is taken to land at the top of its arc.
    const double landingSpeed = std::sqrt(std::max(0.0, velocity.y * velocity.y + 2 * gravity * clearanceOf(from)));
    return std::max(0.0, velocity.y + landingSpeed) / gravity;
}

} // namespace hitmark
