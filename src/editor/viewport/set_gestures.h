/// Drags that put something down on whatever is under the pointer.
#pragma once

#include "editor/viewport/picking.h"

namespace hitmark {

/// Moves a touch of a level surface to whole steps from `start`, which for something new is the origin of the grid.
Touch steppedTouch(const Editor& editor, const Camera& camera, const Pointer& pointer, Touch touch,
                   const Vec3& start = Vec3(0));

/// Adds the item that the Place tool holds, and moves it for as long as the button is down.
Gesture placeGesture(Editor& editor, const Camera& camera, const Pointer& start);
/// One undo step. Says why if it cannot go there.
void dropItemAt(Editor& editor, const Camera& camera, const Vec2& pixel, const std::string& item);

/// Lets `level`, the usual drag of the selection, give way to one that follows the surfaces, if the selection is a
/// single mark that stands on the floor, or a hand prop. Shift still lifts.
Gesture overSurfaces(Editor& editor, const Camera& camera, Gesture level);

/// Ties a mark that has just been previewed to the prop that it is on or beside.
void tieDroppedMark(Editor& editor, Uid mark, Uid touched);

} // namespace hitmark
