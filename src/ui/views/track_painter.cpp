#include "ui/views/track_painter.h"

#include "stage/features/attach/schema.h"
#include "stage/features/audio/schema.h"
#include "stage/features/cue/schema.h"
#include "stage/features/force/schema.h"
#include "stage/features/keys/schema.h"
#include "stage/features/look/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/play/schema.h"
#include "stage/features/projectile/schema.h"
#include "stage/features/reach/schema.h"
#include "stage/features/shot/schema.h"
#include "ui/theme.h"

#include <unordered_map>

namespace hitmark::ui {

namespace {

constexpr QColor markColor{0x4d, 0xd9, 0xad};
constexpr double stampReach = 7;

QColor colorOf(Kind kind) {
    if (kind == kinds::mark) {
        return markColor;
    }
    if (kind == kinds::cue) {
        return {0xf0, 0xd0, 0x60};
    }
    if (kind == kinds::shot) {
        return {0x55, 0x5c, 0x6e};
    }
    if (kind == kinds::audio) {
        return {0x2c, 0x5e, 0x4a};
    }
    if (kind == kinds::projectile) {
        return {0xf2, 0xa0, 0x6a};
    }
    if (kind == kinds::ragdoll || kind == kinds::force) {
        return colors::danger;
    }
    if (kind == kinds::play) {
        return {0x3f, 0x6f, 0xb5};
    }
    if (kind == kinds::look) {
        return {0x2f, 0x84, 0x8c};
    }
    if (kind == kinds::reach) {
        return {0xa8, 0x64, 0x3c};
    }
    if (kind == kinds::attach) {
        return {0x7d, 0x5f, 0xb0};
    }
    return colors::text;
}

class TrackPainter {
public:
    TrackPainter(QPainter& painter, const Editor& editor, const TimelineController& timeline, const TimeAxis& axis,
                 const QRectF& area, const Thumbnails& thumbnails)
        : m_painter(painter), m_editor(editor), m_timeline(timeline), m_axis(axis), m_area(area),
          m_thumbnails(thumbnails) {}

    void paintRows() {
        for (std::size_t row = 0; row < m_timeline.tracks().size(); ++row) {
            const double y = m_timeline.rowCenter(row);
            const Track& track = m_timeline.tracks()[row];
            if (track.isLowerHalf || y < m_area.top() - 2 * rowHeight || y > m_area.bottom() + rowHeight) {
                continue;
            }
            m_painter.fillRect(QRectF(m_area.left(), y - rowHeight / 2, m_area.width(), rowHeight - 1),
                               faded(Qt::white, track.type == Track::Type::Actor ? 0.05 : 0.012));
            m_painter.setOpacity(m_editor.isLocked(track.actor) || !m_editor.isVisible(track.actor) ? 0.4 : 1);
            paintItems(track, y);
            m_painter.setOpacity(1);
            if (m_timeline.landing()) {
                paintLanding(track, y);
            }
        }
    }

    /// A line runs from each tied item to its mark or cue.
    void paintTies() {
        std::unordered_map<Uid, double> rowOf;
        std::vector<std::pair<const TrackItem*, double>> tied;
        for (std::size_t row = 0; row < m_timeline.tracks().size(); ++row) {
            const Track& track = m_timeline.tracks()[row];
            const bool showsItems = track.type != Track::Type::Summary && !track.isLowerHalf &&
                                    (track.type != Track::Type::Actor || m_timeline.isCollapsed(track.actor));
            for (std::size_t i = 0; showsItems && i < track.items.size(); ++i) {
                const TrackItem& item = track.items[i];
                if (item.kind == kinds::mark || item.kind == kinds::cue) {
                    rowOf[item.element] = m_timeline.rowCenter(row);
                }
                if (item.anchorElement != 0) {
                    tied.emplace_back(&item, m_timeline.rowCenter(row));
                }
            }
        }
        for (const auto& [item, y] : tied) {
            const bool chosen =
                m_editor.selection().contains(item->element) || m_editor.selection().contains(item->anchorElement);
            const double x = m_axis.xOf(item->anchorTime);
            if (const auto anchorRow = rowOf.find(item->anchorElement); anchorRow != rowOf.end()) {
                m_painter.setPen(QPen(faded(colors::tie, chosen ? 1 : 0.5), chosen ? 1.6 : 1));
                // Along its own row it runs underneath, clear of the labels.
                const double level = anchorRow->second == y ? y + 9 : y;
                const double itemX = m_axis.xOf(item->span.start);
                m_painter.drawPolyline(QPolygonF({{x, anchorRow->second}, {x, level}, {itemX, level}, {itemX, y}}));
            }
        }
    }

    /// A burst on the summary, and on both actors' rows.
    void paintCollisions() {
        std::map<std::string, std::vector<double>> timesOf;
        for (const Diagnostic& problem : m_editor.reviewed()) {
            for (std::size_t i = 0; problem.code == "collision" && i <= problem.actors.size(); ++i) {
                timesOf[i == 0 ? "" : problem.actors[i - 1]].push_back(problem.time.value_or(0));
            }
        }
        QPolygonF burst;
        for (int i = 0; i < 16; ++i) {
            burst << QPointF(std::sin(i * pi / 8), std::cos(i * pi / 8)) * (i % 2 == 0 ? 8 : 4);
        }
        m_painter.setPen(QPen(colors::rule, 1));
        m_painter.setBrush(colors::danger);
        for (std::size_t row = 0; !timesOf.empty() && row < m_timeline.tracks().size(); ++row) {
            const Track& track = m_timeline.tracks()[row];
            const double y = m_timeline.rowCenter(row);
            if ((row > 0 && track.type != Track::Type::Actor) || y < m_area.top() - rowHeight ||
                y > m_area.bottom() + rowHeight) {
                continue;
            }
            for (const double time : timesOf[row == 0 ? "" : m_editor.stage().actor(track.actor)->id]) {
                m_painter.drawPolygon(burst.translated(m_axis.xOf(time), y));
            }
        }
    }

    void paintGuides() {
        m_painter.setBrush(Qt::NoBrush);
        if (const std::optional<TimeSpan> span = m_timeline.selectedSpan()) {
            m_painter.setPen(QPen(colors::selected, 2));
            for (const auto& [time, side] : {std::pair(span->start, -1.0), {span->end, 1.0}}) {
                const QPointF at(m_axis.xOf(time) + side * TimelineController::bracketGap, m_timeline.rowCenter(0));
                m_painter.drawPolyline(QPolygonF({{-4 * side, -7}, {0, -7}, {0, 7}, {-4 * side, 7}}).translated(at));
            }
        }
        if (const std::optional<TimelineController::TieTarget>& target = m_timeline.tieTarget()) {
            m_painter.setPen(QPen(colors::tie, 2));
            m_painter.drawEllipse(toPoint(target->pixel), 10, 10);
        }
    }

private:
    /// A row may have hundreds of keys, and copying a picture is many times quicker than drawing a smooth shape.
    QImage keyStamp(double radius, const QColor& color) const {
        const double density = m_painter.device()->devicePixelRatio();
        const int side = static_cast<int>(std::ceil(2 * stampReach * density));
        QImage stamp(side, side, QImage::Format_ARGB32_Premultiplied);
        stamp.setDevicePixelRatio(density);
        stamp.fill(Qt::transparent);
        QPainter painter(&stamp);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(colors::rule);
        painter.setBrush(color);
        paintDiamond(painter, {stampReach, stampReach}, radius);
        return stamp;
    }

    void paintLanding(const Track& track, double y) {
        const QImage stamp = keyStamp(6, colors::accent);
        double lastX = -infinity;
        for (const TrackItem& item : track.items) {
            if (!m_editor.selection().contains(item.element)) {
                continue;
            }
            const double x = m_axis.xOf(m_timeline.landing()(item.span.start));
            if (x > m_area.left() && x < m_area.right() && std::abs(x - lastX) >= 2) {
                m_painter.drawImage(QPointF(x - stampReach, y - stampReach), stamp);
                lastX = x;
            }
        }
    }

    void paintItems(const Track& track, double y) {
        const bool detailed = track.type == Track::Type::Detail || track.type == Track::Type::Cues;
        std::array lastX{-infinity, -infinity}; // Of the unselected and the selected.
        const std::array stamps{keyStamp(detailed ? 6 : 4.5, colorOf(kinds::key)),
                                keyStamp(detailed ? 6 : 4.5, colors::selected)};
        for (std::size_t i = 0; i < track.items.size(); ++i) {
            const TrackItem& item = track.items[i];
            const double x = m_axis.xOf(item.span.start);
            if (x > m_area.right() + 10) {
                break;
            }
            if (m_axis.xOf(item.span.end) < m_area.left() - 80) {
                continue;
            }
            const bool selected = m_editor.selection().contains(item.element);
            // Keys closer than a pixel or two look the same as one.
            if (item.kind == kinds::key && x - std::max(lastX[selected ? 1 : 0], lastX[1]) < 2) {
                continue;
            }
            lastX[selected ? 1 : 0] = x;
            if (item.kind == kinds::key && item.anchorElement == 0) {
                m_painter.drawImage(QPointF(x - stampReach, y - stampReach), stamps[selected ? 1 : 0]);
                continue;
            }
            m_painter.setPen(QPen(selected && item.isBar() && detailed ? colors::selected : colors::rule,
                                  selected && item.isBar() ? 2 : 1));
            m_painter.setBrush(selected && !(item.isBar() && detailed) ? colors::selected : colorOf(item.kind));
            if (!detailed) {
                paintInBrief(item, {x, y});
            } else if (item.kind == kinds::shot) {
                paintShot(item, y);
            } else if (item.isBar()) {
                paintBar(item, y);
            } else {
                paintPoint(item, {x, y},
                           i + 1 < track.items.size() ? m_axis.xOf(track.items[i + 1].span.start) : infinity);
            }
        }
    }

    void paintInBrief(const TrackItem& item, const QPointF& at) {
        if (item.kind == kinds::mark) {
            m_painter.drawEllipse(at, 3.5, 3.5);
        } else if (item.isBar()) {
            m_painter.setPen(Qt::NoPen);
            m_painter.drawRoundedRect(QRectF(at - QPointF(1.5, 5), QSizeF(3, 10)), 1, 1);
        } else {
            paintDiamond(m_painter, at, 4.5);
        }
    }

    void paintShot(const TrackItem& item, double y) {
        const double left = std::max(m_axis.xOf(item.span.start), m_area.left() - 2);
        const QRectF bar(QPointF(left, y - 9.5), QPointF(std::clamp(m_axis.xOf(item.span.end) - 1, left + 6,
                                                                    std::max(m_area.right() + 10, left + 6)),
                                                         y + rowHeight + 9));
        m_painter.drawRoundedRect(bar, 3, 3);
        m_painter.save();
        m_painter.setClipRect(bar.adjusted(2, 2, -2, -2), Qt::IntersectClip);
        const QRectF picture(bar.topLeft() + QPointF(2, 2), QSizeF(m_editor.stage().aspect, 1) * (bar.height() - 4));
        m_painter.setRenderHint(QPainter::SmoothPixmapTransform);
        m_painter.drawImage(picture, m_thumbnails.of(item.element));
        m_painter.setPen(colors::text);
        m_painter.drawText(QPointF(picture.right() + 6, bar.center().y() + 4), item.label);
        m_painter.restore();
    }

    void paintWaveform(const TrackItem& item, const QRectF& bar) {
        const std::vector<Sound>& sounds = m_editor.stage().sounds;
        const auto sound = std::ranges::find(sounds, item.element, &Sound::element);
        for (int x = static_cast<int>(bar.left()) + 1; sound != sounds.end() && x < bar.right(); ++x) {
            const std::vector<float>& peaks = sound->file->peaks;
            const auto peakAt = [&](int pixel) {
                return peaks.begin() + static_cast<std::ptrdiff_t>(
                                           std::clamp((m_axis.timeAt(pixel) - sound->start) / SoundFile::peakInterval,
                                                      0.0, static_cast<double>(peaks.size())));
            };
            const double level =
                peakAt(x) == peaks.end() ? 0 : *std::max_element(peakAt(x), std::max(peakAt(x + 1), peakAt(x) + 1));
            const double half = std::max(0.5, std::min(1.0, level * sound->gain) * (bar.height() / 2 - 1));
            m_painter.fillRect(QRectF(x, bar.center().y() - half, 1, 2 * half), QColor(0x5f, 0xb8, 0x92));
        }
    }

    void paintBar(const TrackItem& item, double y) {
        const double left = std::max(m_axis.xOf(item.span.start), m_area.left() - 10);
        const double right = std::clamp(m_axis.xOf(item.span.end), left + 4, std::max(m_area.right() + 10, left + 4));
        const QRectF bar(QPointF(left, y - 8.5), QPointF(right, y + 8));
        m_painter.drawRoundedRect(bar, 3, 3);
        if (item.kind == kinds::audio) {
            paintWaveform(item, bar);
        }
        const double textLeft = std::max(left, m_area.left()) + 6;
        const bool fits = right - textLeft > m_painter.fontMetrics().horizontalAdvance(item.label) + 2;
        m_painter.setPen(fits ? colors::text : colors::quiet);
        if (fits || item.kind != kinds::play) {
            m_painter.drawText(QPointF(fits ? textLeft : right + 4, y + 4), item.label);
        } else {
            m_painter.drawText(bar.adjusted(4, 0, 0, 0), Qt::AlignVCenter, item.label);
        }
    }

    void paintPoint(const TrackItem& item, const QPointF& at, double nextX) {
        const double end = m_axis.xOf(item.span.end);
        if (end > at.x()) {
            m_painter.fillRect(QRectF(QPointF(at.x(), at.y() - 2), QPointF(end, at.y() + 2)),
                               faded(colorOf(item.kind), 0.5));
            m_painter.fillRect(QRectF(end - 1, at.y() - 5, 2, 10), colorOf(item.kind));
        }
        if (item.pinned || item.anchorElement != 0) {
            m_painter.setPen(QPen(colors::tie, 2));
        }
        if (item.kind == kinds::mark) {
            m_painter.drawEllipse(at, 5.5, 5.5);
        } else if (item.kind == kinds::cue) {
            m_painter.drawPolygon(QPolygonF({{-5, -6}, {5, -6}, {5, 1}, {0, 6}, {-5, 1}}).translated(at));
        } else {
            paintDiamond(m_painter, at, 6);
        }
        const double textLeft = std::max(at.x() + 9, end + 5);
        if (!item.label.isEmpty() && textLeft + m_painter.fontMetrics().horizontalAdvance(item.label) < nextX - 8) {
            m_painter.setPen(colors::quiet);
            m_painter.drawText(QPointF(textLeft, at.y() + 4), item.label);
        }
    }

    QPainter& m_painter;
    const Editor& m_editor;
    const TimelineController& m_timeline;
    const TimeAxis& m_axis;
    QRectF m_area;
    const Thumbnails& m_thumbnails;
};

} // namespace

void paintTracks(QPainter& painter, const Editor& editor, const TimelineController& timeline, const TimeAxis& axis,
                 const QRectF& area, const Thumbnails& thumbnails) {
    TrackPainter tracks(painter, editor, timeline, axis, area, thumbnails);
    tracks.paintTies();
    tracks.paintRows();
    tracks.paintCollisions();
    tracks.paintGuides();
}

} // namespace hitmark::ui
