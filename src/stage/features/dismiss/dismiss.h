/// Warnings that are dismissed for good. One is known by its code and by what it is about, so it stays dismissed when
/// its time or its figures change.
#pragma once

#include "scene/scene.h"

namespace hitmark {

/// The element that dismisses it.
Element dismissalOf(const Scene& scene, const Diagnostic& warning);
void dropDismissed(const Scene& scene, Diagnostics& diagnostics);

} // namespace hitmark
