/// The `tentacle` element: a chain of bones that waves, or follows guides.
#pragma once

#include "stage/features/keys/schema.h"

namespace hitmark::prop {

inline constexpr Property<double> frequency{{
    .name = "frequency",
    .type = Number,
    .label = "Frequency",
    .help = "Waves a second, or a stride",
    .unit = "Hz",
    .fallback = "1",
    .min = -1000,
    .max = 1000,
    .keyable = true,
}};
inline constexpr Property<double> phase{{
    .name = "phase",
    .type = Number,
    .label = "Phase",
    .help = "Where in its wave the first bone starts",
    .unit = "°",
    .fallback = "0",
    .keyable = true,
}};
inline constexpr Property<double> phaseOffset{{
    .name = "offset",
    .type = Number,
    .label = "Offset",
    .help = "How far the tip leads the base; below 0 it lags",
    .unit = "°",
    .fallback = "0",
    .keyable = true,
}};
inline constexpr Property<double> base{{
    .name = "base",
    .type = Number,
    .label = "Base",
    .help = "The first bone's swing",
    .unit = "°",
    .fallback = "0",
    .keyable = true,
}};
inline constexpr Property<double> tip{{
    .name = "tip",
    .type = Number,
    .label = "Tip",
    .help = "The last bone's swing",
    .unit = "°",
    .fallback = "0",
    .keyable = true,
}};
inline constexpr Property<Vec3> axis{{
    .name = "axis",
    .type = Vector,
    .label = "Axis",
    .help = "What each bone turns about, in its own frame",
    .fallback = "1 0 0",
}};
inline constexpr Property<std::string> waveSync{{
    .name = "sync",
    .type = Choice,
    .label = "Sync",
    .help = "Wave by time, or in step with the gait",
    .fallback = "time",
    .choices = "time stride",
}};
inline constexpr Property<double> follow{{
    .name = "follow",
    .type = Number,
    .label = "Follow-through",
    .help = "How far the chain trails when its actor accelerates or turns",
    .unit = "×",
    .fallback = "0",
    .min = 0,
    .max = 100,
}};
inline constexpr Property<double> count{{
    .name = "count",
    .type = Number,
    .label = "Bones",
    .help = "How many to generate",
    .fallback = "8",
    .min = 1,
    .max = 1000,
    .whole = true,
}};
inline constexpr Property<double> length{{
    .name = "length",
    .type = Number,
    .label = "Length",
    .help = "Of all the generated bones together",
    .unit = "m",
    .fallback = "1",
    .min = 1e-6,
    .max = 1e6,
}};
inline constexpr Property<double> radius{{
    .name = "radius",
    .type = Number,
    .label = "Radius",
    .help = "Of the generated skin at its base; 0 gives bones alone",
    .unit = "m",
    .fallback = "0.05",
    .min = 0,
    .max = 1e6,
}};
inline constexpr Property<std::string> parent{{
    .name = "parent",
    .type = BoneName,
    .label = "Parent",
    .help = "The bone that the generated chain grows from; without one, the actor",
}};
inline constexpr Property<Vec3> rootPosition{{
    .name = "position",
    .type = Vector,
    .label = "Position",
    .help = "Of the generated chain, in its parent's frame",
    .unit = "m",
    .fallback = "0 0 0",
}};
inline constexpr Property<Vec3> rootEuler{{
    .name = "euler",
    .type = Vector,
    .label = "Rotation",
    .help = "Turns the generated chain from its parent's +Y",
    .unit = "°",
    .fallback = "0 0 0",
}};
inline constexpr Property<std::string> root{{
    .name = "root",
    .type = BoneName,
    .label = "Root",
    .help = "The first of the model's own bones to drive, instead of generating any",
}};
inline constexpr Property<std::string> lastBone{{
    .name = "end",
    .type = BoneName,
    .label = "End",
    .help = "The last of the model's own bones to drive",
}};
inline constexpr Property<Names> guide{{
    .name = "guide",
    .type = ActorNames,
    .label = "Guides",
    .help = "The actors that a spline from the root passes through",
}};
inline constexpr Property<double> mix{{
    .name = "mix",
    .type = Number,
    .label = "Mix",
    .help = "How far the chain follows its guides",
    .fallback = "1",
    .min = 0,
    .max = 1,
    .keyable = true,
}};
inline constexpr Property<std::string> mode{{
    .name = "mode",
    .type = Choice,
    .label = "Mode",
    .help = "The spline replaces the wave, or carries it",
    .fallback = "blend",
    .choices = "blend add",
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

inline constexpr ElementInfo tentacle{
    .tag = "tentacle",
    .label = "Tentacle",
    .attributes = {&prop::id,     &prop::frequency, &prop::phase,    &prop::phaseOffset,  &prop::base,
                   &prop::tip,    &prop::axis,      &prop::waveSync, &prop::follow,       &prop::count,
                   &prop::length, &prop::radius,    &prop::parent,   &prop::rootPosition, &prop::rootEuler,
                   &prop::root,   &prop::lastBone,  &prop::guide,    &prop::mix,          &prop::mode},
    .parents = {&actor},
    .children = {&key},
    .limit = {limits::generatedBones, "bones in tentacles", &prop::count},
};

} // namespace hitmark::kinds
