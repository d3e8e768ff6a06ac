/// The `projectile` element: a thrown thing, or a volley of them.
#pragma once

#include "stage/features/collider/schema.h"
#include "stage/features/ragdoll/schema.h"

namespace hitmark::prop {

inline constexpr Property<std::string> missileShape{{
    .name = "shape",
    .type = Choice,
    .label = "Shape",
    .help = "Boxes and tridents fly point first",
    .fallback = "sphere",
    .choices = "sphere box trident",
}};
inline constexpr Property<std::string> missileModel{{
    .name = "model",
    .type = ModelName,
    .label = "Model",
    .help = "Without one, it looks like its shape",
}};
inline constexpr Property<hitmark::Target> origin{{
    .name = "from",
    .type = Place,
    .label = "From",
    .help = "A point, an actor or actor:bone",
    .unit = "m",
    .fallback = "0 0 0",
}};
inline constexpr Property<TimeRef> launchTime{{
    .name = "time",
    .type = Time,
    .label = "Launch",
    .help = "Seconds, frames (60f), a mark (actor.mark) or a cue",
    .fallback = "0",
}};
inline constexpr Property<Vec3> velocity{{
    .name = "velocity",
    .type = Vector,
    .label = "Velocity",
    .help = "At the launch, where there is no target",
    .unit = "m/s",
    .fallback = "0 0 0",
    .min = -1e5,
    .max = 1e5,
}};
inline constexpr Property<hitmark::Target> aim{{
    .name = "target",
    .type = Place,
    .label = "Target",
    .help = "A point, an actor or actor:bone; the launch is solved to reach it",
    .unit = "m",
}};
inline constexpr Property<TimeRef> hit{{
    .name = "hit",
    .type = Time,
    .label = "Hit",
    .help = "When it reaches the target; without it, by the slowest throw that gets there",
}};
inline constexpr Property<double> bounce{{
    .name = "bounce",
    .type = Number,
    .label = "Bounce",
    .help = "The share of its speed that it keeps off a surface",
    .fallback = "0.3",
    .min = 0,
    .max = 1,
}};
inline constexpr Property<bool> sticks{{
    .name = "sticks",
    .type = Flag,
    .label = "Sticks",
    .help = "Whether it stays in what it hits; by default only a trident does",
}};
inline constexpr Property<bool> hidden{{
    .name = "hidden",
    .type = Flag,
    .label = "Hidden at first",
    .help = "Not seen until its launch",
    .fallback = "false",
    .cosmetic = true,
}};
inline constexpr Property<double> volley{{
    .name = "count",
    .type = Number,
    .label = "Count",
    .help = "More than one makes a volley",
    .fallback = "1",
    .min = 1,
    .max = 2000,
    .whole = true,
}};
inline constexpr Property<double> spread{{
    .name = "spread",
    .type = Number,
    .label = "Spread",
    .help = "How far each of a volley may stray from the aim",
    .unit = "°",
    .fallback = "3",
    .min = 0,
    .max = 90,
}};
inline constexpr Property<double> frontage{{
    .name = "width",
    .type = Number,
    .label = "Width",
    .help = "Of the line from which a volley is thrown",
    .unit = "m",
    .fallback = "0",
    .min = 0,
    .max = 1e6,
}};
inline constexpr Property<Duration> stagger{{
    .name = "stagger",
    .type = Number,
    .label = "Stagger",
    .help = "How long after the launch each of a volley may leave",
    .unit = "s",
    .fallback = "0",
    .min = 0,
    .max = 1e6,
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

inline constexpr ElementInfo projectile{
    .tag = "projectile",
    .label = "Projectile",
    .attributes = {&prop::id,         &prop::name,     &prop::missileShape, &prop::missileModel, &prop::sphereRadius,
                   &prop::boxSize,    &prop::mass,     &prop::color,        &prop::parentThing,  &prop::origin,
                   &prop::launchTime, &prop::velocity, &prop::aim,          &prop::hit,          &prop::bounce,
                   &prop::sticks,     &prop::hidden,   &prop::volley,       &prop::spread,       &prop::frontage,
                   &prop::stagger,    &prop::seed,     &prop::mute,         &prop::solo,         &prop::lock},
    .parents = {&scene},
    .base = &actor,
    .limit = {limits::actors, "actors", &prop::volley},
};

} // namespace hitmark::kinds
