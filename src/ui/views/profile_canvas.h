/// The drawing area of the profile panel. It paints what a `ProfileController` lays out, and hands it the pointer.
#pragma once

#include "editor/profile_controller.h"

#include <QWidget>

namespace hitmark::ui {

class ProfileCanvas : public QWidget {
    Q_OBJECT

public:
    explicit ProfileCanvas(Editor& editor);

    ProfileController& controller() { return m_controller; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void paintGrid(QPainter& painter);

    Editor& m_editor;
    ProfileController m_controller;
};

} // namespace hitmark::ui
