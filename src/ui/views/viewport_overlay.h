/// Painting over the picture of a working view.
#pragma once

#include "editor/viewport/view_controller.h"
#include "ui/views/label_layer.h"

#include <QPainter>

namespace hitmark::ui {

/// What lies flat on top of the picture: marks, labels, bones, handles and hints. It gives the labels.
std::vector<Label> paintOverlay(QPainter& painter, const Editor& editor, const ViewController& view,
                                const std::optional<Handle>& hovered);

} // namespace hitmark::ui
