#include "ui/views/time_view.h"

#include "editor/timeline/timeline_controller.h"
#include "ui/theme.h"

namespace hitmark::ui {

TimeView::TimeView(Editor& editor, const Actions& actions) : m_editor(editor), m_actions(actions) {
    setMouseTracking(true);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(headerWidth + 120, 90);
    connect(&editor, &Editor::redraw, this, qOverload<>(&QWidget::update));
    connect(&editor.playback(), &Playback::stateChanged, this, qOverload<>(&QWidget::update));
    connect(&editor.playback(), &Playback::timeChanged, this, [this] {
        if (!m_followsScene && !m_editor.isDragging() &&
            (m_editor.time() < m_axis.start || m_editor.time() > m_axis.end())) {
            m_axis.start = m_editor.time() - 0.1 * (m_axis.end() - m_axis.start);
        }
    });
    connect(&editor.document(), &Document::opened, this, &TimeView::frameAll);
    connect(&editor.document(), &Document::committed, this, &TimeView::fitIfFollowing);
}

void TimeView::frameAll() {
    m_followsScene = true;
    fitIfFollowing();
}

void TimeView::fitIfFollowing() {
    if (m_followsScene) {
        // In steps, and with room to spare, so that small edits do not move everything and there is space to drag into.
        const double step = roundStep(std::max(m_editor.stage().duration, 4.0) / 12);
        m_axis.fit({0, std::ceil(std::max(m_editor.stage().duration, 4.0) / step + 0.5) * step});
        update();
    }
}

void TimeView::resizeEvent(QResizeEvent* /*event*/) {
    m_axis.width = width() - headerWidth;
    fitIfFollowing();
}

void TimeView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    QFont small = font();
    small.setPixelSize(12);
    painter.setFont(small);
    painter.fillRect(rect(), colors::panel);
    paintRuler(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipRect(header());
    paintHeader(painter);
    painter.setClipRect(body());
    paintBody(painter);
    painter.setClipRect(rect().adjusted(headerWidth, 0, 0, 0));
    paintPlayhead(painter);
    painter.setClipping(false);
    painter.fillRect(headerWidth - 1, 0, 1, height(), colors::rule);
}

void TimeView::paintRuler(QPainter& painter) {
    painter.fillRect(0, 0, width(), rulerHeight, colors::well);
    painter.setClipRect(rect().adjusted(headerWidth, 0, 0, 0));
    const QColor outside = faded(colors::rule, 0.55);
    painter.fillRect(QRectF(QPointF(0, rulerHeight), QPointF(m_axis.xOf(0), height())), outside);
    painter.fillRect(QRectF(QPointF(std::min<double>(m_axis.xOf(m_editor.stage().duration), width()), rulerHeight),
                            QPointF(width(), height())),
                     outside);
    if (const std::optional<TimeSpan> loop = m_editor.playback().loopRange()) {
        const QRectF band(QPointF(m_axis.xOf(loop->start), 0), QPointF(m_axis.xOf(loop->end), height()));
        painter.fillRect(band, faded(colors::accent, 0.1));
        painter.fillRect(QRectF(band.left(), 0, band.width(), 4), colors::accent);
        painter.fillRect(QRectF(band.left() - 1, 0, 3, rulerHeight), colors::accent);
        painter.fillRect(QRectF(band.right() - 2, 0, 3, rulerHeight), colors::accent);
    }
    if (const Simulator& simulator = m_editor.simulator(); simulator.hasWork()) {
        const auto strip = [&](double until, const QColor& color) {
            painter.fillRect(QRectF(QPointF(m_axis.xOf(0), rulerHeight - 3), QPointF(m_axis.xOf(until), rulerHeight)),
                             color);
        };
        strip(m_editor.stage().duration, faded(colors::selected, 0.5));
        strip(std::min(simulator.reached(), std::max(m_editor.stage().duration, m_editor.time())),
              QColor(0x4d, 0xd9, 0xad));
    }
    const double interval = m_axis.tickInterval(m_editor.modes().units, m_editor.stage().fps);
    for (auto tick = static_cast<long>(std::floor(m_axis.start / interval));
         static_cast<double>(tick) * interval <= m_axis.end(); ++tick) {
        const double time = static_cast<double>(tick) * interval;
        const double x = std::floor(m_axis.xOf(time));
        painter.fillRect(QRectF(x, rulerHeight, 1, height()), faded(Qt::white, 0.05));
        painter.fillRect(QRectF(x, rulerHeight - 9, 1, 9), faded(colors::quiet, 0.6));
        painter.fillRect(QRectF(std::floor(m_axis.xOf(time + interval / 2)), rulerHeight - 4, 1, 4),
                         faded(colors::quiet, 0.4));
        const bool underPlayhead = std::abs(x + 16 - m_axis.xOf(m_editor.time())) < 34;
        painter.setPen(underPlayhead ? Qt::transparent : colors::quiet);
        painter.drawText(QPointF(x + 4, 16), formatTime(time, m_editor.modes().units, m_editor.stage().fps));
    }
}

void TimeView::paintPlayhead(QPainter& painter) {
    const double x = std::floor(m_axis.xOf(m_editor.time())) + 0.5;
    const QColor color = m_editor.modes().autoKey ? colors::danger : colors::accent;
    const QString text = formatTime(m_editor.time(), m_editor.modes().units, m_editor.stage().fps);
    const double labelWidth = painter.fontMetrics().horizontalAdvance(text) + 12;
    const QRectF label(x - labelWidth / 2, 4, labelWidth, rulerHeight - 6);
    painter.setPen(QPen(color, 1.5));
    painter.drawLine(QPointF(x, rulerHeight - 3), QPointF(x, height()));
    painter.setBrush(color);
    painter.drawRoundedRect(label, 3, 3);
    painter.setPen(Qt::white);
    painter.drawText(label, Qt::AlignCenter, text);
}

void TimeView::pressRuler(const Pointer& pointer) {
    Playback& playback = m_editor.playback();
    const auto timeOf = [this](const Pointer& at) {
        return std::max(0.0, snappedTime(m_editor, at, m_axis.timeAt(at.pixel.x)));
    };
    const std::optional<TimeSpan> loop = playback.loopRange();
    const auto isOn = [&](double time) { return std::abs(m_axis.xOf(time) - pointer.pixel.x) < 5; };
    if (pointer.shift() || (loop && (isOn(loop->start) || isOn(loop->end)))) {
        double fixed = timeOf(pointer);
        if (loop && !pointer.shift()) {
            fixed = isOn(loop->start) ? loop->end : loop->start;
        }
        m_editor.beginGesture({.update =
                                   [&playback, timeOf, fixed](const Pointer& now) {
                                       playback.setLoopRange(
                                           TimeSpan{std::min(fixed, timeOf(now)), std::max(fixed, timeOf(now))});
                                   }},
                              pointer);
        return;
    }
    playback.play(0);
    playback.seek(timeOf(pointer));
    m_editor.beginGesture({.update = [&playback, timeOf](const Pointer& now) { playback.seek(timeOf(now)); }}, pointer);
}

void TimeView::mousePressEvent(QMouseEvent* event) {
    const Pointer pointer = pointerOf(*event);
    if (m_editor.isDragging()) {
        m_editor.cancelGesture();
    } else if (event->button() == Qt::MiddleButton) {
        m_editor.beginGesture({.update =
                                   [this, last = pointer.pixel](const Pointer& now) mutable {
                                       m_followsScene = false;
                                       m_axis.start -= (now.pixel.x - last.x) / m_axis.pixelsPerSecond;
                                       scrollRows(std::exchange(last, now.pixel).y - now.pixel.y);
                                   }},
                              pointer);
    } else if (event->button() == Qt::RightButton) {
        selectAt(pointer.pixel);
        showContextMenu(m_actions, m_editor, event->globalPosition().toPoint());
    } else if (body().contains(event->pos())) {
        pressBody(pointer);
    } else if (header().contains(event->pos())) {
        pressHeader(pointer);
    } else if (pointer.pixel.x >= headerWidth) {
        pressRuler(pointer);
    }
    update();
}

void TimeView::mouseMoveEvent(QMouseEvent* event) {
    if (m_editor.isDragging()) {
        m_editor.moveGesture(pointerOf(*event));
    } else {
        hover(pointerOf(*event).pixel);
    }
}

void TimeView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    m_editor.endGesture();
}

void TimeView::wheelEvent(QWheelEvent* event) {
    const Pointer pointer = pointerOf(*event);
    const QPoint turn = event->angleDelta();
    if (pointer.pixel.x < headerWidth) {
        scrollRows(-turn.y() / 2.0);
    } else if (!m_editor.isDragging()) {
        m_followsScene = false;
        m_axis.start -= (turn.x() + (pointer.shift() ? turn.y() : 0)) / m_axis.pixelsPerSecond;
        m_axis.zoom(pointer.pixel.x, pointer.shift() ? 1 : std::pow(1.2, turn.y() / 120.0));
    }
    update();
}

} // namespace hitmark::ui
