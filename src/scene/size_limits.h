/// Holds a scene to the limits that its kinds declare.
#pragma once

#include "scene/scene.h"

namespace hitmark {

/// An error at the first element that takes the scene past a limit on actors, marks, keys, bones or includes.
std::optional<Diagnostic> sizeProblem(const Scene& scene);

} // namespace hitmark
