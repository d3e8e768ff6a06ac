/// The `key` element. It takes every attribute that is declared `keyable`, by any feature.
#pragma once

#include "stage/features/actor/schema.h"

namespace hitmark::prop {

inline constexpr Property<std::string> ease{{
    .name = "ease",
    .type = Choice,
    .label = "Ease",
    .help = "How the value moves on to its next key",
    .fallback = "linear",
    .choices = "linear smooth step bezier",
}};
inline constexpr Property<std::string> morph{{
    .name = "morph",
    .type = Text,
    .label = "Morph",
    .help = "The morph target whose weight this keys",
}};
inline constexpr Property<double> weight{{
    .name = "weight",
    .type = Number,
    .label = "Weight",
    .help = "How much of the morph target is added",
    .fallback = "0",
    .min = -10,
    .max = 10,
    .keyable = true,
}};
inline constexpr Property<Vec3> ik{{
    .name = "ik",
    .type = Vector,
    .label = "IK",
    .help = "Moves a hand, a foot or the hips, along the actor's axes, and the limbs bend to suit",
    .unit = "m",
    .fallback = "0 0 0",
    .keyable = true,
}};
inline constexpr Property<double> numberIn{{
    .name = "in",
    .type = Number,
    .help = "Bézier handle of a single number: the slope on arrival",
    .unit = "/s",
}};
inline constexpr Property<double> numberOut{{
    .name = "out",
    .type = Number,
    .help = "Bézier handle of a single number: the slope on leaving",
    .unit = "/s",
}};
inline constexpr Property<Vec3> positionIn{{
    .name = "position-in",
    .type = Vector,
    .help = "Bézier handle: the slope on arrival",
    .unit = "m/s",
}};
inline constexpr Property<Vec3> positionOut{{
    .name = "position-out",
    .type = Vector,
    .help = "Bézier handle: the slope on leaving",
    .unit = "m/s",
}};
inline constexpr Property<Vec3> eulerIn{{
    .name = "euler-in",
    .type = Vector,
    .help = "Bézier handle: the slope on arrival",
    .unit = "°/s",
}};
inline constexpr Property<Vec3> eulerOut{{
    .name = "euler-out",
    .type = Vector,
    .help = "Bézier handle: the slope on leaving",
    .unit = "°/s",
}};
inline constexpr Property<Vec3> scaleIn{{
    .name = "scale-in",
    .type = Scale,
    .help = "Bézier handle: the slope on arrival",
    .unit = "/s",
}};
inline constexpr Property<Vec3> scaleOut{{
    .name = "scale-out",
    .type = Scale,
    .help = "Bézier handle: the slope on leaving",
    .unit = "/s",
}};
inline constexpr Property<Vec3> ikIn{{
    .name = "ik-in",
    .type = Vector,
    .help = "Bézier handle: the slope on arrival",
    .unit = "m/s",
}};
inline constexpr Property<Vec3> ikOut{{
    .name = "ik-out",
    .type = Vector,
    .help = "Bézier handle: the slope on leaving",
    .unit = "m/s",
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

void checkKey(const Element& element, Diagnostics& found);
/// Its own attributes and the keyable ones, in the order in which they are written.
std::span<const PropertyInfo* const> attributesOfKey();

inline constexpr ElementInfo key{
    .tag = "key",
    .label = "Key",
    .attributes = {&prop::time, &prop::bone, &prop::ease, &prop::rotation, &prop::morph, &prop::weight, &prop::ik,
                   &prop::numberIn, &prop::numberOut, &prop::positionIn, &prop::positionOut, &prop::eulerIn,
                   &prop::eulerOut, &prop::scaleIn, &prop::scaleOut, &prop::ikIn, &prop::ikOut},
    .parents = {&actor},
    .limit = {limits::keys, "keys"},
    .check = checkKey,
    .allAttributes = attributesOfKey,
};

} // namespace hitmark::kinds
