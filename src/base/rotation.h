/// Rotations as unit quaternions, and their conversions to and from Euler angles, directions and rotation vectors.
#pragma once

#include "base/math.h"

namespace hitmark {

inline const Quat noRotation{1, 0, 0, 0};

inline Quat yawRotation(double angle) {
    return glm::angleAxis(angle, unitY);
}

/// R = Rz·Ry·Rx.
Quat fromEuler(const Vec3& radians);
Quat fromEulerDegrees(const Vec3& degrees);

/// Of all the angle triples that give `rotation`, the one closest to `near`, so that curves stay continuous.
Vec3 toEulerDegrees(const Quat& rotation, const Vec3& near = Vec3(0));

/// The angular velocity, in the rotated frame, when the Euler angles change at `rates`. Radians throughout.
Vec3 angularVelocityOf(const Vec3& angles, const Vec3& rates);

/// Axis times angle, the shorter way round.
Vec3 toRotationVector(const Quat& rotation);
Quat fromRotationVector(const Vec3& vector);

/// Constant angular speed along the shorter arc.
Quat slerp(const Quat& from, const Quat& to, double u);

/// The smallest rotation that turns the direction `from` into `to`.
Quat rotationBetween(const Vec3& from, const Vec3& to);

/// The rotation that points +Z along `forward` and keeps +Y as near to `up` as it can.
Quat facing(const Vec3& forward, const Vec3& up = unitY);

double angleBetween(const Quat& a, const Quat& b);

} // namespace hitmark
