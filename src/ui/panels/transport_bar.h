/// The bar under the viewport.
#pragma once

#include "ui/actions.h"

namespace hitmark::ui {

/// Play, step, the time and its units, the playback rate, and keying.
QToolBar* makeTransportBar(Editor& editor, const Actions& actions);

} // namespace hitmark::ui
