/// The `say` element: a line of dialogue.
#pragma once

#include "stage/features/audio/schema.h"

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
    .help = "Who it is said to; without it, whoever else spoke last or speaks next",
}};
inline constexpr Property<std::string> lineText{{
    .name = "text",
    .type = Text,
    .label = "Text",
    .help = "The words; those in brackets are not spoken",
}};
inline constexpr Property<TimeRef> lineStart{{
    .name = "start",
    .type = Time,
    .label = "Start",
    .help = "Without it, the line follows the one before it after a beat",
}};
inline constexpr Property<TimeRef> notBefore{{
    .name = "not-before",
    .type = Time,
    .label = "Not before",
    .help = "The line waits for this too, such as the arrival of whoever it is said to",
}};
inline constexpr Property<std::string> recording{{
    .name = "file",
    .type = File,
    .label = "Recording",
    .help = "A sound file, which takes the place of the scratch voice",
}};
inline constexpr Property<std::string> voice{{
    .name = "voice",
    .type = Choice,
    .label = "Voice",
    .help = "The scratch voice; without it, each speaker has one of their own",
    .choices = "none man1 man2 man3 man4 man5 man6 woman1 woman2 woman3 woman4 child1 child2 child3",
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

inline constexpr ElementInfo say{
    .tag = "say",
    .label = "Line",
    .attributes = {&prop::markId, &prop::speaker, &prop::listener, &prop::lineText, &prop::lineStart, &prop::notBefore,
                   &prop::end, &prop::recording, &prop::voice, &prop::gain},
    .parents = {&scene},
    .limit = {10'000, "lines"},
};

} // namespace hitmark::kinds
