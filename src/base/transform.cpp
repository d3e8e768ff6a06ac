#include "base/transform.h"

namespace hitmark {

Mat4 Transform::matrix() const {
    const Mat3 axes = glm::mat3_cast(rotation);
    return {Vec4(axes[0] * scale.x, 0), Vec4(axes[1] * scale.y, 0), Vec4(axes[2] * scale.z, 0), Vec4(position, 1)};
}

Vec3 Transform::unapply(const Vec3& point) const {
    const Vec3 divisor = glm::mix(scale, Vec3(1), glm::lessThan(glm::abs(scale), Vec3(1e-12)));
    return glm::conjugate(rotation) * (point - position) / divisor;
}

Transform Transform::rigidInverse() const {
    const Quat back = glm::conjugate(rotation);
    return {back * -position, back};
}

Transform blend(const Transform& from, const Transform& to, double u) {
    return {glm::mix(from.position, to.position, u), slerp(from.rotation, to.rotation, u),
            glm::mix(from.scale, to.scale, u)};
}

Transform decompose(const Mat4& matrix) {
    const Mat3 axes(matrix);
    const double mirror = glm::determinant(axes) < 0 ? -1 : 1;
    return {positionOf(matrix), facing(axes[2], axes[1]),
            Vec3(mirror * glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]))};
}

Quat rotationOf(const Mat4& matrix) {
    return facing(Vec3(matrix[2]), Vec3(matrix[1]));
}

} // namespace hitmark
