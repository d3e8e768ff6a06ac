/// What the blows of others' `strike`s do to an actor: bone forces and a catching step, or a fall.
#pragma once

#include "stage/stage.h"

namespace hitmark {

/// A blow that fells one who has a rag doll.
struct Knockdown {
    double time = 0;
    BoneIndex bone = noBone;
    Vec3 point{0}; ///< These two are in the world.
    Vec3 impulse{0};
};

/// Null if no blow fells it.
const Knockdown* knockdownOf(const StageActor& actor);

/// When it goes limp by its rag doll's `time` or by a blow; endless if neither.
double limpTimeOf(const StageActor& actor);

} // namespace hitmark
