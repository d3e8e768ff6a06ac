/// Simple stand-ins for a model: volumes for physics, and boxes to draw from afar.
#pragma once

#include "rig/skeleton/physique.h"

namespace hitmark {

struct ModelProxies {
    Physique physique;
    ModelPtr coarse;  ///< A box on each of its parts. Null if the model has no materials.
    ModelPtr distant; ///< One box with no bones. Null likewise.

    static ModelProxies of(const Model& model);
};

} // namespace hitmark
