/// .
#pragma once

#include "ui/actions.h"

namespace hitmark::ui {

QWidget* makeShotList(Editor& editor, Actions& actions);

} // namespace hitmark::ui
