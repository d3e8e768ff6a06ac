#pragma once

#include "scene/scene.h"

namespace hitmark {

/// Everything that is wrong with how a scene is written: values, missing and unknown names, repeated ids.
/// What the names refer to is checked when it is compiled.
Diagnostics validate(const Scene& scene);

} // namespace hitmark
