/// The `light` element: a point or a spot of light.
#pragma once

#include "stage/features/actor/schema.h"

namespace hitmark::kinds {

inline constexpr ElementInfo light{
    .tag = "light",
    .label = "Light",
    .attributes = {&prop::id, &prop::name, &prop::parentThing, &prop::position, &prop::rotation, &prop::euler},
    .parents = {&scene},
    .sharesChildrenOf = &actor,
    .base = &actor,
    .limit = actor.limit,
    .check = checkOneRotation,
};

} // namespace hitmark::kinds
