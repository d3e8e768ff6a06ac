/// The `pose` element: a still pose of the author's own, which any humanoid can play as a clip.
#pragma once

#include "stage/features/play/schema.h"

namespace hitmark::prop {

inline constexpr Property<Names> poseMask{{
    .name = "mask",
    .type = BoneNames,
    .label = "Mask",
    .help = "Where a strip gives no mask, it moves only these bones and those below them",
}};
inline constexpr Property<Vec3> bendEuler{{
    .name = "euler",
    .type = Vector,
    .label = "Rotation",
    .help = "About X, then Y, then Z, from the built-in man's rest pose",
    .unit = "°",
    .fallback = "0 0 0",
}};
inline constexpr Property<Vec3> bendPosition{{
    .name = "position",
    .type = Vector,
    .label = "Position",
    .help = "From where it is at rest",
    .unit = "m",
    .fallback = "0 0 0",
    .min = -100,
    .max = 100,
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

inline constexpr ElementInfo pose{
    .tag = "pose",
    .label = "Pose",
    .attributes = {&prop::id, &prop::poseMask},
    .parents = {&scene},
    .limit = {limits::poses, "poses"},
};

inline constexpr ElementInfo bend{
    .tag = "bend",
    .label = "Bend",
    .attributes = {&prop::mappedBone, &prop::bendEuler, &prop::bendPosition},
    .parents = {&pose},
};

} // namespace hitmark::kinds
