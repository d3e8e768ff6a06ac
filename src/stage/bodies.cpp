#include "stage/bodies.h"

namespace hitmark {

Transform Flight::frameAt(double time) const {
    const Vec3 now = velocityAt(time);
    // Its up is the normal of the arc's own plane turned a quarter, so that it does not roll over at the top.
    const Vec3 up = glm::cross(now, sideways(velocity));
    return {from + (velocity + now) * ((time - launch) / 2),
            fliesPointFirst() ? facing(unitOr(now, -unitY), unitOr(up, unitZ)) : noRotation};
}

double Flight::landing() const {
    return launch +
           std::max(0.0, velocity.y + std::sqrt(std::max(0.0, velocity.y * velocity.y + 2 * gravity * from.y))) /
               gravity;
}

} // namespace hitmark
