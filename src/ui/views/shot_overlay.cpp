#include "ui/views/shot_overlay.h"

#include "output/subtitle_painter.h"
#include "stage/features/look/look.h"
#include "ui/theme.h"

namespace hitmark::ui {

namespace {

void paintNote(QPainter& painter, const QPointF& at, Qt::Alignment anchor, const QString& text, const QColor& ink) {
    QFont font = painter.font();
    font.setPixelSize(11);
    painter.setFont(font);
    painter.setRenderHint(QPainter::Antialiasing);
    const double width = painter.fontMetrics().horizontalAdvance(text) + 16;
    const QRectF area(at.x() - (anchor == Qt::AlignHCenter ? width / 2 : 0), at.y(), width, 20);
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(colors::rule, 0.75));
    painter.drawRoundedRect(area, 4, 4);
    painter.setPen(ink);
    painter.drawText(area, Qt::AlignCenter, text);
}

} // namespace

void paintShotOverlay(QPainter& painter, const Editor& editor, const ViewController& view) {
    const QRectF whole(0, 0, view.size.x, view.size.y);
    const auto part = [&](double share) {
        const Vec2 size = glm::round(view.frameSize() * share);
        return QRectF(toPoint(glm::round((view.size - size) / 2.0)), QSizeF(size.x, size.y));
    };
    const QRectF frame = part(1);
    for (const QRect& side : QRegion(whole.toRect()).subtracted(frame.toRect())) {
        painter.fillRect(side, faded(colors::rule, 0.86));
    }
    painter.setBrush(Qt::NoBrush);
    if (editor.modes().guides) {
        painter.setPen(faded(Qt::white, 0.35));
        for (const double third : {1.0 / 3, 2.0 / 3}) {
            const QPointF at =
                frame.topLeft() + QPointF(std::round(frame.width() * third), std::round(frame.height() * third));
            painter.drawLine(QPointF(at.x(), frame.top()), QPointF(at.x(), frame.bottom()));
            painter.drawLine(QPointF(frame.left(), at.y()), QPointF(frame.right(), at.y()));
        }
        // Action safe and title safe, as SMPTE ST 2046-1 has them.
        painter.setPen(QPen(faded(Qt::white, 0.45), 1, Qt::DashLine));
        painter.drawRect(part(0.93));
        painter.drawRect(part(0.9));
    }
    painter.setPen(editor.modes().autoKey ? QPen(colors::danger, 3) : QPen(faded(Qt::white, 0.3)));
    painter.drawRect(frame);
    if (editor.modes().subtitles) {
        paintSubtitles(painter, frame, editor.stage(), editor.time());
    }
    paintNote(painter, {6, 6}, Qt::AlignLeft, view.name(), colors::text);
    const bool isAimed = !looksOf(editor.stage().actors[required(view.lookedThrough())]).empty();
    if (const QString hint = QString(isAimed ? "Drag" : "Drag aims  ·  Middle-drag") +
                             " circles  ·  Shift-drag slides  ·  Wheel moves in";
        view.size.x > 470) {
        paintNote(painter, {whole.center().x(), whole.bottom() - 26}, Qt::AlignHCenter, hint, colors::text.darker(115));
    }
}

void paintSimulationNote(QPainter& painter, const Editor& editor, const QRectF& area) {
    if (const Simulator& simulator = editor.simulator(); simulator.isBusy() && editor.time() >= simulator.reached()) {
        paintNote(painter, {area.center().x(), 32}, Qt::AlignHCenter,
                  QString("Simulated to %1 s%2")
                      .arg(simulator.reached())
                      .arg(simulator.isStaleAt(editor.time()) ? "  ·  showing the old result" : "…"),
                  colors::selected);
    }
}

} // namespace hitmark::ui
