/// Simple stand-ins for a model: volumes for physics, boxes to draw from afar, and a head to frame.
#pragma once

#include "rig/skeleton/physique.h"

namespace hitmark {

/// Where a humanoid looks from.
struct HeadShape {
    BoneIndex bone = noBone;
    Vec3 eyes{0}; ///< These two are in the bone's frame.
    Vec3 gaze{0, 0, 1};
    double height = 0;
};

struct ModelProxies {
    Physique physique;
    ModelPtr coarse;  ///< A box on each of its parts. Null if the model has no materials.
    ModelPtr distant; ///< One box with no bones. Null likewise.
    std::optional<HeadShape> head;

    static ModelProxies of(const Model& model);
};

} // namespace hitmark
