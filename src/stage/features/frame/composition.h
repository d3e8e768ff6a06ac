/// The conventions of framing: how far off a camera stands for each size, from where it sees a face best, and where in
/// the picture the eyes go.
#pragma once

#include "stage/features/frame/shoot.h"

namespace hitmark {

/// Where a camera stands from its pivot. The yaw is the world's.
struct Standoff {
    double yaw = 0;
    double elevation = 0;
    double distance = 1;

    Vec3 offset() const;
};

/// Where it would stand with nothing in the way: on the preferred side of the line, and on the other.
struct Composition {
    std::array<double, 2> yaws{};
    double tolerance = 1; ///< The turn from those at which the shot starts to suffer.
    double elevation = 0;
    double distance = 1;
    double sizeDistance = 1; ///< What its size alone asks for. A shoulder may keep it farther off.
};

/// A written angle or elevation is taken as it is.
Composition compose(const Shoot& shoot);

/// From nearer than this share of the distance for its size, a shot is of another size.
inline constexpr double leastShareOfSize = 0.55;

/// A wide shot keeps heads within this share of the way to the picture's sides, and to its top.
inline constexpr double safeForHeads = 0.8;

inline Vec3 crownOf(const SubjectPose& pose) {
    return pose.eyes + unitY * (0.55 * pose.headHeight);
}

/// Where the subject's eyes belong in a picture taken from `camera`: from -1 to 1, to the right and up.
Vec2 placeInPicture(const Shoot& shoot, std::size_t sample, const Vec3& camera);

} // namespace hitmark
