/// The impulses of an impact between two rigid bodies, in closed form.
#pragma once

#include "geometry/collision.h"

namespace hitmark {

/// A rigid body at the instant of an impact. With no inverse mass, nothing can move it.
struct RigidState {
    Vec3 center{0};
    Vec3 velocity{0};
    Vec3 spin{0};
    double inverseMass = 0;
    Mat3 inverseInertia{0};

    /// Of solid volumes of one density, in the world.
    static RigidState of(std::span<const Volume> volumes, double mass);

    Vec3 velocityAt(const Vec3& point) const { return velocity + glm::cross(spin, point - center); }
    void applyImpulse(const Vec3& impulse, const Vec3& point) {
        velocity += impulse * inverseMass;
        spin += inverseInertia * glm::cross(point - center, impulse);
    }
};

/// The inertia that a point mass adds about the origin.
inline Mat3 inertiaOfPoint(const Vec3& offset, double mass) {
    return mass * (Mat3(glm::dot(offset, offset)) - glm::outerProduct(offset, offset));
}

/// The impulse that `struck` gains and `striker` loses. The contact's normal points from the striker.
Vec3 bounceImpulse(const RigidState& striker, const RigidState& struck, const Contact& contact, double bounce,
                   double friction);
/// The same, where the two stay together.
Vec3 stickImpulse(const RigidState& striker, const RigidState& struck, const Vec3& point);

} // namespace hitmark
