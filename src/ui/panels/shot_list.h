/// The Shots panel: the shot list, in which a click goes to a shot, and its name and note can be typed.
#pragma once

#include "ui/actions.h"

namespace hitmark::ui {

QWidget* makeShotList(Editor& editor, Actions& actions);

} // namespace hitmark::ui
