/// The sun, the sky, the ground, and the finish of the picture.
#pragma once

#include "scene/element.h"

namespace hitmark {

struct Atmosphere;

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

    /// Whether the scene asks for a light or for any of what follows. Otherwise it has the sun alone, which is quicker.
    bool isLit = false;
    const Atmosphere* atmosphere = nullptr; ///< Of its preset; null without one.
    Vec3 zenith{0};
    double exposure = 0; ///< In stops.
    bool toneMapping = false;
    double occlusion = 0;
    double edges = 0;
    bool rooms = false;
    Vec3 boards{0};

    /// With its preset's values, or else the format's defaults, for whatever `element` does not say.
    static Environment of(const Element& element = {});
};

} // namespace hitmark
