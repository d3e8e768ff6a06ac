/// The `look` element: aims an actor, or one of its bones, at a target.
#pragma once

#include "stage/features/actor/schema.h"

namespace hitmark::prop {

inline constexpr Property<double> limit{{
    .name = "limit",
    .type = Number,
    .label = "Limit",
    .help = "The farthest that a bone turns from its animated pose",
    .unit = "°",
    .fallback = "80",
    .min = 0,
    .max = 180,
}};
inline constexpr Property<Duration> lag{{
    .name = "lag",
    .type = Number,
    .label = "Lag",
    .help = "How far behind a moving target the aim trails, smoothing it",
    .unit = "s",
    .fallback = "0",
    .min = 0,
    .max = 60,
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

inline constexpr ElementInfo look{
    .tag = "look",
    .label = "Look",
    .attributes = {&prop::target, &prop::bone, &prop::start, &prop::end, &prop::easing, &prop::limit, &prop::lag},
    .parents = {&actor},
};

} // namespace hitmark::kinds
