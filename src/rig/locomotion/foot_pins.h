#pragma once

#include "rig/locomotion/gait.h"

#include <span>

namespace hitmark {

/// Where one foot is in its step.
struct FootStep {
    FootShape shape;
    Vec3 ground{0};   ///< Under the toe, in the world.
    double twist = 0; ///< Half of the foot's yaw against the body's, between -pi and pi.
    double swing = 0; ///< From 0 to 1 while it is off the ground.
    double lift = 0;  ///< The least height of the toe halfway through the swing.
};

/// A figure whose clips have been blended, and whose feet are still to be put on the ground.
struct Footing {
    Transform body;                 ///< In the world.
    Vec3 acceleration{0};           ///< That it leans into, in the world.
    const FootStep* feet = nullptr; ///< Beside the gait's legs.
    Transform* pose = nullptr;
};

/// Tilts each body about a point halfway up to its hips, then shifts the hips and bends the legs until each foot is
/// where its step puts it. Several figures go through at once, and each comes out as it would alone. The gait needs a
/// hub.
void pinFeet(const Gait& gait, std::span<const Footing> figures);

} // namespace hitmark
