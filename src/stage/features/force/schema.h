/// The `force` element, an instant push on a bone, and `joint`, which says how a bone gives way to one.
#pragma once

#include "stage/features/actor/schema.h"

namespace hitmark::prop {

inline constexpr Property<std::string> pushedBone{{
    .name = "bone",
    .type = BoneName,
    .label = "Bone",
    .help = "The bone whose tip is pushed",
    .required = true,
}};
inline constexpr Property<Vec3> vector{{
    .name = "vector",
    .type = Vector,
    .label = "Push",
    .help = "In world axes; the part across the bone is the spin that it gains",
    .unit = "rad/s",
    .required = true,
}};
inline constexpr Property<double> stiffness{{
    .name = "stiffness",
    .type = Number,
    .label = "Stiffness",
    .help = "The share that each bone passes to its parent",
    .fallback = "0.5",
    .min = 0,
    .max = 1,
}};
inline constexpr Property<double> angleWeight{{
    .name = "angle-weight",
    .type = Number,
    .label = "Angle weight",
    .help = "How much less a straight joint passes on",
    .fallback = "0.5",
    .min = 0,
    .max = 1,
}};
inline constexpr Property<double> spring{{
    .name = "spring",
    .type = Number,
    .label = "Spring",
    .help = "How hard a bone is pulled back",
    .unit = "/s²",
    .fallback = "120",
    .min = 0,
}};
inline constexpr Property<double> damping{{
    .name = "damping",
    .type = Number,
    .label = "Damping",
    .help = "How fast the swing dies away",
    .unit = "/s",
    .fallback = "12",
    .min = 0,
}};
inline constexpr Property<double> jointStiffness{{
    .name = "stiffness",
    .type = Number,
    .label = "Stiffness",
    .help = "The share that this bone passes to its parent, whatever the force says",
    .min = 0,
    .max = 1,
}};
inline constexpr Property<Vec3> least{{
    .name = "min",
    .type = Vector,
    .label = "Least",
    .help = "The lowest angles from rest that a push can turn it to",
    .unit = "°",
}};
inline constexpr Property<Vec3> most{{
    .name = "max",
    .type = Vector,
    .label = "Most",
    .help = "The highest angles from rest that a push can turn it to",
    .unit = "°",
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

inline constexpr ElementInfo force{
    .tag = "force",
    .label = "Force",
    .attributes = {&prop::time, &prop::pushedBone, &prop::vector, &prop::stiffness, &prop::angleWeight, &prop::spring,
                   &prop::damping},
    .parents = {&actor},
};

inline constexpr ElementInfo joint{
    .tag = "joint",
    .label = "Joint",
    .attributes = {&prop::mappedBone, &prop::jointStiffness, &prop::least, &prop::most},
    .parents = {&actor},
};

} // namespace hitmark::kinds
