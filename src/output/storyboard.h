/// The storyboard: pictures of each shot, on paper.
#pragma once

#include "base/progress.h"
#include "io/export/frame_range.h"
#include "output/board_layout.h"
#include "stage/stage.h"

#include <QByteArray>
#include <QString>

namespace hitmark {

struct Storyboard {
    QByteArray pdf;
    Names warnings;
};

/// Panels for each shot in the range, and then a floor plan. Needs a Qt application.
Storyboard storyboardOf(const Stage& stage, const QString& title, const FrameRange& frames, const BoardOptions& options,
                        const Progress& progress);

} // namespace hitmark
