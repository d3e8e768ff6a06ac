#include "geometry/camera.h"

#include <glm/gtc/matrix_transform.hpp>

namespace hitmark {

Mat4 Camera::viewProjection() const {
    const double aspect = size.x / size.y;
    const double half = focusDistance * std::tan(fieldOfView / 2);
    const Mat4 projection = orthographic ? glm::ortho(-half * aspect, half * aspect, -half, half, nearest(), farthest())
                                         : glm::perspective(fieldOfView, aspect, nearest(), farthest());
    return projection * pose.rigidInverse().matrix();
}

Ray Camera::rayThrough(const Vec2& pixel) const {
    const Vec2 fromCenter = (pixel - size / 2.0) * metresPerPixelAt(focus());
    const Vec3 onFocusPlane = focus() + pose.rotation * Vec3(fromCenter.x, -fromCenter.y, 0);
    if (orthographic) {
        return {onFocusPlane + forward() * (nearest() - focusDistance), forward()};
    }
    return {pose.position, glm::normalize(onFocusPlane - pose.position)};
}

std::optional<Vec2> Camera::project(const Vec3& point) const {
    const Vec3 seen = pose.rigidInverse().apply(point);
    if (-seen.z < nearest()) {
        return std::nullopt;
    }
    return size / 2.0 + Vec2(seen.x, -seen.y) / metresPerPixelAt(point);
}

double Camera::blurAt(double depth) const {
    if (lens.fstop <= 0) {
        return 0;
    }
    const double aperture = lens.focalLength / lens.fstop;
    const double focalPixels = size.y / 2 / std::tan(fieldOfView / 2);
    return aperture * std::abs(depth - lens.sharpAt) / depth * focalPixels / (lens.sharpAt - lens.focalLength);
}

double Camera::metresPerPixelAt(const Vec3& point) const {
    const double depth = orthographic ? focusDistance : std::max(glm::dot(point - pose.position, forward()), nearest());
    return 2 * depth * std::tan(fieldOfView / 2) / size.y;
}

Camera Orbit::camera(const Vec2& size) const {
    const Quat rotation = yawRotation(yaw) * glm::angleAxis(-pitch, unitX);
    return {.pose = {target + rotation * unitZ * distance, rotation},
            .size = glm::max(size, Vec2(1)),
            .focusDistance = distance,
            .orthographic = orthographic};
}

void Orbit::frame(const std::vector<Bounds>& boxes, const Vec2& size) {
    Bounds bounds;
    std::vector<Vec3> corners;
    for (const Bounds& box : boxes) {
        bounds.add(box);
        if (!box.empty()) {
            std::ranges::copy(box.corners(), std::back_inserter(corners));
        }
    }
    if (bounds.empty()) {
        return;
    }
    target = bounds.center();
    const Camera view = camera(size);
    const double slope = 0.82 * std::tan(view.fieldOfView / 2);
    distance = 0;
    for (const Vec3& corner : corners) {
        const Vec3 seen = glm::conjugate(view.pose.rotation) * (corner - target);
        const double extent = std::max(std::abs(seen.y), std::abs(seen.x) * view.size.y / view.size.x);
        distance = std::max(distance, extent / slope + (orthographic ? 0 : seen.z));
    }
    // A single point has no size to fill the picture with.
    if (distance <= 1e-3) {
        distance = 3;
    }
}

} // namespace hitmark
