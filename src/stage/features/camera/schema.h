/// The `camera` element: an actor with a lens.
#pragma once

#include "stage/features/actor/schema.h"

namespace hitmark::prop {

inline constexpr Property<double> lens{{
    .name = "lens",
    .type = Number,
    .label = "Lens",
    .help = "The focal length",
    .unit = "mm",
    .fallback = "35",
    .min = 1,
    .max = 10000,
    .keyable = true,
}};
inline constexpr Property<double> sensor{{
    .name = "sensor",
    .type = Number,
    .label = "Sensor",
    .help = "Its width",
    .unit = "mm",
    .fallback = "36",
    .min = 1,
    .max = 1000,
}};
inline constexpr Property<hitmark::Target> focus{{
    .name = "focus",
    .type = Focus,
    .label = "Focus",
    .help = "What is sharp: metres, an actor or actor:bone; by default the subject",
    .unit = "m",
    .min = 0.01,
    .max = 1e6,
    .keyable = true,
    .cosmetic = true,
}};
inline constexpr Property<double> fstop{{
    .name = "fstop",
    .type = Number,
    .label = "F-stop",
    .help = "The lower, the more is out of focus; without it all is sharp",
    .unit = "f/",
    .min = 0.5,
    .max = 128,
    .keyable = true,
    .cosmetic = true,
}};
inline constexpr Property<double> shake{{
    .name = "shake",
    .type = Number,
    .label = "Shake",
    .help = "How far a hand-held camera wanders",
    .unit = "°",
    .fallback = "0",
    .min = 0,
    .max = 45,
}};
inline constexpr Property<double> shakeRate{{
    .name = "shake-rate",
    .type = Number,
    .label = "Shake rate",
    .help = "How fast it wanders",
    .unit = "Hz",
    .fallback = "1",
    .min = 0,
    .max = 100,
}};
inline constexpr Property<double> cutaway{{
    .name = "cutaway",
    .type = Number,
    .label = "Sees through",
    .help = "It sees through a wall that it stands this close behind; 0 for none",
    .unit = "m",
    .fallback = "2.5",
    .min = 0,
    .max = 1e6,
    .cosmetic = true,
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

inline constexpr ElementInfo camera{
    .tag = "camera",
    .label = "Camera",
    .attributes = {&prop::id,    &prop::name,  &prop::model, &prop::parentThing, &prop::position, &prop::rotation,
                   &prop::euler, &prop::scale, &prop::shape, &prop::color,       &prop::lens,     &prop::sensor,
                   &prop::fstop, &prop::focus, &prop::shake, &prop::shakeRate,   &prop::seed,     &prop::cutaway,
                   &prop::mute,  &prop::solo,  &prop::lock},
    .parents = {&scene},
    .sharesChildrenOf = &actor,
    .base = &actor,
    .limit = actor.limit,
    .check = checkOneRotation,
};

} // namespace hitmark::kinds
