/// The Collect command, with its dialogs.
#pragma once

#include "editor/editor.h"

#include <QWidget>

namespace hitmark::ui {

/// Asks for a new folder, and copies the scene into it with every file that it needs.
void collectInteractively(Editor& editor, QWidget& parent);

} // namespace hitmark::ui
