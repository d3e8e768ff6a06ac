#include "sim/physics/impact.h"

namespace hitmark {

namespace {

/// From an impulse at `point` to the change in that point's velocity.
Mat3 complianceAt(const RigidState& state, const Vec3& point) {
    Mat3 compliance(state.inverseMass);
    for (int axis = 0; axis < 3; ++axis) {
        compliance[axis] +=
            glm::cross(state.inverseInertia * glm::cross(point - state.center, Mat3(1)[axis]), point - state.center);
    }
    return compliance;
}

} // namespace

RigidState RigidState::of(std::span<const Volume> volumes, double mass) {
    constexpr double least = 1e-18;
    RigidState state{.inverseMass = 1 / mass};
    double total = 0;
    for (const Volume& volume : volumes) {
        total += volume.cubicMetres() + least;
    }
    for (const Volume& volume : volumes) {
        state.center += volume.center * ((volume.cubicMetres() + least) / total);
    }
    Mat3 inertia(mass * 1e-10);
    for (const Volume& volume : volumes) {
        const double share = mass * (volume.cubicMetres() + least) / total;
        const Vec3 squares = volume.half * volume.half;
        const Vec3 moments = share * (squares.x + squares.y + squares.z - squares) / (volume.isSphere() ? 5.0 : 3.0);
        const Mat3 axes = glm::mat3_cast(volume.rotation);
        inertia += Mat3(axes[0] * moments.x, axes[1] * moments.y, axes[2] * moments.z) * glm::transpose(axes) +
                   inertiaOfPoint(volume.center - state.center, share);
    }
    state.inverseInertia = glm::inverse(inertia);
    return state;
}

Vec3 bounceImpulse(const RigidState& striker, const RigidState& struck, const Contact& contact, double bounce,
                   double friction) {
    const Vec3 closing = striker.velocityAt(contact.point) - struck.velocityAt(contact.point);
    const Mat3 compliance = complianceAt(striker, contact.point) + complianceAt(struck, contact.point);
    const auto massAlong = [&](const Vec3& direction) { return 1 / glm::dot(direction, compliance * direction); };
    const double pressing = (1 + bounce) * std::max(glm::dot(closing, contact.normal), 0.0) * massAlong(contact.normal);
    const Vec3 sliding = across(closing - compliance * contact.normal * pressing, contact.normal);
    const Vec3 tangent = unitOr(sliding, sideways(contact.normal));
    return contact.normal * pressing +
           tangent * std::min(friction * pressing, glm::length(sliding) * massAlong(tangent));
}

Vec3 stickImpulse(const RigidState& striker, const RigidState& struck, const Vec3& point) {
    // Once stuck it cannot turn on its own, so it counts as a mass at the point.
    return glm::inverse(Mat3(striker.inverseMass) + complianceAt(struck, point)) *
           (striker.velocity - struck.velocityAt(point));
}

} // namespace hitmark
