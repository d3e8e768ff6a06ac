/// What the timeline and the Script panel share for lines.
#pragma once

#include "editor/editor.h"

#include <QMimeData>
#include <QWidget>

namespace hitmark::ui {

/// By its extension.
bool isSoundFile(const QString& file);
/// The first that is being dragged; empty if there is none.
QString soundFileIn(const QMimeData& dragged);

/// Makes the file the line's recording.
void giveRecording(Editor& editor, QWidget& parent, Uid line, const QString& file);

} // namespace hitmark::ui
