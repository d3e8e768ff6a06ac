/// Renaming, which keeps whole what one element says of another.
#pragma once

#include "scene/scene.h"

namespace hitmark {

/// Gives the element a new id and updates all that refers to it. Refuses an id that is taken, or is no id.
Result<Scene> renameId(const Scene& scene, Uid element, const std::string& newId);

} // namespace hitmark
