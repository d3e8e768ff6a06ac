/// The attributes of an `actor` that say what a person is like.
#pragma once

#include "scene/schema.h"

namespace hitmark::prop {

inline constexpr Property<double> stature{{
    .name = "height",
    .type = Number,
    .label = "Height",
    .help = "Any model is scaled to it, and a built-in person's proportions follow",
    .unit = "m",
    .min = 0.01,
    .max = 1000,
}};
inline constexpr Property<double> build{{
    .name = "build",
    .type = Number,
    .label = "Build",
    .help = "From 0, which is slight, to 1, which is heavy",
    .fallback = "0.5",
    .min = 0,
    .max = 1,
}};
inline constexpr Property<Vec3> skin{{
    .name = "skin",
    .type = Color,
    .label = "Skin",
    .help = "The colour of a built-in person's skin",
    .min = 0,
    .max = 1,
    .cosmetic = true,
}};
inline constexpr Property<std::string> hair{{
    .name = "hair",
    .type = Choice,
    .label = "Hair",
    .help = "How a built-in person wears it",
    .choices = "none short mop curly bob long ponytail bun",
}};
inline constexpr Property<Vec3> hairColor{{
    .name = "hair-color",
    .type = Color,
    .label = "Hair colour",
    .help = "Of a built-in person's hair and brows",
    .min = 0,
    .max = 1,
    .cosmetic = true,
}};
inline constexpr Property<Vec3> legsColor{{
    .name = "legs-color",
    .type = Color,
    .label = "Trousers",
    .help = "The colour of a built-in person's trousers",
    .min = 0,
    .max = 1,
    .cosmetic = true,
}};
inline constexpr Property<std::string> expression{{
    .name = "expression",
    .type = Choice,
    .label = "Expression",
    .help = "Of a built-in person's face; keys blend from one to the next",
    .fallback = "neutral",
    .choices = "neutral happy sad angry afraid surprised",
    .keyable = true,
    .cosmetic = true,
}};
inline constexpr Property<double> mannerSeed{{
    .name = "seed",
    .type = Number,
    .label = "Seed",
    .help = "Varies its idling, its blinks and its first foot; by default it comes from the id",
    .min = 0,
    .max = 4294967295.0,
    .whole = true,
}};

} // namespace hitmark::prop
