/// The built-in figure: its body, and the clips that it and the soldiers play.
#pragma once

#include "rig/skeleton/model.h"

namespace hitmark {

/// 1.75 m tall, with its soles on the ground and its arms at its sides. No bone is turned at rest.
Model mannequinBody();

/// idle, walk, run, wave, punch, kick and throw. Here and below, `skeleton` is the mannequin's.
std::vector<Animation> mannequinAnimations(const Skeleton& skeleton);

/// An overhand cut with the right arm, behind a raised left. It loops.
Animation swordAttack(const Skeleton& skeleton);

} // namespace hitmark
