/// The `frame` element: what a camera is meant to show.
#pragma once

#include "stage/features/camera/schema.h"

namespace hitmark::prop {

inline constexpr Property<hitmark::Spot> framedSubject{{
    .name = "subject",
    .type = ActorName,
    .label = "Subject",
    .help = "Whose shot it is",
    .required = true,
}};
inline constexpr Property<std::string> shotSize{{
    .name = "size",
    .type = Choice,
    .label = "Size",
    .help = "How much of the subject it shows",
    .fallback = "medium",
    .choices = "wide full medium close",
}};
inline constexpr Property<hitmark::Spot> overShoulder{{
    .name = "over",
    .type = ActorName,
    .label = "Over",
    .help = "Whose shoulder is in the foreground",
}};
inline constexpr Property<hitmark::Spot> secondSubject{{
    .name = "with",
    .type = ActorName,
    .label = "With",
    .help = "A second subject, who shares the picture",
}};
inline constexpr Property<double> framingAngle{{
    .name = "angle",
    .type = Number,
    .label = "Angle",
    .help = "Round from the subject's front, toward their left; without it, a clear one is chosen",
    .unit = "°",
    .min = -360,
    .max = 360,
}};
inline constexpr Property<double> framingElevation{{
    .name = "elevation",
    .type = Number,
    .label = "Elevation",
    .help = "How far it looks down on the subject's eyes; without it, about level",
    .unit = "°",
    .min = -89,
    .max = 89,
}};
inline constexpr Property<double> framingDistance{{
    .name = "distance",
    .type = Number,
    .label = "Distance",
    .help = "1 is as far as the size and the lens ask for; less is closer",
    .unit = "×",
    .fallback = "1",
    .min = 0.05,
    .max = 100,
}};
inline constexpr Property<double> panTrim{{
    .name = "pan",
    .type = Number,
    .label = "Pan",
    .help = "Turns the solved aim to the left",
    .unit = "°",
    .fallback = "0",
    .min = -180,
    .max = 180,
}};
inline constexpr Property<double> tiltTrim{{
    .name = "tilt",
    .type = Number,
    .label = "Tilt",
    .help = "Turns the solved aim up",
    .unit = "°",
    .fallback = "0",
    .min = -90,
    .max = 90,
}};
inline constexpr Property<std::string> following{{
    .name = "follow",
    .type = Choice,
    .label = "Follow",
    .help = "As the subject moves, it turns (pan), goes along (track), or does neither",
    .fallback = "pan",
    .choices = "pan track none",
}};
inline constexpr Property<TimeRef> framingTime{{
    .name = "time",
    .type = Time,
    .label = "Solved at",
    .help = "The moment that is framed; by default the camera's first shot",
}};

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

namespace hitmark::kinds {

inline constexpr ElementInfo frame{
    .tag = "frame",
    .label = "Framing",
    .attributes = {&prop::framedSubject, &prop::shotSize, &prop::overShoulder, &prop::secondSubject,
                   &prop::framingAngle, &prop::framingElevation, &prop::framingDistance, &prop::panTrim,
                   &prop::tiltTrim, &prop::following, &prop::framingTime},
    .parents = {&camera},
    .single = true,
    .leads = true,
};

inline constexpr ElementInfo cameraMove{
    .tag = "move",
    .label = "Camera Move",
    .attributes = {&prop::start, &prop::end, &prop::push, &prop::orbit, &prop::crane},
    .parents = {&camera},
};

} // namespace hitmark::kinds
