/// The `cue` element: a named moment.
#pragma once

#include "scene/schema.h"

namespace hitmark::kinds {

inline constexpr ElementInfo cue{
    .tag = "cue",
    .label = "Cue",
    .attributes = {&prop::id, &prop::time},
    .parents = {&scene},
};

} // namespace hitmark::kinds
