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
inline constexpr Property<std::string> screenSide{{
    .name = "side",
    .type = Choice,
    .label = "Side",
    .help = "Which side of the other person the subject stays on in the picture, whatever is moved",
    .choices = "left right",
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
inline constexpr Property<double> roll{{
    .name = "roll",
    .type = Number,
    .label = "Roll",
    .help = "Leans the camera to the left, for a Dutch angle",
    .unit = "°",
    .fallback = "0",
    .min = -180,
    .max = 180,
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
inline constexpr Property<std::vector<Vec3>> keptPlaces{{
    .name = "kept",
    .type = Outline,
    .label = "Kept at",
    .help = "Where it stood before a note, and stays while that is a good place; clear it for the best one",
    .unit = "m",
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

inline constexpr ElementInfo frame{
    .tag = "frame",
    .label = "Framing",
    .attributes = {&prop::framedSubject, &prop::shotSize, &prop::overShoulder, &prop::secondSubject, &prop::screenSide,
                   &prop::framingAngle, &prop::framingElevation, &prop::framingDistance, &prop::panTrim,
                   &prop::tiltTrim, &prop::roll, &prop::following, &prop::framingTime, &prop::keptPlaces},
    .parents = {&camera},
    .single = true,
    .leads = true,
};

} // namespace hitmark::kinds
