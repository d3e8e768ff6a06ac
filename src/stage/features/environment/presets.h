/// The environment's presets.
#pragma once

#include "stage/features/feature.h"

namespace hitmark {

/// What a preset says that no attribute does.
struct Atmosphere {
    Vec3 zenith{0};       ///< sRGB. It goes with the preset's own `sky`.
    double afterglow = 0; ///< How far the sky's colour gathers round the sun, from 0 to 1.
    double clouds = 0;    ///< The share of the sky that they cover.
    double stars = 0;
    bool showsSun = false;  ///< Or the moon, as a disc in the sky.
    double sunSoftness = 1; ///< The width of the edge of a shadow, against a clear day's.
    Vec3 indoors{0};        ///< Linear: the light in a room with no lamp, as a share of the ambient light outside.
    Vec3 bodyFill{0};       ///< Likewise, what more a body gets from beside the camera, so that a face can be read.
};

struct Preset {
    std::string_view name;
    SolvedValues attributes;
    Atmosphere atmosphere;
};

/// That of an `environment` element; null if it names none.
const Preset* presetOf(const Element& environment);

} // namespace hitmark
