/// The Script panel: the lines in the order in which they are written, and a field to type the next one in.
#pragma once

#include "ui/actions.h"

namespace hitmark::ui {

QWidget* makeScriptPanel(Editor& editor, Actions& actions);
/// Gives the keyboard to the field of the window's Script panel.
void startTypingLine(QWidget& window);
/// Opens the words of the selected line for typing.
void startRewritingLine(QWidget& window);

} // namespace hitmark::ui
