/// An actor's colliders: the spheres and boxes by which it is hit. One with a model and none written gets one fitted.
#pragma once

#include "geometry/volume.h"
#include "stage/evaluate.h"
#include "stage/features/feature.h"

namespace hitmark {

struct Collider {
    Uid element = 0; ///< 0 for one that was fitted without being asked for.
    BoneIndex bone = noBone;
    Volume volume; ///< In the frame of the actor or the bone.
};

std::span<const Collider> collidersOf(const StageActor& actor);

/// In the world.
Volume volumeOf(Evaluator& evaluator, std::size_t actor, const Collider& collider);

/// Its `radius`, `size` and `center`, for the inspector.
SolvedValues solvedSizesOf(const Volume& volume);

} // namespace hitmark
