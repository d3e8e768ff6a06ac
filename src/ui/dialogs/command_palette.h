/// Finding a command by its name.
#pragma once

#include "ui/actions.h"

namespace hitmark::ui {

/// Lets the user find any command by typing part of its name, and runs it. Those that cannot apply come last.
void showCommandPalette(const Actions& actions, const Editor& editor, QWidget& window);

} // namespace hitmark::ui
