#pragma once

#include "editor/editor.h"

#include <QWidget>

namespace hitmark::ui {

/// Asks for a file and a range of frames, and bakes the scene.
void exportScene(Editor& editor, QWidget& parent);

} // namespace hitmark::ui
