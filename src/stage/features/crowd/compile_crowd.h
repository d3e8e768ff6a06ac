/// A crowd as its handle holds it, for what is solved before the stage is whole.
#pragma once

#include "stage/stage.h"

namespace hitmark {

/// Null unless the actor is a crowd's handle. Only `Stage::crowds` has its `handle` and its `enemies` right.
const Crowd* crowdOf(const StageActor& actor);

} // namespace hitmark
