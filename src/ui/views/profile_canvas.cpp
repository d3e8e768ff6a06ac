#include "ui/views/profile_canvas.h"

#include "edit/surface_edits.h"
#include "editor/timeline/time_axis.h"
#include "stage/features/surface/schema.h"
#include "ui/theme.h"

#include <QPainter>
#include <QPainterPath>

namespace hitmark::ui {

ProfileCanvas::ProfileCanvas(Editor& editor) : m_editor(editor), m_controller(editor) {
    setMinimumSize(200, 160);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setToolTip("Drag a point or handle; Alt makes a corner. Click the curve to add a point, and right-click one to "
               "remove it.");
    connect(&editor, &Editor::redraw, this, qOverload<>(&QWidget::update));
}

void ProfileCanvas::paintGrid(QPainter& painter) {
    const double metres = roundStep(24 / m_controller.pixelsPerMetre());
    const double step = metres * m_controller.pixelsPerMetre();
    const Vec2 origin = m_controller.pixelOf(Vec3(0));
    for (int line = 0; line * step < std::max(width(), height()); ++line) {
        const Vec2 at = glm::floor(glm::mod(origin, step) + line * step);
        painter.fillRect(QRectF(at.x, 0, 1, height()), faded(Qt::white, std::abs(at.x - origin.x) < 2 ? 0.3 : 0.05));
        painter.fillRect(QRectF(0, at.y, width(), 1), faded(Qt::white, std::abs(at.y - origin.y) < 2 ? 0.3 : 0.05));
    }
    painter.setPen(colors::quiet);
    painter.drawText(rect().adjusted(6, 0, -6, -4), Qt::AlignRight | Qt::AlignBottom, QString("grid %1 m").arg(metres));
}

void ProfileCanvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colors::well);
    const Element* curve = m_controller.curve();
    if (!curve) {
        return;
    }
    m_controller.fit({width(), height()});
    paintGrid(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    const auto at = [&](const Vec3& point) { return toPoint(m_controller.pixelOf(point)); };
    for (const Uid member : curveGroupOf(m_editor.scene(), curve->uid)) {
        const std::vector<Vec3> points = required(m_editor.scene().find(member)).value(prop::points);
        QPainterPath path(points.empty() ? QPointF() : at(points.front()));
        for (std::size_t i = 1; i + 2 < points.size(); i += 3) {
            path.cubicTo(at(points[i]), at(points[i + 1]), at(points[i + 2]));
        }
        painter.strokePath(path,
                           member == curve->uid ? QPen(colors::selected, 2) : QPen(faded(colors::text, 0.3), 1.2));
    }
    const std::vector<Vec3> points = curve->value(prop::points);
    for (std::size_t i = 0; i < points.size(); ++i) {
        painter.setPen(QPen(faded(colors::text, 0.5), 1));
        painter.drawLine(at(points[i]), at(points[(i + 1) / 3 * 3]));
        const bool isAnchor = i % 3 == 0;
        painter.setPen(QPen(isAnchor ? colors::rule : colors::text, 1.2));
        painter.setBrush(isAnchor ? colors::text : colors::well);
        if (isAnchor) {
            painter.drawRect(QRectF(at(points[i]) - QPointF(4, 4), QSizeF(8, 8)));
        } else {
            painter.drawEllipse(at(points[i]), 3, 3);
        }
    }
}

void ProfileCanvas::mousePressEvent(QMouseEvent* event) {
    if (m_editor.isDragging()) {
        m_editor.cancelGesture();
    } else if (event->button() == Qt::RightButton) {
        m_controller.removeAnchorAt(pointerOf(*event).pixel);
    } else {
        m_controller.press(pointerOf(*event));
    }
}

void ProfileCanvas::mouseMoveEvent(QMouseEvent* event) {
    m_editor.moveGesture(pointerOf(*event));
}

void ProfileCanvas::mouseReleaseEvent(QMouseEvent* /*event*/) {
    m_editor.endGesture();
}

} // namespace hitmark::ui
