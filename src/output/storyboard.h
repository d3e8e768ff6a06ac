/// The storyboard: a picture of each shot, on paper.
#pragma once

#include "base/progress.h"
#include "io/export/frame_range.h"
#include "stage/stage.h"

#include <QByteArray>
#include <QString>

namespace hitmark {

/// A PDF with a frame for each shot in the range, and then a floor plan. Needs a Qt application.
QByteArray storyboardOf(const Stage& stage, const QString& title, const FrameRange& frames, const Progress& progress);

} // namespace hitmark
