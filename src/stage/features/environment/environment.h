/// The sun, the sky and the look of the ground.
#pragma once

#include "scene/element.h"

namespace hitmark {

/// Colours are sRGB.
struct Environment {
    Vec3 toSun{0, 1, 0};
    Vec3 sun{1};
    double strength = 1;
    Vec3 ambient{0.5};
    Vec3 sky{0};
    Vec3 ground{0};
    bool grid = true;
    bool toon = false;

    /// With the format's defaults for whatever `element` does not say.
    static Environment of(const Element& element = {});
};

} // namespace hitmark
