/// The `surface` element, a model made by revolving or sweeping, and the `curve`s that it is made from.
#pragma once

#include "scene/schema.h"

namespace hitmark::prop {

inline constexpr Property<std::vector<Vec3>> points{{
    .name = "points",
    .type = Points,
    .help = "3k + 1 points x y z, separated by semicolons",
    .unit = "m",
    .required = true,
}};
inline constexpr Property<bool> closedCurve{{
    .name = "closed",
    .type = Flag,
    .label = "Closed",
    .help = "Joins the last point to the first",
    .fallback = "false",
}};
inline constexpr Property<Names> revolve{{
    .name = "revolve",
    .type = CurveNames,
    .label = "Revolve",
    .help = "A group of profiles to turn about +Y",
}};
inline constexpr Property<Names> sweep{{
    .name = "sweep",
    .type = CurveNames,
    .label = "Sweep",
    .help = "A group of profiles, in their XY plane, to carry along a rail",
}};
inline constexpr Property<Names> along{{
    .name = "along",
    .type = CurveNames,
    .label = "Along",
    .help = "The rail, or one for each profile",
}};
inline constexpr Property<double> angle{{
    .name = "angle",
    .type = Number,
    .label = "Angle",
    .help = "How far round a revolution goes",
    .unit = "°",
    .fallback = "360",
    .min = 0.01,
    .max = 360,
}};
inline constexpr Property<double> segments{{
    .name = "segments",
    .type = Number,
    .label = "Segments",
    .help = "Round or along the surface; each span of the profile gets a quarter as many",
    .fallback = "64",
    .min = 3,
    .max = 2048,
    .whole = true,
}};
inline constexpr Property<std::string> caps{{
    .name = "caps",
    .type = Choice,
    .label = "Caps",
    .help = "Close the cut ends, or also a revolved profile's open top and bottom",
    .fallback = "cuts",
    .choices = "none cuts all",
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

inline constexpr ElementInfo curve{
    .tag = "curve",
    .label = "Curve",
    .attributes = {&prop::id, &prop::points, &prop::closedCurve},
    .parents = {&scene},
    .leads = true,
};

inline constexpr ElementInfo surface{
    .tag = "surface",
    .label = "Surface",
    .attributes = {&prop::id, &prop::revolve, &prop::sweep, &prop::along, &prop::angle, &prop::segments, &prop::caps},
    .parents = {&scene},
    .leads = true,
};

} // namespace hitmark::kinds
