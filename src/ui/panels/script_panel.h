/// .
#pragma once

#include "ui/actions.h"

namespace hitmark::ui {

QWidget* makeScriptPanel(Editor& editor, Actions& actions);

} // namespace hitmark::ui
