/// Projection between the world and a picture's pixels.
#pragma once

#include "geometry/ray.h"

#include <vector>

namespace hitmark {

/// Lengths are in metres.
struct ThinLens {
    double focalLength = 0.035;
    double fstop = 0;   ///< 0 keeps everything sharp.
    double sharpAt = 1; ///< The depth of the plane of focus, which is beyond the focal length.
};

/// Looks down its -Z. Pixels count from the top left of a picture of `size`.
struct Camera {
    Transform pose;
    Vec2 size{1280, 720};
    double fieldOfView = 0.7; ///< From top to bottom, in radians.
    /// To what it is looking at. It sets the range of depths and, with no perspective, the scale.
    double focusDistance = 10;
    bool orthographic = false;
    ThinLens lens;

    Vec3 forward() const { return pose.rotation * -unitZ; }
    Vec3 focus() const { return pose.position + forward() * focusDistance; }
    double nearest() const { return orthographic ? -500 - 20 * focusDistance : focusDistance / 200; }
    double farthest() const { return 1000 + 200 * focusDistance; }
    /// Sees more round its edges, at the same scale.
    Camera widenedTo(const Vec2& larger) const {
        return {pose,
                glm::max(larger, Vec2(1)),
                2 * std::atan(std::tan(fieldOfView / 2) * larger.y / size.y),
                focusDistance,
                orthographic,
                lens};
    }

    Mat4 viewProjection() const;

    Ray rayThrough(const Vec2& pixel) const;
    /// Nothing for a point behind the camera.
    std::optional<Vec2> project(const Vec3& point) const;
    double metresPerPixelAt(const Vec3& point) const;
    /// The diameter in pixels of the circle of confusion, for a point at that depth.
    double blurAt(double depth) const;
};

/// A camera that circles a point.
struct Orbit {
    Vec3 target{0, 0.8, 0};
    double yaw = 0.5;    ///< Of the camera's place, about +Y from +Z.
    double pitch = 0.45; ///< Above the horizon.
    double distance = 12;
    bool orthographic = false;

    Camera camera(const Vec2& size) const;
    /// Moves in or out until the boxes fill the picture, from the same direction.
    void frame(const std::vector<Bounds>& boxes, const Vec2& size);
};

} // namespace hitmark
