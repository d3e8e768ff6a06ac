/// The `move` element: a camera pushes in, pulls out, orbits or cranes.
#pragma once

#include "stage/features/camera/schema.h"

namespace hitmark::prop {

inline constexpr Property<double> push{{
    .name = "push",
    .type = Number,
    .label = "Push in",
    .help = "How many times larger the subject gets; under 1 pulls out",
    .unit = "×",
    .fallback = "1",
    .min = 0.05,
    .max = 20,
}};
inline constexpr Property<double> orbit{{
    .name = "orbit",
    .type = Number,
    .label = "Orbit",
    .help = "How far it goes round the subject, to the camera's right",
    .unit = "°",
    .fallback = "0",
    .min = -3600,
    .max = 3600,
}};
inline constexpr Property<double> crane{{
    .name = "crane",
    .type = Number,
    .label = "Crane",
    .help = "How far it rises; below 0 it comes down",
    .unit = "m",
    .fallback = "0",
    .min = -1000,
    .max = 1000,
}};

} // namespace hitmark::prop

namespace hitmark {

/// What it does, such as "push in, orbit".
std::string labelOfMove(const Element& move);

} // namespace hitmark

namespace hitmark::kinds {

inline constexpr ElementInfo cameraMove{
    .tag = "move",
    .label = "Camera Move",
    .attributes = {&prop::start, &prop::end, &prop::push, &prop::orbit, &prop::crane},
    .parents = {&camera},
};

} // namespace hitmark::kinds
