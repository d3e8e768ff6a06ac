/// The `ragdoll` element: an actor goes limp, at a time or when it is struck.
#pragma once

#include "stage/features/actor/schema.h"

namespace hitmark::prop {

inline constexpr Property<TimeRef> limpTime{{
    .name = "time",
    .type = Time,
    .label = "Time",
    .help = "When the actor goes limp; without it, when it is struck",
}};
inline constexpr Property<double> mass{{
    .name = "mass",
    .type = Number,
    .label = "Mass",
    .help = "Worked out from the size if not given",
    .unit = "kg",
    .min = 1e-4,
    .max = 1e7,
}};
inline constexpr Property<double> toughness{{
    .name = "toughness",
    .type = Number,
    .label = "Toughness",
    .help = "A hit with less energy than this gives only a flinch",
    .unit = "J",
    .fallback = "20",
    .min = 0,
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

inline constexpr ElementInfo ragdoll{
    .tag = "ragdoll",
    .label = "Rag doll",
    .attributes = {&prop::limpTime, &prop::mass, &prop::toughness},
    .parents = {&actor},
    .single = true,
};

} // namespace hitmark::kinds
