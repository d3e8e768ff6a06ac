/// Painting what the pointer is doing in a view: a drag's readout, and the picking of a target.
#pragma once

#include "editor/viewport/view_controller.h"

#include <QPainter>

namespace hitmark::ui {

/// It paints nothing unless one of those is going on.
void paintPointerOverlay(QPainter& painter, const Editor& editor, const ViewController& view);

/// Where it shows the readout of a drag. Empty if it shows none.
QRectF readoutArea(const Editor& editor, const ViewController& view);
/// The button beside the prompt that opens the list of targets. Empty in a view that has no prompt.
QRectF targetListButton(const Editor& editor, const ViewController& view);

} // namespace hitmark::ui
