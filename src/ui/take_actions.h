/// The commands for takes, and the toolbar's chooser.
#pragma once

#include "ui/actions.h"

namespace hitmark::ui {

void addTakeActions(Actions& actions, Editor& editor, QWidget& window);
/// A button that names the current take. Its menu has the others, and the commands.
QWidget* makeTakeChooser(const Actions& actions, Editor& editor, QWidget& window);

} // namespace hitmark::ui
