/// How much space actors and whole scenes take up, for framing a view.
#pragma once

#include "stage/evaluate.h"

namespace hitmark {

/// At one time; a point for an empty handle.
Bounds extentOf(const StageActor& actor, const ActorFrame& frame);
/// The spaces that the whole scene takes up, from its start to its end.
std::vector<Bounds> extentOf(const Stage& stage);

} // namespace hitmark
