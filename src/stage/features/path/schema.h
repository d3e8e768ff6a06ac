/// The `path` element and its marks, which the file calls `AP`.
#pragma once

#include "stage/features/actor/schema.h"

namespace hitmark::prop {

inline constexpr Property<std::string> solver{{
    .name = "solver",
    .type = Choice,
    .label = "Solver",
    .help = "Natural always solves; strict uses one arc for each leg",
    .fallback = "natural",
    .choices = "natural strict",
}};
inline constexpr Property<double> cruise{{
    .name = "cruise",
    .type = Number,
    .label = "Cruise",
    .help = "The speed at marks that have none of their own",
    .unit = "m/s",
    .fallback = "1.4",
    .min = 1e-4,
    .max = 1e6,
}};
inline constexpr Property<double> accel{{
    .name = "accel",
    .type = Number,
    .label = "Acceleration",
    .help = "How fast the speed changes",
    .unit = "m/s²",
    .fallback = "1.5",
    .min = 1e-4,
    .max = 1e6,
}};
inline constexpr Property<std::string> face{{
    .name = "face",
    .type = Choice,
    .label = "Face",
    .help = "Whether the actor turns to face its travel",
    .fallback = "travel",
    .choices = "travel none",
}};
inline constexpr Property<bool> closed{{
    .name = "loop",
    .type = Flag,
    .label = "Loop",
    .help = "Go back to the first mark and round again, without end",
    .fallback = "false",
}};
inline constexpr Property<std::string> route{{
    .name = "route",
    .type = Choice,
    .label = "Route",
    .help = "Round the set, or straight through it",
    .choices = "around direct",
}};
inline constexpr Property<hitmark::Spot> at{{
    .name = "at",
    .type = ValueType::Spot,
    .label = "Rides on",
    .help = "A thing, or another actor's mark, in whose frame the position and heading are",
}};
inline constexpr Property<Vec3> p0{{
    .name = "p0",
    .type = Vector,
    .label = "Position",
    .help = "Where the mark is",
    .unit = "m",
}};
inline constexpr Property<double> speed{{
    .name = "speed",
    .type = Number,
    .label = "Speed",
    .help = "How fast the actor passes",
    .unit = "m/s",
    .min = 0,
    .max = 1e6,
}};
inline constexpr Property<double> markAccel{{
    .name = "accel",
    .type = Number,
    .label = "Acceleration",
    .help = "How fast the speed changes on the way here, in place of the path's",
    .unit = "m/s²",
    .min = 1e-4,
    .max = 1e6,
}};
inline constexpr Property<Vec3> v0{{
    .name = "v0",
    .type = Vector,
    .label = "Velocity",
    .help = "Pins both speed and direction",
    .unit = "m/s",
    .min = -1e6,
    .max = 1e6,
}};
inline constexpr Property<TimeRef> arrival{{
    .name = "time",
    .type = Time,
    .label = "Arrival",
    .help = "Pins the arrival to a time, a mark or a cue",
}};
inline constexpr Property<Duration> hold{{
    .name = "hold",
    .type = Number,
    .label = "Hold",
    .help = "How long the actor stands here",
    .unit = "s",
    .fallback = "0",
    .min = 0,
    .max = 1e6,
}};
inline constexpr Property<double> heading{{
    .name = "heading",
    .type = Number,
    .label = "Heading",
    .help = "The facing while standing here, about +Y from +Z",
    .unit = "°",
}};
inline constexpr Property<hitmark::Spot> toward{{
    .name = "toward",
    .type = ValueType::Spot,
    .label = "Turn to, on arrival",
    .help = "A thing or a mark to face while standing here",
}};
inline constexpr Property<hitmark::Spot> facing{{
    .name = "facing",
    .type = ValueType::Spot,
    .label = "Face all the way",
    .help = "A thing or a mark to keep facing on the way here, going backwards or sideways as needed",
}};
inline constexpr Property<TimeRef> until{{
    .name = "until",
    .type = Time,
    .label = "Until",
    .help = "Stay here until this time; the hold is then the least wait",
}};
inline constexpr Property<Vec3> a0{{
    .name = "a0",
    .type = Vector,
    .help = "Always recomputed",
    .unit = "m/s²",
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

void checkPath(const Element& element, Diagnostics& found);
void checkMark(const Element& element, Diagnostics& found);

inline constexpr ElementInfo path{
    .tag = "path",
    .label = "Path",
    .attributes = {&prop::solver, &prop::cruise, &prop::accel, &prop::face, &prop::closed, &prop::route},
    .parents = {&actor},
    .single = true,
    .leads = true,
    .check = checkPath,
};

inline constexpr ElementInfo mark{
    .tag = "AP",
    .label = "Mark",
    .attributes = {&prop::markId, &prop::at, &prop::p0, &prop::speed, &prop::markAccel, &prop::v0, &prop::arrival,
                   &prop::hold, &prop::until, &prop::heading, &prop::toward, &prop::facing, &prop::a0},
    .parents = {&path},
    .limit = {limits::marks, "marks"},
    .check = checkMark,
};

} // namespace hitmark::kinds
