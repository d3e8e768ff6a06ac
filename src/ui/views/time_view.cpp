#include "ui/views/time_view.h"

#include "editor/timeline/timeline_controller.h"
#include "ui/panels/upkeep.h"
#include "ui/theme.h"

namespace hitmark::ui {

TimeView::TimeView(Editor& editor, const Actions& actions) : m_editor(editor), m_actions(actions) {
    setMouseTracking(true);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(headerWidth + 120, 90);
    m_font = font();
    m_font.setPixelSize(12);
    connect(&editor.document(), &Document::changed, this, &TimeView::refresh);
    connect(&editor.selection(), &Selection::changed, this, &TimeView::refresh);
    connect(&editor, &Editor::modesChanged, this, &TimeView::refresh);
    connect(&editor, &Editor::problemsChanged, this, &TimeView::refresh);
    connect(&editor, &Editor::redraw, this, [this] {
        if (m_dragsInBody) {
            m_dragsInBody = m_editor.isDragging();
            refresh();
        }
    });
    connect(&editor.simulator(), &Simulator::advanced, this, [this] { update(0, 0, width(), rulerHeight); });
    connect(&editor.playback(), &Playback::stateChanged, this, [this] {
        const TimeSpan was = m_loop.value_or(TimeSpan());
        m_loop = m_editor.playback().loopRange();
        if (const TimeSpan now = m_loop.value_or(TimeSpan()); now.start != was.start || now.end != was.end) {
            refresh();
        }
    });
    connect(&editor.playback(), &Playback::timeChanged, this, &TimeView::followPlayhead);
    connect(&editor.document(), &Document::opened, this, &TimeView::frameAll);
    connect(&editor.document(), &Document::committed, this, &TimeView::fitIfFollowing);
}

void TimeView::refresh() {
    m_isBodyStale = true;
    update();
}

void TimeView::followPlayhead() {
    if (!m_followsScene && !m_editor.isDragging() &&
        (m_editor.time() < m_axis.start || m_editor.time() > m_axis.end())) {
        m_axis.start = m_editor.time() - 0.1 * (m_axis.end() - m_axis.start);
        refresh();
    } else if (isInSight(*this)) {
        update(m_playheadRegion + playheadRegion() + readout());
    }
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
        refresh();
    }
}

void TimeView::resizeEvent(QResizeEvent* /*event*/) {
    m_axis.width = width() - headerWidth;
    fitIfFollowing();
    refresh();
}

void TimeView::paintEvent(QPaintEvent* event) {
    if (m_isBodyStale || m_body.devicePixelRatio() != devicePixelRatio()) {
        keepBody();
    }
    QPainter painter(this);
    painter.setFont(m_font);
    painter.drawPixmap(body().topLeft(), m_body);
    paintRuler(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    if (event->region().intersects(header())) {
        painter.setClipRect(header());
        painter.fillRect(header(), colors::panel);
        paintHeader(painter);
    }
    painter.setClipRect(rect().adjusted(headerWidth, 0, 0, 0));
    paintPlayhead(painter);
    painter.setClipping(false);
    painter.fillRect(headerWidth - 1, 0, 1, height(), colors::rule);
    m_playheadRegion = playheadRegion();
}

void TimeView::keepBody() {
    if (const QSize pixels = body().size() * devicePixelRatio(); m_body.size() != pixels) {
        m_body = QPixmap(pixels);
    }
    m_body.setDevicePixelRatio(devicePixelRatio());
    m_body.fill(colors::panel);
    QPainter painter(&m_body);
    painter.translate(-body().topLeft());
    painter.setFont(m_font);
    painter.setClipRect(body());
    const QColor outside = faded(colors::rule, 0.55);
    painter.fillRect(QRectF(QPointF(0, 0), QPointF(m_axis.xOf(0), height())), outside);
    painter.fillRect(QRectF(QPointF(std::min<double>(m_axis.xOf(m_editor.stage().duration), width()), 0),
                            QPointF(width(), height())),
                     outside);
    if (m_loop) {
        painter.fillRect(QRectF(QPointF(m_axis.xOf(m_loop->start), 0), QPointF(m_axis.xOf(m_loop->end), height())),
                         faded(colors::accent, 0.1));
    }
    for (const double time : tickTimes()) {
        painter.fillRect(QRectF(std::floor(m_axis.xOf(time)), 0, 1, height()), faded(Qt::white, 0.05));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    paintBody(painter);
    m_isBodyStale = false;
}

double TimeView::tickInterval() const {
    return m_axis.tickInterval(m_editor.modes().units, m_editor.stage().fps);
}

std::vector<double> TimeView::tickTimes() const {
    const double interval = tickInterval();
    std::vector<double> times;
    for (auto tick = static_cast<long>(std::floor(m_axis.start / interval));
         static_cast<double>(tick) * interval <= m_axis.end(); ++tick) {
        times.push_back(static_cast<double>(tick) * interval);
    }
    return times;
}

QString TimeView::textOf(double time) const {
    return formatTime(time, m_editor.modes().units, m_editor.stage().fps);
}

QRectF TimeView::playheadLabel() const {
    const double x = std::floor(m_axis.xOf(m_editor.time())) + 0.5;
    const double labelWidth = QFontMetrics(m_font).horizontalAdvance(textOf(m_editor.time())) + 12;
    // Whole, even at either end of the ruler.
    const double left = x < headerWidth || x > width()
                            ? x - labelWidth / 2
                            : std::max<double>(headerWidth, std::min(x - labelWidth / 2, width() - labelWidth));
    return {left, 4, labelWidth, rulerHeight - 6};
}

QRegion TimeView::playheadRegion() const {
    // The label hides any tick's that it touches, and none of those is wider than the ticks are apart.
    const double reach = tickInterval() * m_axis.pixelsPerSecond + 4;
    const QRectF label = playheadLabel();
    const QRegion region =
        QRegion(QRectF(label.left() - reach, 0, label.width() + 2 * reach, rulerHeight).toAlignedRect()) +
        QRect(static_cast<int>(std::floor(m_axis.xOf(m_editor.time()))) - 2, 0, 5, height());
    return region & rect().adjusted(headerWidth, 0, 0, 0);
}

void TimeView::paintRuler(QPainter& painter) const {
    painter.fillRect(0, 0, width(), rulerHeight, colors::well);
    painter.setClipRect(headerWidth, 0, width(), rulerHeight);
    if (m_loop) {
        const QRectF band(QPointF(m_axis.xOf(m_loop->start), 0), QPointF(m_axis.xOf(m_loop->end), rulerHeight));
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
    const QRectF playhead = playheadLabel();
    const double interval = tickInterval();
    painter.setPen(colors::quiet);
    for (const double time : tickTimes()) {
        const double x = std::floor(m_axis.xOf(time));
        painter.fillRect(QRectF(x, rulerHeight - 9, 1, 9), faded(colors::quiet, 0.6));
        painter.fillRect(QRectF(std::floor(m_axis.xOf(time + interval / 2)), rulerHeight - 4, 1, 4),
                         faded(colors::quiet, 0.4));
        const QString text = textOf(time);
        const double end = x + 4 + painter.fontMetrics().horizontalAdvance(text);
        if (x + 4 >= headerWidth && end <= width() && (end + 2 < playhead.left() || x + 2 > playhead.right())) {
            painter.drawText(QPointF(x + 4, 16), text);
        }
    }
}

void TimeView::paintPlayhead(QPainter& painter) const {
    const double x = std::floor(m_axis.xOf(m_editor.time())) + 0.5;
    const QColor color = m_editor.modes().autoKey ? colors::danger : colors::accent;
    const QRectF label = playheadLabel();
    painter.fillRect(QRectF(x - 0.75, rulerHeight - 3, 1.5, height()), color);
    painter.setPen(QPen(color, 1.5));
    painter.setBrush(color);
    painter.drawRoundedRect(label, 3, 3);
    painter.setPen(Qt::white);
    painter.drawText(label, Qt::AlignCenter, textOf(m_editor.time()));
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
    const bool isOnRuler = event->button() == Qt::LeftButton && pointer.pixel.y < rulerHeight;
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
    m_dragsInBody = m_editor.isDragging() && !isOnRuler;
    refresh();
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
    if (pointer.pixel.x < headerWidth || pointer.control()) {
        scrollRows(-turn.y() / 2.0);
    } else if (!m_editor.isDragging()) {
        m_followsScene = false;
        m_axis.start -= (turn.x() + (pointer.shift() ? turn.y() : 0)) / m_axis.pixelsPerSecond;
        m_axis.zoom(pointer.pixel.x, pointer.shift() ? 1 : std::pow(1.2, turn.y() / 120.0));
    }
    refresh();
}

} // namespace hitmark::ui
