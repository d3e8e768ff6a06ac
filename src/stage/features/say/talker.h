/// The part of an actor who speaks or is spoken to: the mouth, the gestures and the looks.
#pragma once

#include "stage/compiler/thing_compiler.h"

namespace hitmark {

bool isInDialogue(Graph& graph, Uid actor);
/// May give null.
PartPtr compileTalker(ThingCompiler& thing);

} // namespace hitmark
