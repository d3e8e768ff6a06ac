/// The `wall`, `door`, `window`, `floor` and `stairs` elements. Each is a kind of actor whose model is made to measure.
#pragma once

#include "stage/features/keys/schema.h"

namespace hitmark::prop {

inline constexpr Property<std::vector<Vec3>> wallPoints{{
    .name = "points",
    .type = Outline,
    .label = "Points",
    .help = "Its centre line on the floor, as x y z points separated by ;",
    .unit = "m",
    .min = -1e6,
    .max = 1e6,
    .required = true,
}};
inline constexpr Property<bool> closedWall{{
    .name = "closed",
    .type = Flag,
    .label = "Closed",
    .help = "Go back to the first point, to make a room",
    .fallback = "false",
}};
inline constexpr Property<double> wallHeight{{
    .name = "height",
    .type = Number,
    .label = "Height",
    .help = "Above its points",
    .unit = "m",
    .fallback = "2.6",
    .min = 0.01,
    .max = 1000,
}};
inline constexpr Property<double> wallThickness{{
    .name = "thickness",
    .type = Number,
    .label = "Thickness",
    .help = "From face to face",
    .unit = "m",
    .fallback = "0.12",
    .min = 0.01,
    .max = 1000,
}};
inline constexpr Property<Vec3> openingPosition{{
    .name = "position",
    .type = Vector,
    .label = "Position",
    .help = "It is centred on the wall's nearest point to this",
    .unit = "m",
    .required = true,
}};
inline constexpr Property<double> doorWidth{{
    .name = "width",
    .type = Number,
    .label = "Width",
    .help = "Of the opening",
    .unit = "m",
    .fallback = "0.9",
    .min = 0.1,
    .max = 1000,
}};
inline constexpr Property<double> doorHeight{{
    .name = "height",
    .type = Number,
    .label = "Height",
    .help = "Of the opening",
    .unit = "m",
    .fallback = "2.05",
    .min = 0.1,
    .max = 1000,
}};
inline constexpr Property<std::string> hinge{{
    .name = "hinge",
    .type = Choice,
    .label = "Hinge",
    .help = "The side that it hangs on, seen from outside",
    .fallback = "left",
    .choices = "left right",
}};
inline constexpr Property<std::string> swing{{
    .name = "swing",
    .type = Choice,
    .label = "Swing",
    .help = "Which way it opens",
    .fallback = "in",
    .choices = "in out",
}};
inline constexpr Property<double> doorAngle{{
    .name = "angle",
    .type = Number,
    .label = "Angle",
    .help = "How far it is open; 0 is shut",
    .unit = "°",
    .fallback = "0",
    .min = -180,
    .max = 180,
    .keyable = true,
}};
inline constexpr Property<bool> leaf{{
    .name = "leaf",
    .type = Flag,
    .label = "Leaf",
    .help = "Without one, it is a bare opening",
    .fallback = "true",
}};
inline constexpr Property<double> windowWidth{{
    .name = "width",
    .type = Number,
    .label = "Width",
    .help = "Of the opening",
    .unit = "m",
    .fallback = "1.2",
    .min = 0.1,
    .max = 1000,
}};
inline constexpr Property<double> windowHeight{{
    .name = "height",
    .type = Number,
    .label = "Height",
    .help = "Of the opening",
    .unit = "m",
    .fallback = "1.2",
    .min = 0.1,
    .max = 1000,
}};
inline constexpr Property<double> sill{{
    .name = "sill",
    .type = Number,
    .label = "Sill",
    .help = "The height of its foot above the wall's",
    .unit = "m",
    .fallback = "0.9",
    .min = 0,
    .max = 1000,
}};
inline constexpr Property<std::vector<Vec3>> floorPoints{{
    .name = "points",
    .type = Outline,
    .label = "Points",
    .help = "The corners of its top, as x y z points separated by ;",
    .unit = "m",
    .min = -1e6,
    .max = 1e6,
    .required = true,
}};
inline constexpr Property<double> floorThickness{{
    .name = "thickness",
    .type = Number,
    .label = "Thickness",
    .help = "How far it goes down from its points",
    .unit = "m",
    .fallback = "0.1",
    .min = 0.001,
    .max = 1000,
}};
inline constexpr Property<double> steps{{
    .name = "steps",
    .type = Number,
    .label = "Steps",
    .help = "How many treads it has",
    .fallback = "15",
    .min = 1,
    .max = 1000,
    .whole = true,
}};
inline constexpr Property<double> rise{{
    .name = "rise",
    .type = Number,
    .label = "Rise",
    .help = "The height of each step",
    .unit = "m",
    .fallback = "0.175",
    .min = 0.01,
    .max = 1000,
}};
inline constexpr Property<double> run{{
    .name = "run",
    .type = Number,
    .label = "Run",
    .help = "The depth of each tread",
    .unit = "m",
    .fallback = "0.28",
    .min = 0.01,
    .max = 1000,
}};
inline constexpr Property<double> stairsWidth{{
    .name = "width",
    .type = Number,
    .label = "Width",
    .help = "From side to side",
    .unit = "m",
    .fallback = "1",
    .min = 0.01,
    .max = 1000,
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

inline constexpr ElementInfo wall{
    .tag = "wall",
    .label = "Wall",
    .attributes = {&prop::markId, &prop::name, &prop::parentThing, &prop::wallPoints, &prop::closedWall,
                   &prop::wallHeight, &prop::wallThickness, &prop::position, &prop::euler, &prop::color, &prop::inSet,
                   &prop::mute, &prop::solo, &prop::lock},
    .parents = {&scene},
    .holdsThings = true,
    .base = &actor,
    .limit = actor.limit,
};

inline constexpr ElementInfo door{
    .tag = "door",
    .label = "Door",
    .attributes = {&prop::markId, &prop::name, &prop::openingPosition, &prop::doorWidth, &prop::doorHeight,
                   &prop::hinge, &prop::swing, &prop::doorAngle, &prop::leaf, &prop::color, &prop::mute, &prop::solo,
                   &prop::lock},
    .parents = {&wall},
    .children = {&key},
    .base = &actor,
    .limit = actor.limit,
};

inline constexpr ElementInfo window{
    .tag = "window",
    .label = "Window",
    .attributes = {&prop::markId, &prop::name, &prop::openingPosition, &prop::windowWidth, &prop::windowHeight,
                   &prop::sill, &prop::color, &prop::mute, &prop::solo, &prop::lock},
    .parents = {&wall},
    .base = &actor,
    .limit = actor.limit,
};

inline constexpr ElementInfo floor{
    .tag = "floor",
    .label = "Floor",
    .attributes = {&prop::markId, &prop::name, &prop::parentThing, &prop::floorPoints, &prop::floorThickness,
                   &prop::position, &prop::euler, &prop::color, &prop::inSet, &prop::mute, &prop::solo, &prop::lock},
    .parents = {&scene},
    .base = &actor,
    .limit = actor.limit,
};

inline constexpr ElementInfo stairs{
    .tag = "stairs",
    .label = "Stairs",
    .attributes = {&prop::markId, &prop::name, &prop::parentThing, &prop::position, &prop::euler, &prop::steps,
                   &prop::rise, &prop::run, &prop::stairsWidth, &prop::color, &prop::inSet, &prop::mute, &prop::solo,
                   &prop::lock},
    .parents = {&scene},
    .base = &actor,
    .limit = actor.limit,
};

} // namespace hitmark::kinds
