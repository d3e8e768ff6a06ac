/// The `actor` element: anything on stage. Cameras, crowds and projectiles are kinds of it.
#pragma once

#include "base/limits.h"
#include "scene/schema.h"
#include "stage/features/person/schema.h"

namespace hitmark::prop {

inline constexpr Property<std::string> model{{
    .name = "model",
    .type = ModelName,
    .label = "Model",
    .help = "Without one, the actor is an empty handle",
}};
inline constexpr Property<Names> hide{{
    .name = "hide",
    .type = NodeNames,
    .label = "Hide",
    .help = "The meshes or nodes of its model to leave out, such as spare weapons",
}};
inline constexpr Property<hitmark::Spot> parentThing{{
    .name = "parent",
    .type = ActorName,
    .label = "Parent",
    .help = "Its transform, keys and path are in that thing's frame",
}};
inline constexpr Property<Vec3> furnitureSize{{
    .name = "size",
    .type = Vector,
    .label = "Size",
    .help = "The full extents of built-in furniture",
    .unit = "m",
    .min = 0.001,
    .max = 1000,
}};
inline constexpr Property<bool> inSet{{
    .name = "set",
    .type = Flag,
    .label = "Part of the set",
    .help = "Routes go round it, and feet stand on it",
}};
inline constexpr Property<Vec3> position{{
    .name = "position",
    .type = Vector,
    .label = "Position",
    .help = "On top of the path, if there is one",
    .unit = "m",
    .fallback = "0 0 0",
    .keyable = true,
}};
inline constexpr Property<Quat> rotation{{
    .name = "rotation",
    .type = Quaternion,
    .help = "A quaternion, w x y z",
}};
inline constexpr Property<Vec3> euler{{
    .name = "euler",
    .type = Vector,
    .label = "Rotation",
    .help = "About X, then Y, then Z",
    .unit = "°",
    .fallback = "0 0 0",
    .keyable = true,
}};
inline constexpr Property<Vec3> scale{{
    .name = "scale",
    .type = Scale,
    .label = "Scale",
    .help = "Along the actor's own axes",
    .unit = "×",
    .fallback = "1",
    .min = -1e6,
    .max = 1e6,
    .keyable = true,
}};
inline constexpr Property<double> shape{{
    .name = "shape",
    .type = Number,
    .label = "Shape",
    .help = "0 is a surface's first curve, 1 its second, and so on; likewise a model's morph targets",
    .fallback = "0",
    .min = 0,
    .keyable = true,
}};
inline constexpr Property<Vec3> color{{
    .name = "color",
    .type = Color,
    .label = "Colour",
    .help = "Paints a built-in model, and tints an imported one",
    .min = 0,
    .max = 1,
    .cosmetic = true,
}};
inline constexpr Property<double> opacity{{
    .name = "opacity",
    .type = Number,
    .label = "Opacity",
    .help = "1 is solid and 0 cannot be seen; it is still there to be hit or looked at",
    .fallback = "1",
    .min = 0,
    .max = 1,
    .keyable = true,
    .cosmetic = true,
}};
inline constexpr Property<double> lumens{{
    .name = "power",
    .type = Number,
    .label = "Power",
    .help = "All the light that it gives; a household bulb has 800 to 1,600, and 0 is off",
    .unit = "lm",
    .fallback = "1000",
    .min = 0,
    .max = 1e9,
    .keyable = true,
    .cosmetic = true,
}};
inline constexpr Property<bool> mute{{
    .name = "mute",
    .type = Flag,
    .help = "Hidden in the editor",
    .fallback = "false",
    .cosmetic = true,
}};
inline constexpr Property<bool> solo{{
    .name = "solo",
    .type = Flag,
    .help = "While any actor is solo, the editor shows only those",
    .fallback = "false",
    .cosmetic = true,
}};
inline constexpr Property<bool> lock{{
    .name = "lock",
    .type = Flag,
    .help = "Safe from changes in the editor",
    .fallback = "false",
    .cosmetic = true,
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

/// Refuses both `rotation` and `euler` on one element.
void checkOneRotation(const Element& element, Diagnostics& found);

inline constexpr ElementInfo actor{
    .tag = "actor",
    .label = "Actor",
    .attributes = {&prop::id,          &prop::name,      &prop::model,         &prop::hide,
                   &prop::parentThing, &prop::position,  &prop::rotation,      &prop::euler,
                   &prop::scale,       &prop::stature,   &prop::furnitureSize, &prop::shape,
                   &prop::color,       &prop::legsColor, &prop::skin,          &prop::hair,
                   &prop::hairColor,   &prop::build,     &prop::expression,    &prop::mannerSeed,
                   &prop::opacity,     &prop::lumens,    &prop::inSet,         &prop::mute,
                   &prop::solo,        &prop::lock},
    .parents = {&scene},
    .limit = {limits::actors, "actors"},
    .check = checkOneRotation,
};

} // namespace hitmark::kinds
