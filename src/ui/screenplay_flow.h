/// Bringing a scene of a screenplay into the editor.
#pragma once

#include "editor/editor.h"

#include <QWidget>

namespace hitmark::ui {

/// Asks which scene, if the script has several, and adds it as one step that can be undone.
void importScreenplay(Editor& editor, QWidget& parent, const QString& file);

} // namespace hitmark::ui
