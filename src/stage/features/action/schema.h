/// The actions, each a step of a path whose place, heading and hold are solved; and `seat` and `grip`, which say where
/// a thing is sat on and held.
#pragma once

#include "scene/element.h"
#include "stage/features/path/schema.h"

namespace hitmark::prop {

inline constexpr Property<hitmark::Spot> actedOn{{
    .name = "target",
    .type = ActorName,
    .label = "Target",
    .help = "The thing that it is done with",
    .required = true,
}};
inline constexpr Property<hitmark::Spot> support{{
    .name = "target",
    .type = ActorName,
    .label = "On",
    .help = "What it is put on; without it, the floor",
}};
inline constexpr Property<hitmark::Spot> partner{{
    .name = "target",
    .type = ValueType::Spot,
    .label = "Partner",
    .help = "Another actor at one of their marks, or an actor with no path",
    .required = true,
}};
inline constexpr Property<hitmark::Spot> item{{
    .name = "item",
    .type = ActorName,
    .label = "Item",
    .help = "The thing in the actor's hand",
    .required = true,
}};
inline constexpr Property<Vec3> restingPlace{{
    .name = "p0",
    .type = Vector,
    .label = "Place",
    .help = "In the target's frame; without it, a free place within reach",
    .unit = "m",
}};
inline constexpr Property<TimeRef> beat{{
    .name = "hit",
    .type = Time,
    .label = "Beat",
    .help = "Pins the moment of contact to a time, a mark or a cue",
}};
inline constexpr Property<double> pace{{
    .name = "pace",
    .type = Number,
    .label = "Pace",
    .help = "1 is natural, and 2 takes half as long",
    .unit = "×",
    .fallback = "1",
    .min = 0.1,
    .max = 10,
}};
inline constexpr Property<std::string> hand{{
    .name = "hand",
    .type = Choice,
    .label = "Hand",
    .help = "Or the foot of a kick; without it, whichever is free and suits",
    .choices = "left right",
}};
inline constexpr Property<double> standingAngle{{
    .name = "angle",
    .type = Number,
    .label = "Stand at",
    .help =
        "Where to stand: round a thing from its +Z, or round a partner from the scene's; without it, the handiest spot",
    .unit = "°",
}};
inline constexpr Property<std::string> greeting{{
    .name = "move",
    .type = Choice,
    .label = "Move",
    .help = "How they greet each other",
    .fallback = "handshake",
    .choices = "handshake hug",
}};
inline constexpr Property<std::string> blow{{
    .name = "move",
    .type = Choice,
    .label = "Move",
    .help = "The kind of blow",
    .fallback = "punch",
    .choices = "punch kick shove",
}};
inline constexpr Property<std::string> struckBone{{
    .name = "bone",
    .type = Text,
    .label = "Lands on",
    .help = "A bone of the partner; the head for a punch, and otherwise the chest",
    .examples = "head chest spine hips",
}};
inline constexpr Property<double> power{{
    .name = "power",
    .type = Number,
    .label = "Power",
    .help = "1 rocks the other back a step; from 1.5 it fells one who has a rag doll of the usual toughness",
    .unit = "×",
    .fallback = "1",
    .min = 0,
    .max = 1000,
}};
inline constexpr Property<Vec3> fittingPosition{{
    .name = "position",
    .type = Vector,
    .label = "Position",
    .help = "In the model's own space",
    .unit = "m",
    .fallback = "0 0 0",
}};
inline constexpr Property<Vec3> fittingEuler{{
    .name = "euler",
    .type = Vector,
    .label = "Rotation",
    .help = "Its +Z is the way that a sitter faces, or that the fingers point",
    .unit = "°",
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

#define HITMARK_ACTION(name, title, ...)                                                                               \
    inline constexpr ElementInfo name {                                                                                \
        .tag = #name, .label = (title),                                                                                \
        .attributes = {&prop::markId, __VA_ARGS__, &prop::arrival, &prop::beat,         &prop::hold,                   \
                       &prop::until,  &prop::pace, &prop::hand,    &prop::standingAngle},                              \
        .parents = {&path}, .base = &mark, .limit = {limits::actions, "actions"},                                      \
    }

HITMARK_ACTION(sit, "Sit", &prop::actedOn);
HITMARK_ACTION(lie, "Lie", &prop::actedOn);
HITMARK_ACTION(open, "Open", &prop::actedOn);
HITMARK_ACTION(close, "Close", &prop::actedOn);
HITMARK_ACTION(take, "Take", &prop::actedOn);
HITMARK_ACTION(put, "Put", &prop::item, &prop::support, &prop::restingPlace);
HITMARK_ACTION(give, "Give", &prop::item, &prop::partner);
HITMARK_ACTION(greet, "Greet", &prop::partner, &prop::greeting);
HITMARK_ACTION(strike, "Strike", &prop::partner, &prop::struckBone, &prop::blow, &prop::power);

#undef HITMARK_ACTION

/// The rise itself belongs to the `sit` or the `lie` before it, so it is reached as the actor straightens.
inline constexpr ElementInfo stand{
    .tag = "stand",
    .label = "Stand Up",
    .attributes = {&prop::markId, &prop::arrival, &prop::beat, &prop::hold, &prop::until},
    .parents = {&path},
    .base = &mark,
    .limit = {limits::actions, "actions"},
};

inline constexpr ElementInfo seat{
    .tag = "seat",
    .label = "Seat",
    .attributes = {&prop::fittingPosition, &prop::fittingEuler},
    .parents = {&actor},
};

inline constexpr ElementInfo grip{
    .tag = "grip",
    .label = "Grip",
    .attributes = {&prop::fittingPosition, &prop::fittingEuler},
    .parents = {&actor},
};

} // namespace hitmark::kinds

namespace hitmark {

inline bool isAction(Kind kind) {
    return kind->base == &kinds::mark;
}

/// Whether it is done with another person.
inline bool needsPartner(Kind kind) {
    return kind->has(prop::partner);
}

/// Whatever kind of action it is. Its `actor` is empty if there is none.
inline Spot targetOfAction(const Element& action) {
    return needsPartner(action.kind) ? action.value(prop::partner) : action.value(prop::actedOn);
}

} // namespace hitmark
