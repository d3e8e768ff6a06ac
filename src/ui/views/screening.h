/// The full-screen view.
#pragma once

#include "editor/viewport/view_controller.h"
#include "ui/views/picture_widget.h"

namespace hitmark::ui {

/// Plays the cut on the whole screen, with only its subtitles over it. Space pauses; any other key, or a click, closes
/// it.
class Screening : public PictureWidget {
    Q_OBJECT

public:
    /// `view` is shown if the scene has no camera. It deletes itself when it closes.
    Screening(Editor& editor, const Orbit& view, QWidget& owner);

protected:
    bool event(QEvent* event) override;
    void paint(QPainter& painter) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    Editor& m_editor;
    Orbit m_orbit;
};

} // namespace hitmark::ui
