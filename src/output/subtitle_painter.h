/// Subtitles on a picture.
#pragma once

#include "stage/stage.h"

#include <QPainter>

namespace hitmark {

/// Whatever is being said, centred above the picture's foot. It is clear of a burn-in.
void paintSubtitles(QPainter& painter, const QRectF& picture, const Stage& stage, double time);

} // namespace hitmark
