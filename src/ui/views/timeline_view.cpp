#include "ui/views/timeline_view.h"

#include "editor/qt_text.h"
#include "stage/features/actor/schema.h"
#include "ui/theme.h"
#include "ui/views/track_painter.h"

#include <QMimeData>

namespace hitmark::ui {

namespace {

struct Switch {
    const Property<bool>& flag;
    const char* name;
    QColor color;
};

constexpr std::array<Switch, 3> switches{{{prop::mute, "Mute", colors::danger},
                                          {prop::solo, "Solo", colors::selected},
                                          {prop::lock, "Lock", colors::accent}}};

} // namespace

TimelineView::TimelineView(Editor& editor, const Actions& actions)
    : TimeView(editor, actions), m_controller(editor, axis()), m_thumbnails(editor) {
    connect(&m_thumbnails, &Thumbnails::changed, this, qOverload<>(&QWidget::update));
    setAcceptDrops(true);
    m_controller.top = rulerHeight;
    connect(&editor.document(), &Document::changed, this, [this] { m_controller.invalidate(); });
    connect(&editor.document(), &Document::committed, this, &TimelineView::fitScrollBar);
    connect(&editor.selection(), &Selection::changed, this, &TimelineView::revealActiveActor);
    connect(&editor.document(), &Document::committed, this, [this, &editor] {
        // A new shot or sound is at the top, which may have scrolled away.
        const std::size_t count = editor.stage().shots.size() + editor.stage().sounds.size();
        if (count > std::exchange(m_filmItems, count)) {
            m_scrollBar.setValue(0);
        }
    });
    connect(&m_scrollBar, &QScrollBar::valueChanged, this, [this](int value) {
        m_controller.top = rulerHeight - value;
        update();
    });
}

void TimelineView::fitScrollBar() {
    const int overflow =
        static_cast<int>(static_cast<double>(m_controller.tracks().size()) * rowHeight) - body().height();
    m_scrollBar.setRange(0, std::max(overflow, 0));
    m_scrollBar.setPageStep(body().height());
    m_scrollBar.setGeometry(width() - 10, rulerHeight, 10, body().height());
    m_scrollBar.setVisible(overflow > 0);
}

void TimelineView::revealActiveActor() {
    const Element* active = editor().activeActor();
    const std::vector<Track>& tracks = m_controller.tracks();
    const auto first = std::ranges::find(tracks, active ? active->uid : 0, &Track::actor);
    // Not for a click in the timeline itself, which would move the rows under the pointer.
    if (active && first != tracks.end() && !hasFocus()) {
        const double top = m_controller.rowCenter(static_cast<std::size_t>(first - tracks.begin())) - rowHeight / 2;
        const double rows = static_cast<double>(std::ranges::count(tracks, active->uid, &Track::actor));
        scrollRows(std::min(top - body().top(), std::max(0.0, top + rows * rowHeight - body().bottom())));
    }
}

void TimelineView::scrollRows(double pixels) {
    m_scrollBar.setValue(m_scrollBar.value() + static_cast<int>(pixels));
}

void TimelineView::resizeEvent(QResizeEvent* event) {
    TimeView::resizeEvent(event);
    fitScrollBar();
}

QRectF TimelineView::switchArea(std::size_t row, std::size_t which) const {
    return {headerWidth - 62 + 19 * static_cast<double>(which), m_controller.rowCenter(row) - 8, 17, 16};
}

void TimelineView::paintBody(QPainter& painter) {
    paintTracks(painter, editor(), m_controller, axis(), body(), m_thumbnails);
    paintMarquee(painter, m_controller.marquee());
}

void TimelineView::paintHeader(QPainter& painter) {
    const Element* active = editor().activeActor();
    for (std::size_t row = 0; row < m_controller.tracks().size(); ++row) {
        const Track& track = m_controller.tracks()[row];
        const QRectF area(0, m_controller.rowCenter(row) - rowHeight / 2, headerWidth, rowHeight - 1);
        if (!area.intersects(header())) {
            continue;
        }
        const Element* actor = track.type == Track::Type::Actor ? editor().scene().find(track.actor) : nullptr;
        if (actor) {
            painter.fillRect(area, actor == active ? palette().highlight().color() : colors::raised);
            painter.fillRect(QRectF(0, area.top(), 3, area.height()),
                             toColor(actor->get(prop::color).value_or(Vec3(0.55))));
            const QPointF arrow(14, area.center().y());
            painter.setPen(QPen(colors::text, 1.4));
            painter.drawPolyline(m_controller.isCollapsed(track.actor)
                                     ? QPolygonF({{-2, -4}, {2, 0}, {-2, 4}}).translated(arrow)
                                     : QPolygonF({{-4, -2}, {0, 2}, {4, -2}}).translated(arrow));
        }
        for (std::size_t which = 0; actor && which < switches.size(); ++which) {
            const bool on = actor->value(switches[which].flag);
            painter.setPen(Qt::NoPen);
            painter.setBrush(on ? switches[which].color : faded(colors::rule, 0.4));
            painter.drawRoundedRect(switchArea(row, which), 3, 3);
            painter.setPen(on ? colors::rule : colors::quiet);
            painter.drawText(switchArea(row, which), Qt::AlignCenter, QChar(switches[which].name[0]));
        }
        const QRectF textArea = area.adjusted(actor ? 26 : (track.actor != 0 ? 36 : 10), 0, actor ? -66 : -4, 0);
        painter.setPen(actor && editor().isVisible(track.actor) ? colors::text : colors::quiet);
        painter.drawText(
            textArea, Qt::AlignVCenter,
            painter.fontMetrics().elidedText(track.label, Qt::ElideRight, static_cast<int>(textArea.width())));
    }
}

void TimelineView::pressHeader(const Pointer& pointer) {
    const Track* track = m_controller.trackAt(pointer.pixel.y);
    if (!track || track->actor == 0) {
        return;
    }
    const Uid actor = track->actor;
    const auto row = static_cast<std::size_t>(track - m_controller.tracks().data());
    if (track->type == Track::Type::Detail) {
        UidSet items;
        for (const TrackItem& item : track->items) {
            items.insert(item.element);
        }
        editor().selection().set(std::move(items));
        return;
    }
    for (std::size_t which = 0; which < switches.size(); ++which) {
        if (switchArea(row, which).contains(toPoint(pointer.pixel))) {
            const Property<bool>& flag = switches[which].flag;
            editor().apply(switches[which].name, editor().scene().update(actor, [&](Element& element) {
                element.value(flag) ? element.unset(flag) : element.set(flag, true);
            }));
            return;
        }
    }
    if (pointer.pixel.x < 24) {
        m_controller.toggleCollapsed(actor);
        fitScrollBar();
    } else {
        pointer.shift() ? editor().selection().toggle(actor) : editor().selection().select(actor);
    }
}

void TimelineView::selectAt(const Vec2& pixel) {
    const Track* track = m_controller.trackAt(pixel.y);
    if (const std::optional<TimelineController::Hit> hit =
            pixel.x > headerWidth ? m_controller.hitAt(pixel) : std::nullopt) {
        editor().selection().click(hit->item.element, false);
    } else {
        editor().selection().set(track && track->actor != 0 && pixel.x < headerWidth ? UidSet{track->actor} : UidSet());
    }
}

void TimelineView::hover(const Vec2& pixel) {
    const std::optional<TimelineController::Hit> hit =
        body().contains(toPoint(pixel).toPoint()) ? m_controller.hitAt(pixel) : std::nullopt;
    setCursor(hit && hit->part != TimelineController::Hit::Part::Body ? Qt::SizeHorCursor : Qt::ArrowCursor);
    const Track* track = m_controller.trackAt(pixel.y);
    QString tip;
    if (hit) {
        tip =
            (hit->item.label + " at " + formatTime(hit->item.span.start, editor().modes().units, editor().stage().fps))
                .trimmed();
        tip += hit->item.anchor.empty() ? "\nDrop it on a mark to tie it there"
                                        : "\nTied to " + toQt(hit->item.anchor) + "; U unties it";
    } else if (pixel.y < rulerHeight) {
        tip = "Drag to scrub; Shift-drag sets the loop range";
        tip += editor().simulator().hasWork() ? "\nThe green line shows how far the simulation has got" : "";
    } else if (track && track->type == Track::Type::Actor && pixel.x > headerWidth - 62 && pixel.x < headerWidth) {
        tip = "Mute hides it, Solo hides the others, Lock guards it from edits";
    }
    for (const Diagnostic& problem : editor().reviewed()) {
        if (!hit && pixel.y > rulerHeight && problem.code == "collision" &&
            std::abs(axis().xOf(problem.time.value_or(0)) - pixel.x) < 6) {
            tip = toQt(problem.message) + "\nThe Problems panel can clear it";
        }
    }
    setToolTip(tip.isEmpty() ? tip : plainTip(tip));
}

void TimelineView::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->hasFormat(clipMimeType));
}

void TimelineView::dropEvent(QDropEvent* event) {
    m_controller.dropClip(event->mimeData()->data(clipMimeType).toStdString(),
                          {event->position().x(), event->position().y()});
    event->accept();
}

} // namespace hitmark::ui
