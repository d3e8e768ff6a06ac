/// The check that people stay for the talk that they are in, once its lines have been rewritten.
#pragma once

#include "scene/scene.h"
#include "stage/stage.h"

namespace hitmark {

Diagnostics reviewTalk(const Scene& scene, const Stage& stage);

} // namespace hitmark
