/// The `play` element: a strip that plays one clip.
#pragma once

#include "stage/features/actor/schema.h"

namespace hitmark::prop {

inline constexpr Property<std::string> clip{{
    .name = "clip",
    .type = ClipName,
    .label = "Clip",
    .help = "One of the model's clips",
    .required = true,
}};
inline constexpr Property<std::string> loop{{
    .name = "loop",
    .type = Choice,
    .label = "Loop",
    .help = "Repeat the clip, or play it to and fro",
    .fallback = "false",
    .choices = "false true pingpong",
}};
inline constexpr Property<double> rate{{
    .name = "rate",
    .type = Number,
    .label = "Rate",
    .help = "2 plays twice as fast; below 0 plays backwards",
    .unit = "×",
    .fallback = "1",
    .min = -1000,
    .max = 1000,
}};
inline constexpr Property<Duration> fade{{
    .name = "blend",
    .type = Number,
    .label = "Blend",
    .help = "The fade in after the start, and out after the end",
    .unit = "s",
    .fallback = "0.2",
    .min = 0,
    .max = 1e6,
}};
inline constexpr Property<std::string> sync{{
    .name = "sync",
    .type = Choice,
    .label = "Sync",
    .help = "Advance by time, or by distance travelled",
    .fallback = "time",
    .choices = "time distance",
}};
inline constexpr Property<double> stride{{
    .name = "stride",
    .type = Number,
    .label = "Stride",
    .help = "Distance for one play when synced to distance; measured if not given",
    .unit = "m",
    .min = 1e-4,
}};
inline constexpr Property<Names> mask{{
    .name = "mask",
    .type = BoneNames,
    .label = "Mask",
    .help = "Move only these bones and those below them",
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

inline constexpr ElementInfo play{
    .tag = "play",
    .label = "Clip strip",
    .attributes = {&prop::clip, &prop::start, &prop::end, &prop::loop, &prop::rate, &prop::fade, &prop::from, &prop::to,
                   &prop::mask, &prop::sync, &prop::stride},
    .parents = {&actor},
};

} // namespace hitmark::kinds
