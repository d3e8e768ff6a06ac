/// The `reach` element: puts a hand or a foot on a target.
#pragma once

#include "stage/features/actor/schema.h"

namespace hitmark::prop {

inline constexpr Property<std::string> reachingBone{{
    .name = "bone",
    .type = BoneName,
    .label = "Bone",
    .help = "The hand or foot to put on the target",
    .required = true,
}};
inline constexpr Property<Vec3> offset{{
    .name = "offset",
    .type = Vector,
    .label = "Offset",
    .help = "From the target, along its own axes",
    .unit = "m",
    .fallback = "0 0 0",
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

inline constexpr ElementInfo reach{
    .tag = "reach",
    .label = "Reach",
    .attributes = {&prop::target, &prop::reachingBone, &prop::start, &prop::end, &prop::easing, &prop::offset},
    .parents = {&actor},
};

} // namespace hitmark::kinds
