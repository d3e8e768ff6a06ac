/// The `gait` element: the clips by which an actor stands, walks and runs along its path.
#pragma once

#include "stage/features/actor/schema.h"

namespace hitmark::prop {

inline constexpr Property<Names> clips{{
    .name = "clips",
    .type = ClipNames,
    .label = "Clips",
    .help = "The standing clip, then moving clips from slow to fast; none turns the gait off",
    .required = true,
}};
inline constexpr Property<Names> feet{{
    .name = "feet",
    .type = BoneNames,
    .label = "Feet",
    .help = "The bones to pin to the ground; found if not given",
}};
inline constexpr Property<std::vector<double>> strides{{
    .name = "strides",
    .type = Numbers,
    .label = "Strides",
    .help = "Distance for one cycle of each moving clip; 0 measures it",
    .unit = "m",
    .min = 0,
}};
inline constexpr Property<double> lean{{
    .name = "lean",
    .type = Number,
    .label = "Lean",
    .help = "How far the body leans into acceleration",
    .unit = "×",
    .fallback = "1",
    .min = 0,
    .max = 10,
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

inline constexpr ElementInfo gait{
    .tag = "gait",
    .label = "Gait",
    .attributes = {&prop::clips, &prop::feet, &prop::strides, &prop::lean},
    .parents = {&actor},
    .single = true,
};

} // namespace hitmark::kinds
