/// The attributes of the scene itself, and those that several features share. Each feature declares its own in its
/// `schema.h`. Defaults are part of the format: changing one changes saved scenes.
#pragma once

#include "scene/property.h"

namespace hitmark::prop {

using enum ValueType;

inline constexpr Property<double> version{{
    .name = "version",
    .type = Number,
    .help = "The format's version",
    .fallback = "1",
    .min = 1,
}};
inline constexpr Property<double> fps{{
    .name = "fps",
    .type = Ratio,
    .label = "Frame rate",
    .help = "Frames a second, such as 24 or 24000/1001",
    .unit = "fps",
    .fallback = "24",
    .min = 1,
    .max = 1000,
    .examples = "24 25 30 48 50 60 24000/1001 30000/1001",
}};
inline constexpr Property<TimeRef> duration{{
    .name = "duration",
    .type = Time,
    .label = "Duration",
    .help = "Without it, the scene ends with its last timed thing",
}};
inline constexpr Property<std::string> id{{
    .name = "id",
    .type = Id,
    .label = "Id",
    .help = "What times and targets call it; renaming updates them",
    .required = true,
}};
inline constexpr Property<std::string> name{{
    .name = "name",
    .type = Text,
    .label = "Name",
    .help = "Free text, shown in place of the id",
    .cosmetic = true,
}};
inline constexpr Property<std::string> file{{
    .name = "file",
    .type = File,
    .label = "File",
    .help = "Relative to the scene file",
}};
inline constexpr Property<TimeRef> time{{
    .name = "time",
    .type = Time,
    .label = "Time",
    .help = "Seconds, frames (60f), a mark (actor.mark) or a cue",
    .required = true,
}};
inline constexpr Property<TimeRef> start{{
    .name = "start",
    .type = Time,
    .label = "Start",
    .help = "Seconds, frames (60f), a mark (actor.mark) or a cue",
    .fallback = "0",
}};
inline constexpr Property<TimeRef> end{{
    .name = "end",
    .type = Time,
    .label = "End",
    .help = "Seconds, frames (60f), a mark (actor.mark) or a cue",
}};
inline constexpr Property<TimeRef> from{{
    .name = "from",
    .type = ClipTime,
    .label = "From",
    .help = "Where the clip starts, in seconds or its own frames (2f)",
    .fallback = "0",
}};
inline constexpr Property<TimeRef> to{{
    .name = "to",
    .type = ClipTime,
    .label = "To",
    .help = "Where the clip ends, in seconds or its own frames (14f)",
}};
inline constexpr Property<std::string> mappedBone{{
    .name = "bone",
    .type = BoneName,
    .label = "Bone",
    .help = "A bone of this model",
    .required = true,
}};
inline constexpr Property<std::string> markId{{
    .name = "id",
    .type = Id,
    .label = "Id",
    .help = "What times call it; renaming updates them",
}};
inline constexpr Property<std::string> bone{{
    .name = "bone",
    .type = BoneName,
    .label = "Bone",
    .help = "Without one, the whole actor",
}};
inline constexpr Property<hitmark::Target> target{{
    .name = "target",
    .type = ValueType::Target,
    .label = "Target",
    .help = "An actor, or actor:bone",
    .required = true,
}};
inline constexpr Property<Duration> easing{{
    .name = "blend",
    .type = Number,
    .label = "Blend",
    .help = "The ease in before the start, and out after the end",
    .unit = "s",
    .fallback = "0.4",
    .min = 0,
    .max = 1e6,
}};
inline constexpr Property<double> seed{{
    .name = "seed",
    .type = Number,
    .label = "Seed",
    .help = "Another number gives another variation",
    .fallback = "0",
    .min = 0,
    .max = 4294967295.0,
    .whole = true,
}};
inline constexpr Property<double> aspect{{
    .name = "aspect",
    .type = Ratio,
    .label = "Aspect",
    .help = "The picture's width over its height, such as 16/9 or 2.39",
    .fallback = "16/9",
    .min = 0.1,
    .max = 10,
    .examples = "16/9 1.85 2.39 4/3 1 9/16",
}};

} // namespace hitmark::prop
