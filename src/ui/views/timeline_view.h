/// The Timeline panel. It paints what a `TimelineController` lays out, and hands it the pointer.
#pragma once

#include "editor/timeline/timeline_controller.h"
#include "ui/views/time_view.h"

#include "editor/thumbnails.h"
#include <QScrollBar>

namespace hitmark::ui {

/// What a clip is dragged as: its name, in UTF-8.
inline constexpr const char* clipMimeType = "application/x-hitmark-clip";

class TimelineView : public TimeView {
    Q_OBJECT

public:
    TimelineView(Editor& editor, const Actions& actions);

    TimelineController& controller() { return m_controller; }

protected:
    void paintBody(QPainter& painter) override;
    void paintHeader(QPainter& painter) override;
    void pressBody(const Pointer& pointer) override { m_controller.press(pointer); }
    void pressHeader(const Pointer& pointer) override;
    void selectAt(const Vec2& pixel) override;
    void hover(const Vec2& pixel) override;
    void scrollRows(double pixels) override;

    void mousePressEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void fitScrollBar();
    void revealSelection();
    void paintRowHeader(QPainter& painter, std::size_t index);
    QRectF switchArea(std::size_t row, std::size_t which) const;

    TimelineController m_controller;
    Thumbnails m_thumbnails;
    bool m_isPressed = false;
    QScrollBar m_scrollBar{Qt::Vertical, this};
};

} // namespace hitmark::ui
