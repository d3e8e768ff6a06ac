/// Adds generated tentacles, bones and skin, to an actor's model.
#pragma once

#include "stage/compiler/thing_compiler.h"

namespace hitmark {

/// Otherwise it drives the model's own bones.
bool isGenerated(const Element& tentacle);

/// Actors with one model and tentacles of one shape share the result.
void growTentacles(ThingCompiler& thing, Figure& figure);

} // namespace hitmark
