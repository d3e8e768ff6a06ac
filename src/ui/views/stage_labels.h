/// Which names, times and measures a working view shows, and where.
#pragma once

#include "editor/viewport/handles.h"
#include "ui/views/label_layer.h"

namespace hitmark::ui {

/// In the painter's font. Those of the selection are placed first; the rest move aside for them, or are left out.
std::vector<Label> labelsOf(const QPainter& painter, const Editor& editor, const Camera& camera,
                            const std::vector<MarkRef>& marks, const std::vector<Handle>& handles,
                            const QRectF& keptClear = {});

} // namespace hitmark::ui
