/// Drags that change the scene. Each works from the scene as it is when the gesture is made.
#pragma once

#include "editor/viewport/handles.h"

namespace hitmark {

/// Keeps `anchor` under the pointer at its own height, or with Shift straight above or below itself, and moves the
/// selection with it.
Gesture levelDrag(Editor& editor, const Camera& camera, const Vec3& anchor, const QString& label);

/// Moves the spot at which an action is done round its target; or over another thing that suits, makes that the target.
Gesture actionDrag(Editor& editor, const Camera& camera, Uid action, const Vec3& spot);
Gesture handleDrag(Editor& editor, const Camera& camera, const Handle& handle, const Pointer& start);

/// Drags out the arrow of a force, from `tip`, in the plane of the picture.
Gesture forceDrag(Editor& editor, const Camera& camera, const Vec3& tip,
                  const std::function<Edit(const Vec3&)>& withVector);

} // namespace hitmark
