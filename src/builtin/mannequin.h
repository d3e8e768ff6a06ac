/// The plain built-in figure, whose bones the soldiers and the people have too.
#pragma once

#include "rig/skeleton/model.h"

namespace hitmark {

/// 1.75 m tall, with its soles on the ground and its arms at its sides. No bone is turned at rest.
Model mannequinBody();

} // namespace hitmark
