/// The arrows on a panel of the boards: white ones for the camera, and coloured ones for the actors.
#pragma once

#include "output/shot_panels.h"

#include <QPainter>

namespace hitmark {

/// Returns what they cover.
std::vector<QRectF> paintCameraArrows(QPainter& painter, const QRectF& picture, std::span<const ShotMove> moves);

/// For a camera that goes along with someone, which no arrow can show. Returns what it covers.
QRectF paintTrackingTag(QPainter& painter, const QRectF& picture);

/// Each way as `camera` sees it at `time`, where the set does not hide it. They keep off faces and `covered`.
void paintTravelArrows(QPainter& painter, const QRectF& picture, const Stage& stage, double time, const Camera& camera,
                       std::span<const Travel> travels, std::span<const QRectF> covered);

} // namespace hitmark
