/// The `attach` element: an actor rides on another, or on one of its bones.
#pragma once

#include "stage/features/actor/schema.h"

namespace hitmark::prop {

inline constexpr Property<hitmark::Target> carrier{{
    .name = "to",
    .type = ValueType::Target,
    .label = "To",
    .help = "An actor, or actor:bone",
    .required = true,
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

inline constexpr ElementInfo attach{
    .tag = "attach",
    .label = "Attach",
    .attributes = {&prop::carrier, &prop::start, &prop::end},
    .parents = {&actor},
};

} // namespace hitmark::kinds
