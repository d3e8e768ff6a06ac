#include "base/rotation.h"

namespace hitmark {

Quat fromEuler(const Vec3& radians) {
    return glm::angleAxis(radians.z, unitZ) * glm::angleAxis(radians.y, unitY) * glm::angleAxis(radians.x, unitX);
}

Quat fromEulerDegrees(const Vec3& degrees) {
    return fromEuler(glm::radians(degrees));
}

Vec3 toEulerDegrees(const Quat& rotation, const Vec3& near) {
    const Mat3 m = glm::mat3_cast(rotation);
    const double cosY = std::hypot(m[0][0], m[0][1]);
    Vec3 angles(std::atan2(m[1][2], m[2][2]), std::atan2(-m[0][2], cosY), std::atan2(m[0][1], m[0][0]));
    if (cosY < 1e-7) {
        // Gimbal lock fixes only the sum or difference of x and z, so z stays where it was.
        angles.z = glm::radians(near.z);
        const double combined = std::atan2(-m[2][1], m[1][1]);
        angles.x = angles.y > 0 ? combined + angles.z : combined - angles.z;
    }
    const auto unwound = [&](const Vec3& degrees) { return degrees + 360.0 * glm::round((near - degrees) / 360.0); };
    const Vec3 first = unwound(glm::degrees(angles));
    const Vec3 second = unwound(glm::degrees(Vec3(angles.x + pi, pi - angles.y, angles.z + pi)));
    return glm::distance(first, near) <= glm::distance(second, near) ? first : second;
}

Vec3 angularVelocityOf(const Vec3& angles, const Vec3& rates) {
    const Quat undoX = glm::angleAxis(-angles.x, unitX);
    const Quat undoY = glm::angleAxis(-angles.y, unitY);
    return unitX * rates.x + undoX * (unitY * rates.y + undoY * (unitZ * rates.z));
}

Vec3 toRotationVector(const Quat& rotation) {
    const Quat q = rotation.w < 0 ? -rotation : rotation;
    const Vec3 axis(q.x, q.y, q.z);
    const double sine = glm::length(axis);
    return sine < 1e-12 ? 2.0 * axis : axis * (2 * std::atan2(sine, q.w) / sine);
}

Quat fromRotationVector(const Vec3& vector) {
    const double angle = glm::length(vector);
    return angle < 1e-12 ? noRotation : glm::angleAxis(angle, vector / angle);
}

Quat slerp(const Quat& from, const Quat& to, double u) {
    return glm::normalize(glm::slerp(from, to, u));
}

Quat rotationBetween(const Vec3& from, const Vec3& to) {
    return glm::angleAxis(angleBetween(from, to), unitOr(glm::cross(from, to), sideways(from)));
}

Quat facing(const Vec3& forward, const Vec3& up) {
    const Vec3 z = unitOr(forward, unitZ);
    const Vec3 x = unitOr(glm::cross(up, z), sideways(z));
    return glm::quat_cast(Mat3(x, glm::cross(z, x), z));
}

double angleBetween(const Quat& a, const Quat& b) {
    return glm::length(toRotationVector(glm::conjugate(a) * b));
}

} // namespace hitmark
