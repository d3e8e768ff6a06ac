/// Painting the body of the timeline.
#pragma once

#include "editor/timeline/timeline_controller.h"

#include "editor/thumbnails.h"
#include <QPainter>

namespace hitmark::ui {

/// The items of the rows that fall inside `area`, and the ties between them.
void paintTimelineRows(QPainter& painter, const Editor& editor, const TimelineController& timeline,
                       const TimeAxis& axis, const QRectF& area, const Thumbnails& thumbnails);

} // namespace hitmark::ui
