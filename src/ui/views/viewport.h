/// A view of the stage. It paints what a `ViewController` sees, and hands it the pointer.
#pragma once

#include "editor/viewport/view_controller.h"
#include "ui/actions.h"
#include "ui/views/label_layer.h"
#include "ui/views/picture_widget.h"

namespace hitmark::ui {

class Viewport : public PictureWidget {
    Q_OBJECT

public:
    Viewport(Editor& editor, const Actions& actions);

    ViewController& controller() { return m_controller; }
    /// Frames the whole scene as soon as the widget has its size.
    void frameAllSoon();

signals:
    void fileDropped(const QString& file, const hitmark::Vec3& groundPosition);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paint(QPainter& painter) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void pointAtTarget(const Vec2& pixel);
    void clickTarget(const QMouseEvent& event);

    Editor& m_editor;
    const Actions& m_actions;
    ViewController m_controller;
    std::optional<Handle> m_hovered;
    std::vector<Label> m_labels; ///< As last painted.
    bool m_wantsFraming = true;
};

} // namespace hitmark::ui
