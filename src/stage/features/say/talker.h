/// The part of an actor who speaks or is spoken to: the mouth, the gestures and the looks.
#pragma once

#include "stage/compiler/thing_compiler.h"

namespace hitmark {

/// Null for an actor with no model.
PartPtr compileTalker(ThingCompiler& thing);

} // namespace hitmark
