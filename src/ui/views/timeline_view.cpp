#include "ui/views/timeline_view.h"

#include "edit/camera_edits.h"
#include "editor/qt_text.h"
#include "stage/features/actor/schema.h"
#include "ui/dialogs/busy.h"
#include "ui/dialogue_actions.h"
#include "ui/theme.h"
#include "ui/views/row_painter.h"

#include <QMimeData>
#include <QScopedValueRollback>

namespace hitmark::ui {

namespace {

struct Switch {
    const Property<bool>& flag;
    const char* name;
    QColor color;

    bool isOf(const Element& element) const { return element.kind->property(flag.name) == &flag; }
};

constexpr std::array<Switch, 3> switches{{{prop::mute, "Mute", colors::danger},
                                          {prop::solo, "Solo", colors::selected},
                                          {prop::lock, "Lock", colors::accent}}};

} // namespace

TimelineView::TimelineView(Editor& editor, const Actions& actions)
    : TimeView(editor, actions), m_controller(editor, axis()), m_thumbnails(editor) {
    connect(&m_thumbnails, &Thumbnails::changed, this, &TimelineView::refresh);
    setAcceptDrops(true);
    connect(&editor.document(), &Document::changed, this, [this] { m_controller.invalidate(); });
    connect(&editor.document(), &Document::committed, this, &TimelineView::fitScrollBar);
    connect(&editor.selection(), &Selection::changed, this, &TimelineView::revealSelection);
    m_scrollBar.setSingleStep(static_cast<int>(rowHeight));
    connect(&m_scrollBar, &QScrollBar::valueChanged, this, [this](int value) {
        m_controller.scroll = value;
        refresh();
    });
}

void TimelineView::fitScrollBar() {
    const int overflow =
        static_cast<int>(static_cast<double>(m_controller.rows().size()) * rowHeight) - body().height();
    const int top = static_cast<int>(m_controller.fixedBottom());
    m_scrollBar.setRange(0, std::max(overflow, 0));
    m_scrollBar.setPageStep(height() - top);
    m_scrollBar.setGeometry(width() - 10, top, 10, height() - top);
    m_scrollBar.setVisible(overflow > 0);
}

void TimelineView::revealSelection() {
    // Not for a click in the timeline itself, which would move the rows under the pointer.
    if (m_isPressed || editor().isDragging()) {
        return;
    }
    const Element* active = editor().activeActor();
    const std::vector<TimelineRow>& rows = m_controller.rows();
    const auto reveal = [&](auto isWanted) {
        const auto scrolling = rows.begin() + static_cast<std::ptrdiff_t>(m_controller.fixedRows());
        if (const auto first = std::find_if(scrolling, rows.end(), isWanted); first != rows.end()) {
            const double top = m_controller.rowCenter(static_cast<std::size_t>(first - rows.begin())) - rowHeight / 2;
            const auto count = static_cast<double>(std::find_if_not(first, rows.end(), isWanted) - first);
            scrollRows(std::min(top - m_controller.fixedBottom(), std::max(0.0, top + count * rowHeight - height())));
        }
    };
    reveal([&](const TimelineRow& row) { return active && row.actor == active->uid; });
    reveal([&, actor = active ? active->uid : 0](const TimelineRow& row) {
        return row.type == TimelineRow::Type::Detail && row.actor == actor &&
               std::ranges::count(row.items, editor().selection().primary(), &TimelineItem::element) > 0;
    });
}

void TimelineView::scrollRows(double pixels) {
    m_scrollBar.setValue(m_scrollBar.value() + static_cast<int>(pixels));
}

void TimelineView::resizeEvent(QResizeEvent* event) {
    m_controller.setArea(rulerHeight, body().height());
    TimeView::resizeEvent(event);
    fitScrollBar();
}

void TimelineView::mousePressEvent(QMouseEvent* event) {
    const QScopedValueRollback guard(m_isPressed, true);
    TimeView::mousePressEvent(event);
}

QRectF TimelineView::switchArea(std::size_t index, std::size_t which) const {
    return {headerWidth - 62 + 19 * static_cast<double>(which), m_controller.rowCenter(index) - 8, 17, 16};
}

void TimelineView::paintBody(QPainter& painter) {
    paintTimelineRows(painter, editor(), m_controller, axis(), body(), m_thumbnails);
    paintMarquee(painter, m_controller.marquee());
}

void TimelineView::paintHeader(QPainter& painter) {
    const int split = static_cast<int>(m_controller.fixedBottom());
    for (std::size_t index = 0; index < m_controller.rows().size(); ++index) {
        if (const double y = m_controller.rowCenter(index); y > 0 && y < height() + rowHeight) {
            painter.setClipRect(index < m_controller.fixedRows() ? header() : QRect(0, split, headerWidth, height()));
            paintRowHeader(painter, index);
        }
    }
    painter.setClipRect(header());
    painter.fillRect(0, split - 1, headerWidth, 1, colors::divider);
}

void TimelineView::paintRowHeader(QPainter& painter, std::size_t index) {
    const Element* active = editor().activeActor();
    const TimelineRow& row = m_controller.rows()[index];
    const QRectF area(0, m_controller.rowCenter(index) - rowHeight / 2, headerWidth, rowHeight - 1);
    const Element* actor = row.type == TimelineRow::Type::Actor ? editor().scene().find(row.actor) : nullptr;
    if (actor) {
        painter.fillRect(area, actor == active ? palette().highlight().color() : colors::raised);
        painter.fillRect(QRectF(0, area.top(), 3, area.height()),
                         toColor(actor->get(prop::color).value_or(Vec3(0.55))));
        const QPointF arrow(14, area.center().y());
        painter.setPen(QPen(colors::text, 1.4));
        painter.drawPolyline(m_controller.isCollapsed(row.actor)
                                 ? QPolygonF({{-2, -4}, {2, 0}, {-2, 4}}).translated(arrow)
                                 : QPolygonF({{-4, -2}, {0, 2}, {4, -2}}).translated(arrow));
    }
    for (std::size_t which = 0; actor && which < switches.size(); ++which) {
        if (!switches[which].isOf(*actor)) {
            continue;
        }
        const bool on = actor->value(switches[which].flag);
        painter.setPen(Qt::NoPen);
        painter.setBrush(on ? switches[which].color : faded(colors::rule, 0.4));
        painter.drawRoundedRect(switchArea(index, which), 3, 3);
        painter.setPen(on ? colors::rule : colors::quiet);
        painter.drawText(switchArea(index, which), Qt::AlignCenter, QChar(switches[which].name[0]));
    }
    const double indent = row.actor != 0 ? 36 : 10;
    const QRectF textArea = actor ? area.adjusted(26, 0, -66, 0) : area.adjusted(indent, 0, -4, 0);
    painter.setPen(actor && editor().isVisible(row.actor) ? colors::text : colors::quiet);
    painter.drawText(textArea, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(row.label, Qt::ElideRight, static_cast<int>(textArea.width())));
}

void TimelineView::pressHeader(const Pointer& pointer) {
    const TimelineRow* row = m_controller.rowAt(pointer.pixel.y);
    if (!row || row->type == TimelineRow::Type::Summary) {
        return;
    }
    const Uid actor = row->actor;
    const auto index = static_cast<std::size_t>(row - m_controller.rows().data());
    if (row->type != TimelineRow::Type::Actor) {
        UidSet items;
        for (const TimelineItem& item : row->items) {
            items.insert(item.element);
        }
        editor().selection().set(std::move(items));
        return;
    }
    const Element* owner = editor().scene().find(actor);
    for (std::size_t which = 0; owner && which < switches.size(); ++which) {
        if (switches[which].isOf(*owner) && switchArea(index, which).contains(toPoint(pointer.pixel))) {
            const Property<bool>& flag = switches[which].flag;
            editor().apply(switches[which].name, editor().scene().update(actor, [&](Element& element) {
                if (element.value(flag)) {
                    element.unset(flag);
                } else {
                    element.set(flag, true);
                }
            }));
            return;
        }
    }
    if (pointer.pixel.x < 24) {
        m_controller.toggleCollapsed(actor);
        fitScrollBar();
    } else if (pointer.shift()) {
        editor().selection().toggle(actor);
    } else {
        editor().selection().select(actor);
    }
}

void TimelineView::selectAt(const Vec2& pixel) {
    const TimelineRow* row = m_controller.rowAt(pixel.y);
    if (const std::optional<TimelineController::Hit> hit =
            pixel.x > headerWidth ? m_controller.hitAt(pixel) : std::nullopt) {
        editor().selection().click(hit->item.element, false);
    } else {
        editor().selection().set(row && row->actor != 0 && pixel.x < headerWidth ? UidSet{row->actor} : UidSet());
    }
}

void TimelineView::hover(const Vec2& pixel) {
    const std::optional<TimelineController::Hit> hit =
        body().contains(toPoint(pixel).toPoint()) ? m_controller.hitAt(pixel) : std::nullopt;
    setCursor(hit && hit->part != TimelineController::Hit::Part::Body ? Qt::SizeHorCursor : Qt::ArrowCursor);
    const TimelineRow* row = m_controller.rowAt(pixel.y);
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
    } else if (row && row->type == TimelineRow::Type::Actor && pixel.x > headerWidth - 62 && pixel.x < headerWidth) {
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
    event->setAccepted(event->mimeData()->hasFormat(clipMimeType) || !soundFileIn(*event->mimeData()).isEmpty());
}

void TimelineView::dragMoveEvent(QDragMoveEvent* event) {
    const Uid line = m_controller.lineAt({event->position().x(), event->position().y()});
    if (line != 0 && !soundFileIn(*event->mimeData()).isEmpty()) {
        editor().selection().select(line);
    }
}

void TimelineView::dropEvent(QDropEvent* event) {
    const Vec2 pixel(event->position().x(), event->position().y());
    const QString sound = soundFileIn(*event->mimeData());
    event->accept();
    if (sound.isEmpty()) {
        m_controller.dropClip(event->mimeData()->data(clipMimeType).toStdString(), pixel);
    } else if (const Uid line = m_controller.lineAt(pixel)) {
        giveRecording(editor(), *this, line, sound);
    } else {
        Snapshot there = editor().snapshot();
        there.time = std::max(0.0, snappedTime(editor(), {}, axis().timeAt(pixel.x)));
        applyAfterLoading(editor(), *this, "Add Sound",
                          addSound(there, relativePath(pathFromQt(sound), editor().document().folder())));
    }
}

} // namespace hitmark::ui
