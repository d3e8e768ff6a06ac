/// The `shot` element: a cut to a camera.
#pragma once

#include "scene/schema.h"

namespace hitmark::prop {

inline constexpr Property<hitmark::Target> shotCamera{{
    .name = "camera",
    .type = ValueType::Target,
    .label = "Camera",
    .help = "The camera to cut to",
    .refersTo = "camera",
    .required = true,
}};
inline constexpr Property<hitmark::Spot> shotReaction{{
    .name = "reaction",
    .type = ValueType::ActorName,
    .label = "Reaction",
    .help = "A camera to cut away to for 2 s, if a line runs for 6 s or more in this shot",
    .refersTo = "camera",
}};
inline constexpr Property<Duration> shotShortest{{
    .name = "shortest",
    .type = Number,
    .label = "Shortest",
    .help = "If it would last less than this, it is left out, and the next shot starts in its place",
    .unit = "s",
    .min = 0,
    .max = 60,
}};
inline constexpr Property<std::string> shotName{{
    .name = "name",
    .type = Text,
    .label = "Name",
    .help = "Free text, for burn-ins and the storyboard",
}};
inline constexpr Property<std::string> shotNote{{
    .name = "note",
    .type = Text,
    .label = "Note",
    .help = "What happens, for the boards",
}};
inline constexpr Property<Names> subject{{
    .name = "subject",
    .type = ActorNames,
    .label = "Subject",
    .help = "Who must stay in frame; by default whoever the camera looks at",
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

inline constexpr ElementInfo shot{
    .tag = "shot",
    .label = "Shot",
    .attributes = {&prop::shotCamera, &prop::start, &prop::shotShortest, &prop::shotReaction, &prop::shotName,
                   &prop::shotNote, &prop::subject},
    .parents = {&scene},
};

} // namespace hitmark::kinds
