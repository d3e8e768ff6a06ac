/// Painting over the picture of a camera.
#pragma once

#include "editor/viewport/view_controller.h"
#include <QPainter>

namespace hitmark::ui {

/// What lies on a view through a camera: the aspect mask, thirds, safe areas, subtitles, and the shot's name.
/// `view` must be looking through one.
void paintShotOverlay(QPainter& painter, const Editor& editor, const ViewController& view);
/// Says so while the picture is ahead of the simulation.
void paintSimulationNote(QPainter& painter, const Editor& editor, const QRectF& area);

} // namespace hitmark::ui
