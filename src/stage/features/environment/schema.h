/// The `environment` element: the sun, the sky and the look of the ground.
#pragma once

#include "scene/schema.h"

namespace hitmark::prop {

inline constexpr Property<double> azimuth{{
    .name = "azimuth",
    .type = Number,
    .label = "Sun azimuth",
    .help = "Where the sun stands, about +Y from +Z",
    .unit = "°",
    .fallback = "40",
}};
inline constexpr Property<double> elevation{{
    .name = "elevation",
    .type = Number,
    .label = "Sun elevation",
    .help = "Above the horizon",
    .unit = "°",
    .fallback = "50",
    .min = 1,
    .max = 90,
}};
inline constexpr Property<Vec3> sun{{
    .name = "sun",
    .type = Color,
    .label = "Sun",
    .help = "The colour of its light",
    .fallback = "#fff6e8",
    .min = 0,
    .max = 1,
}};
inline constexpr Property<double> strength{{
    .name = "strength",
    .type = Number,
    .label = "Sun strength",
    .help = "0 leaves only the ambient light",
    .unit = "×",
    .fallback = "1",
    .min = 0,
    .max = 100,
}};
inline constexpr Property<Vec3> ambient{{
    .name = "ambient",
    .type = Color,
    .label = "Ambient",
    .help = "The light in the shadows",
    .fallback = "#9ea4af",
    .min = 0,
    .max = 1,
}};
inline constexpr Property<Vec3> sky{{
    .name = "sky",
    .type = Color,
    .label = "Sky",
    .help = "At the horizon; it deepens above",
    .fallback = "#c3d6e8",
    .min = 0,
    .max = 1,
}};
inline constexpr Property<Vec3> ground{{
    .name = "ground",
    .type = Color,
    .label = "Ground",
    .help = "In the sun",
    .fallback = "#9a9a92",
    .min = 0,
    .max = 1,
}};
inline constexpr Property<bool> grid{{
    .name = "grid",
    .type = Flag,
    .label = "Grid",
    .help = "Metre lines on the ground, in shots too",
    .fallback = "true",
}};
inline constexpr Property<bool> toon{{
    .name = "toon",
    .type = Flag,
    .label = "Toon",
    .help = "Flat colours with outlines",
    .fallback = "false",
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

inline constexpr ElementInfo environment{
    .tag = "environment",
    .label = "Environment",
    .attributes = {&prop::azimuth, &prop::elevation, &prop::sun, &prop::strength, &prop::ambient, &prop::sky,
                   &prop::ground, &prop::grid, &prop::toon},
    .parents = {&scene},
    .single = true,
    .leads = true,
};

} // namespace hitmark::kinds
