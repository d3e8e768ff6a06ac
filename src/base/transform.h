/// Position, rotation and scale, kept apart so that each can be keyed and blended.
#pragma once

#include "base/rotation.h"

namespace hitmark {

/// Scales, then turns, then moves.
struct Transform {
    Vec3 position{0};
    Quat rotation{1, 0, 0, 0};
    Vec3 scale{1};

    Mat4 matrix() const;
    Vec3 apply(const Vec3& point) const { return position + rotation * (scale * point); }
    /// The inverse of `apply`. An axis of zero scale is left unscaled.
    Vec3 unapply(const Vec3& point) const;
    /// Position and rotation alone, undone.
    Transform rigidInverse() const;

    bool operator==(const Transform&) const = default;
};

/// Exact unless `parent` has uneven scale and `child` is turned, which would need shear.
inline Transform operator*(const Transform& parent, const Transform& child) {
    return {parent.apply(child.position), parent.rotation * child.rotation, parent.scale * child.scale};
}

Transform blend(const Transform& from, const Transform& to, double u);

/// Drops any shear.
Transform decompose(const Mat4& matrix);
Quat rotationOf(const Mat4& matrix);

inline Vec3 positionOf(const Mat4& matrix) {
    return {matrix[3]};
}

inline Vec3 transformPoint(const Mat4& matrix, const Vec3& point) {
    return {matrix * Vec4(point, 1)};
}

} // namespace hitmark
