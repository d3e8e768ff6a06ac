/// File > Export.
#pragma once

#include "editor/editor.h"

#include <QWidget>

namespace hitmark::ui {

/// Asks for a file, a format and its settings, and bakes or renders the scene.
void exportScene(Editor& editor, QWidget& parent);

} // namespace hitmark::ui
