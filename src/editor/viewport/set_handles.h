/// The knobs by which a wall, a floor, stairs, a door or a window is reshaped.
#pragma once

#include "editor/viewport/handles.h"

namespace hitmark {

/// With no outlines yet. None for any other actor.
std::vector<Handle> setHandlesOf(const Editor& editor, const Camera& camera, Uid actor);

} // namespace hitmark
