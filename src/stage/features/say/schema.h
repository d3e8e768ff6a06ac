/// The `say` element: a line of dialogue.
#pragma once

#include "scene/schema.h"

namespace hitmark::prop {

inline constexpr Property<hitmark::Spot> speaker{{
    .name = "actor",
    .type = ActorName,
    .label = "Speaker",
    .help = "Who says it",
    .required = true,
}};
inline constexpr Property<hitmark::Spot> listener{{
    .name = "to",
    .type = ActorName,
    .label = "To",
    .help = "Who it is said to",
}};
inline constexpr Property<std::string> lineText{{
    .name = "text",
    .type = Text,
    .label = "Text",
    .help = "The words",
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

inline constexpr ElementInfo say{
    .tag = "say",
    .label = "Line",
    .attributes = {&prop::id, &prop::speaker, &prop::listener, &prop::lineText, &prop::start, &prop::end},
    .parents = {&scene},
};

} // namespace hitmark::kinds
