/// The `crowd` element: agents in ranks round one path.
#pragma once

#include "stage/features/gait/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/ragdoll/schema.h"

namespace hitmark::prop {

inline constexpr Property<std::string> crowdModel{{
    .name = "model",
    .type = ModelName,
    .label = "Model",
    .help = "Of every agent",
    .fallback = "mannequin",
}};
inline constexpr Property<double> agentCount{{
    .name = "count",
    .type = Number,
    .label = "Count",
    .help = "How many agents",
    .fallback = "100",
    .min = 0,
    .whole = true,
}};
inline constexpr Property<double> columns{{
    .name = "columns",
    .type = Number,
    .label = "Columns",
    .help = "How many stand abreast in a rank",
    .fallback = "10",
    .min = 1,
    .whole = true,
}};
inline constexpr Property<double> spacing{{
    .name = "spacing",
    .type = Number,
    .label = "Spacing",
    .help = "Between neighbours in rank and in file",
    .unit = "m",
    .fallback = "1.5",
    .min = 0.01,
    .max = 1000,
}};
inline constexpr Property<double> agentRadius{{
    .name = "radius",
    .type = Number,
    .label = "Radius",
    .help = "Of each agent's personal space",
    .unit = "m",
    .fallback = "0.4",
    .min = 0.005,
    .max = 100,
}};
inline constexpr Property<double> variety{{
    .name = "variety",
    .type = Number,
    .label = "Variety",
    .help = "How much agents differ in size, step and colour",
    .unit = "×",
    .fallback = "1",
    .min = 0,
    .max = 4,
}};
inline constexpr Property<Names> enemy{{
    .name = "enemy",
    .type = ActorNames,
    .label = "Enemy",
    .help = "The crowds that this one attacks",
    .refersTo = "crowd",
}};
inline constexpr Property<double> engage{{
    .name = "engage",
    .type = Number,
    .label = "Engage",
    .help = "It breaks ranks this near to the enemy",
    .unit = "m",
    .fallback = "10",
    .min = 0,
    .max = 1e6,
}};
inline constexpr Property<std::string> attack{{
    .name = "attack",
    .type = ClipName,
    .label = "Attack clip",
    .help = "Played over and over in a fight; by default the model's attack or punch",
}};
inline constexpr Property<double> lethality{{
    .name = "lethality",
    .type = Number,
    .label = "Lethality",
    .help = "The chance that a second of attack fells the opponent",
    .fallback = "0",
    .min = 0,
    .max = 1,
}};
inline constexpr Property<std::vector<double>> without{{
    .name = "without",
    .type = Numbers,
    .label = "Removed agents",
    .help = "The numbers of agents whose places are left empty",
    .min = 0,
    .whole = true,
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

inline constexpr ElementInfo crowd{
    .tag = "crowd",
    .label = "Crowd",
    .attributes = {&prop::id,      &prop::name,    &prop::crowdModel,  &prop::hide,        &prop::agentCount,
                   &prop::columns, &prop::spacing, &prop::agentRadius, &prop::parentThing, &prop::position,
                   &prop::euler,   &prop::color,   &prop::seed,        &prop::variety,     &prop::enemy,
                   &prop::engage,  &prop::attack,  &prop::lethality,   &prop::toughness,   &prop::without,
                   &prop::mute,    &prop::solo,    &prop::lock},
    .parents = {&scene},
    .children = {&path, &gait},
    .base = &actor,
    .limit = actor.limit,
};

} // namespace hitmark::kinds
