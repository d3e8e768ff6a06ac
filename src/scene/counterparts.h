/// Telling which element of one version of a scene stands for which of another.
#pragma once

#include "scene/scene.h"

namespace hitmark {

/// `scene`, with each element under the uid of its counterpart in `other`, so that a selection, a handle or a view
/// through a camera carries over from one to the other. Counterparts are of one kind, in holders that are counterparts.
/// They have the same id, or else were once the same element, or else have no id and come in the same order.
Scene withUidsOf(const Scene& scene, const Scene& other);

} // namespace hitmark
