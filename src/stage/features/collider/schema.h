/// The `collider` element: the sphere or box by which an actor is hit.
#pragma once

#include "stage/features/actor/schema.h"

namespace hitmark::prop {

inline constexpr Property<std::string> colliderShape{{
    .name = "shape",
    .type = Choice,
    .label = "Shape",
    .help = "Auto takes whichever leaves less empty space; none lets everything pass through",
    .fallback = "auto",
    .choices = "auto sphere box none",
}};
inline constexpr Property<double> sphereRadius{{
    .name = "radius",
    .type = Number,
    .label = "Radius",
    .help = "Of a sphere; fitted to the model if not given",
    .unit = "m",
    .min = 1e-4,
    .max = 1e6,
}};
inline constexpr Property<Vec3> boxSize{{
    .name = "size",
    .type = Scale,
    .label = "Size",
    .help = "A box's full extents; fitted to the model if not given",
    .unit = "m",
    .min = 1e-4,
    .max = 1e6,
}};
inline constexpr Property<Vec3> center{{
    .name = "center",
    .type = Vector,
    .label = "Centre",
    .help = "In the frame of the actor or the bone; fitted to the model if not given",
    .unit = "m",
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

inline constexpr ElementInfo collider{
    .tag = "collider",
    .label = "Collider",
    .attributes = {&prop::colliderShape, &prop::bone, &prop::sphereRadius, &prop::boxSize, &prop::center, &prop::euler},
    .parents = {&actor},
};

} // namespace hitmark::kinds
