/// The `light` element: a point or a spot of light.
#pragma once

#include "stage/features/actor/schema.h"

namespace hitmark::prop {

inline constexpr Property<std::string> lightType{{
    .name = "type",
    .type = Choice,
    .label = "Type",
    .help = "A point shines every way, and a spot down its -Z",
    .fallback = "point",
    .choices = "point spot",
    .cosmetic = true,
}};
inline constexpr Property<Vec3> lightColor{{
    .name = "color",
    .type = Color,
    .label = "Colour",
    .help = "Of its light",
    .fallback = "#ffffff",
    .min = 0,
    .max = 1,
    .cosmetic = true,
}};
inline constexpr Property<double> cone{{
    .name = "cone",
    .type = Number,
    .label = "Cone",
    .help = "A spot's beam, from one edge to the other; a narrower one is brighter",
    .unit = "°",
    .fallback = "60",
    .min = 1,
    .max = 180,
    .keyable = true,
    .cosmetic = true,
}};
inline constexpr Property<bool> shadows{{
    .name = "shadows",
    .type = Flag,
    .label = "Shadows",
    .help = "Without them it shines through walls, and is quicker to draw",
    .fallback = "true",
    .cosmetic = true,
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

inline constexpr ElementInfo light{
    .tag = "light",
    .label = "Light",
    .attributes = {&prop::id, &prop::name, &prop::lightType, &prop::parentThing, &prop::position, &prop::rotation,
                   &prop::euler, &prop::lightColor, &prop::lumens, &prop::cone, &prop::shadows, &prop::mute,
                   &prop::solo, &prop::lock},
    .parents = {&scene},
    .sharesChildrenOf = &actor,
    .base = &actor,
    .limit = actor.limit,
    .check = checkOneRotation,
};

} // namespace hitmark::kinds
