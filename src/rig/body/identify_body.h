/// Recognises a human body in any rig.
#pragma once

#include "rig/skeleton/model.h"

namespace hitmark {

/// Fills in the skeleton's `bodyParts` and `isHumanoid`, from its shape, skin and motion, with names as hints. Parts
/// that are already there are the file's own word, and are believed. A rig that is no humanoid gets only those parts
/// that its names state. A humanoid with loose feet also gets stand-ins for them.
void identifyBody(Model& model);

} // namespace hitmark
