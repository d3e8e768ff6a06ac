/// The `environment` element: the sun, the sky, the ground, and the finish of the picture.
#pragma once

#include "scene/schema.h"

namespace hitmark::prop {

inline constexpr Property<std::string> preset{{
    .name = "preset",
    .type = Choice,
    .label = "Preset",
    .help = "A time of day or a kind of light; it gives whatever is not written below",
    .choices = "day overcast dusk night interior",
}};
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
inline constexpr Property<double> exposure{{
    .name = "exposure",
    .type = Number,
    .label = "Exposure",
    .help = "Each stop doubles the light in the picture",
    .unit = "stops",
    .fallback = "0",
    .min = -20,
    .max = 20,
}};
inline constexpr Property<bool> toneMapping{{
    .name = "tone-mapping",
    .type = Flag,
    .label = "Tone mapping",
    .help = "Bright light rolls off to white, as on film, and is not cut off",
    .fallback = "false",
}};
inline constexpr Property<double> occlusion{{
    .name = "occlusion",
    .type = Number,
    .label = "Occlusion",
    .help = "How much corners darken, and the places where things touch; 0 for none",
    .unit = "×",
    .fallback = "0",
    .min = 0,
    .max = 4,
}};
inline constexpr Property<double> edges{{
    .name = "edges",
    .type = Number,
    .label = "Edge lines",
    .help = "How dark a line is drawn along edges and creases; 0 for none, and 1 for black",
    .fallback = "0",
    .min = 0,
    .max = 1,
}};
inline constexpr Property<bool> rooms{{
    .name = "rooms",
    .type = Flag,
    .label = "Rooms",
    .help = "In shots, a closed wall has a floor and a ceiling, and is lit as indoors",
    .fallback = "false",
}};
inline constexpr Property<Vec3> boards{{
    .name = "boards",
    .type = Color,
    .label = "Floorboards",
    .help = "Of the rooms that have no floor of their own",
    .fallback = "#94755a",
    .min = 0,
    .max = 1,
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

inline constexpr ElementInfo environment{
    .tag = "environment",
    .label = "Environment",
    .attributes = {&prop::preset, &prop::azimuth, &prop::elevation, &prop::sun, &prop::strength, &prop::ambient,
                   &prop::sky, &prop::ground, &prop::grid, &prop::toon, &prop::exposure, &prop::toneMapping,
                   &prop::occlusion, &prop::edges, &prop::rooms, &prop::boards},
    .parents = {&scene},
    .single = true,
    .leads = true,
};

} // namespace hitmark::kinds
