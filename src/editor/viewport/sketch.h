/// The Wall and Floor tools: an outline that is being drawn, click by click or as a dragged rectangle.
#pragma once

#include "editor/editor.h"
#include "geometry/camera.h"

namespace hitmark {

/// The point for the next corner. It holds on to corners and walls, to right angles, and to round lengths; Ctrl lets
/// go.
Vec3 sketchPointAt(const Editor& editor, const Camera& camera, const Pointer& pointer);
/// The same for a corner that is dragged, which holds to being in line with its `neighbours`.
Vec3 squaredTo(const Camera& camera, Vec3 point, const std::vector<Vec3>& neighbours);

/// What has been drawn so far, and on to the pointer. Empty unless one of the two tools is in use.
std::vector<Vec3> sketchedOutline(const Editor& editor);

/// A click adds a corner, and a first drag makes a room or a floor.
Gesture sketchGesture(Editor& editor, const Camera& camera, const Pointer& start);
/// Takes a digit or a point of a length, Backspace, or Enter. Returns false for any other key, or if nothing is being
/// drawn.
bool typeInSketch(Editor& editor, int key, const QString& text);
/// Whether `typeInSketch` would take it.
bool sketchTakes(const Editor& editor, int key);

} // namespace hitmark
