/// The `dismiss` element: a warning that the author has seen, and does not want again.
#pragma once

#include "scene/schema.h"

namespace hitmark::prop {

inline constexpr Property<std::string> warningCode{{
    .name = "code",
    .type = Text,
    .label = "Warning",
    .help = "The code of the warning, such as collision",
    .required = true,
}};
inline constexpr Property<Names> about{{
    .name = "about",
    .type = ActorNames,
    .label = "About",
    .help = "The things that it is about",
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

inline constexpr ElementInfo dismissal{
    .tag = "dismiss",
    .label = "Dismissed warning",
    .attributes = {&prop::warningCode, &prop::about},
    .parents = {&scene},
};

} // namespace hitmark::kinds
