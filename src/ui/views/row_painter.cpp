#include "ui/views/row_painter.h"

#include "editor/qt_text.h"
#include "stage/features/keys/schema.h"
#include "stage/features/say/schema.h"
#include "ui/theme.h"

#include <unordered_map>

namespace hitmark::ui {

namespace {

constexpr double stampReach = 7;

class RowPainter {
public:
    RowPainter(QPainter& painter, const Editor& editor, const TimelineController& timeline, const TimeAxis& axis,
               const QRectF& area, const Thumbnails& thumbnails)
        : m_painter(painter), m_editor(editor), m_timeline(timeline), m_axis(axis), m_area(area),
          m_thumbnails(thumbnails) {}

    void paintRows() {
        for (std::size_t index = 0; index < m_timeline.rows().size(); ++index) {
            const double y = m_timeline.rowCenter(index);
            const TimelineRow& row = m_timeline.rows()[index];
            if (row.isLowerHalf || y < m_area.top() - 2 * rowHeight || y > m_area.bottom() + rowHeight) {
                continue;
            }
            clipTo(index);
            const bool isTall = index + 1 < m_timeline.rows().size() && m_timeline.rows()[index + 1].isLowerHalf;
            m_painter.fillRect(QRectF(m_area.left(), y - rowHeight / 2, m_area.width(), rowHeight - 1),
                               faded(Qt::white, row.type == TimelineRow::Type::Actor ? 0.05 : 0.012));
            m_painter.setOpacity(m_editor.isLocked(row.actor) || !m_editor.isVisible(row.actor) ? 0.4 : 1);
            paintItems(row, y, isTall);
            m_painter.setOpacity(1);
            if (m_timeline.landing()) {
                paintLanding(row, y);
            }
        }
        m_painter.setClipRect(m_area);
        m_painter.fillRect(QRectF(m_area.left(), m_timeline.fixedBottom() - 1, m_area.width(), 1), colors::divider);
    }

    /// A line runs from each tied item to its mark or cue.
    void paintTies() {
        std::unordered_map<Uid, double> rowOf;
        std::vector<std::pair<const TimelineItem*, double>> tied;
        for (std::size_t index = 0; index < m_timeline.rows().size(); ++index) {
            const TimelineRow& row = m_timeline.rows()[index];
            const bool showsItems = row.type != TimelineRow::Type::Summary && !row.isLowerHalf &&
                                    (row.type != TimelineRow::Type::Actor || m_timeline.isCollapsed(row.actor));
            // A tie to a row that has scrolled away ends where that went under the fixed ones.
            const double y = m_timeline.isCovered(index) ? m_timeline.fixedBottom() : m_timeline.rowCenter(index);
            for (std::size_t i = 0; showsItems && i < row.items.size(); ++i) {
                const TimelineItem& item = row.items[i];
                if (item.style->takesTies) {
                    rowOf[item.element] = y;
                }
                if (item.anchorElement != 0) {
                    tied.emplace_back(&item, y);
                }
            }
        }
        for (const auto& [item, y] : tied) {
            const bool chosen =
                m_editor.selection().contains(item->element) || m_editor.selection().contains(item->anchorElement);
            const double x = m_axis.xOf(item->anchorTime);
            if (const auto anchorRow = rowOf.find(item->anchorElement);
                anchorRow != rowOf.end() && (y != anchorRow->second || y != m_timeline.fixedBottom())) {
                m_painter.setPen(QPen(faded(colors::tie, chosen ? 1 : 0.5), chosen ? 1.6 : 1));
                // Along its own row it runs underneath, clear of the labels.
                const double level = anchorRow->second == y ? y + 9 : y;
                const double itemX = m_axis.xOf(item->grip());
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
        for (std::size_t index = 0; !timesOf.empty() && index < m_timeline.rows().size(); ++index) {
            const TimelineRow& row = m_timeline.rows()[index];
            const double y = m_timeline.rowCenter(index);
            if ((index > 0 && row.type != TimelineRow::Type::Actor) || y < m_area.top() - rowHeight ||
                y > m_area.bottom() + rowHeight) {
                continue;
            }
            clipTo(index);
            const Element* actor = m_editor.scene().find(row.actor);
            for (const double time : timesOf[actor ? actor->id() : ""]) {
                m_painter.drawPolygon(burst.translated(m_axis.xOf(time), y));
            }
        }
    }

    void paintGuides() {
        m_painter.setClipRect(m_area);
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
    void clipTo(std::size_t row) {
        m_painter.setClipRect(row < m_timeline.fixedRows()
                                  ? m_area
                                  : QRectF(QPointF(m_area.left(), m_timeline.fixedBottom()), m_area.bottomRight()));
    }

    /// As much of it as fits before `right`, and nothing if too little does to be read.
    void paintLabel(const QString& label, double left, double right, double y, const QColor& color) {
        if (label.isEmpty() || right <= left) {
            return;
        }
        const QString text = m_painter.fontMetrics().elidedText(
            label, Qt::ElideRight, static_cast<int>(std::min(right, m_area.right()) - left) + 1);
        if (text == label || text.size() > 3) {
            // One that is beside its item would be struck through by the ties.
            if (color == colors::quiet) {
                m_painter.fillRect(QRectF(left - 1, y - 6, m_painter.fontMetrics().horizontalAdvance(text) + 2, 13),
                                   faded(colors::panel, 0.8));
            }
            m_painter.setPen(color);
            m_painter.drawText(QPointF(left, y + 4), text);
        }
    }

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

    void paintLanding(const TimelineRow& row, double y) {
        const QImage stamp = keyStamp(6, colors::accent);
        double lastX = -infinity;
        for (const TimelineItem& item : row.items) {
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

    void paintItems(const TimelineRow& row, double y, bool isTall) {
        const bool detailed = row.type == TimelineRow::Type::Detail || row.type == TimelineRow::Type::Moments;
        std::array lastX{-infinity, -infinity}; // Of the unselected and the selected.
        const std::array stamps{keyStamp(detailed ? 6 : 4.5, styleOf(kinds::key).color),
                                keyStamp(detailed ? 6 : 4.5, colors::selected)};
        for (std::size_t i = 0; i < row.items.size(); ++i) {
            const TimelineItem& item = row.items[i];
            const double x = m_axis.xOf(item.span.start);
            if (x > m_area.right() + 10) {
                break;
            }
            if (m_axis.xOf(item.span.end) < m_area.left() - 80) {
                continue;
            }
            const bool selected = m_editor.selection().contains(item.element);
            // Keys closer than a pixel or two look the same as one.
            if (item.kind() == kinds::key && x - std::max(lastX[selected ? 1 : 0], lastX[1]) < 2) {
                continue;
            }
            lastX[selected ? 1 : 0] = x;
            if (item.kind() == kinds::key && item.anchorElement == 0) {
                m_painter.drawImage(QPointF(x - stampReach, y - stampReach), stamps[selected ? 1 : 0]);
                continue;
            }
            // A selected bar keeps its colour, and is outlined.
            const bool isOutlined = selected && (item.isBar() || item.beat) && detailed;
            m_painter.setPen(
                QPen(isOutlined ? colors::selected : colors::rule, selected && (item.isBar() || item.beat) ? 2 : 1));
            // Dark enough for white words.
            const QColor own = item.tint ? toColor(glm::mix(*item.tint, Vec3(0.16), 0.45)) : item.style->color;
            m_painter.setBrush(selected && !isOutlined ? colors::selected : own);
            const double nextX = i + 1 < row.items.size() ? m_axis.xOf(row.items[i + 1].span.start) : infinity;
            if (!detailed) {
                paintInBrief(item, {x, y});
            } else if (item.style->glyph == Glyph::Cut) {
                paintShot(item, y, isTall);
            } else if (item.style->glyph == Glyph::Block) {
                paintBlock(item, y);
            } else if (item.isBar()) {
                paintBar(item, y, nextX);
            } else {
                paintPoint(item, {x, y}, nextX);
            }
        }
    }

    void paintInBrief(const TimelineItem& item, const QPointF& at) {
        if (item.style->glyph == Glyph::Dot || item.beat) {
            m_painter.drawEllipse(at, 3.5, 3.5);
        } else if (item.isBar()) {
            m_painter.setPen(Qt::NoPen);
            m_painter.drawRoundedRect(QRectF(at - QPointF(1.5, 5), QSizeF(3, 10)), 1, 1);
        } else {
            paintDiamond(m_painter, at, 4.5);
        }
    }

    void paintShot(const TimelineItem& item, double y, bool isTall) {
        const double left = std::max(m_axis.xOf(item.playsFrom.value_or(item.span.start)), m_area.left() - 2);
        const QRectF bar(QPointF(left, y - 9.5), QPointF(std::clamp(m_axis.xOf(item.span.end) - 1, left + 6,
                                                                    std::max(m_area.right() + 10, left + 6)),
                                                         y + (isTall ? rowHeight : 0) + 9));
        m_painter.save();
        m_painter.setOpacity(m_painter.opacity() * (item.playsFrom ? 1 : 0.35));
        m_painter.drawRoundedRect(bar, 3, 3);
        m_painter.setClipRect(bar.adjusted(2, 2, -2, -2), Qt::IntersectClip);
        const QRectF picture(bar.topLeft() + QPointF(2, 2), QSizeF(m_editor.stage().aspect, 1) * (bar.height() - 4));
        m_painter.setRenderHint(QPainter::SmoothPixmapTransform);
        m_painter.drawImage(picture, m_thumbnails.of(item.element));
        paintLabel(item.label, picture.right() + 5, paintReactions(item, bar) - 3, bar.center().y(), colors::text);
        m_painter.restore();
    }

    /// Returns where the first starts, or else the bar's end.
    double paintReactions(const TimelineItem& item, const QRectF& bar) {
        const std::vector<Shot>& shots = m_editor.stage().shots;
        double first = bar.right();
        for (auto shot = std::ranges::upper_bound(shots, item.span.start, {}, &Shot::start);
             shot != shots.end() && shot->element == item.element; ++shot) {
            if (shot->piece == Shot::Piece::Reaction) {
                const QRectF band(QPointF(m_axis.xOf(shot->start), bar.top()),
                                  QPointF(m_axis.xOf(std::next(shot)->start), bar.bottom()));
                m_painter.fillRect(band, faded(Qt::black, 0.4));
                paintLabel(toQt(shot->name), band.left() + 4, band.right() - 2, band.center().y(), colors::quiet);
                first = std::min(first, band.left());
            }
        }
        return first;
    }

    void paintWaveform(const TimelineItem& item, const QRectF& bar) {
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
            // Fainter behind a line's words.
            m_painter.fillRect(QRectF(x, bar.center().y() - half, 1, 2 * half),
                               item.kind() == kinds::say ? faded(Qt::black, 0.35) : QColor(0x5f, 0xb8, 0x92));
        }
    }

    void paintBar(const TimelineItem& item, double y, double nextX) {
        const double left = std::max(m_axis.xOf(item.span.start), m_area.left() - 10);
        const double right = std::clamp(m_axis.xOf(item.span.end), left + 4, std::max(m_area.right() + 10, left + 4));
        const QRectF bar(QPointF(left, y - 8.5), QPointF(right, y + 8));
        m_painter.drawRoundedRect(bar, 3, 3);
        if (item.style->glyph == Glyph::Waveform) {
            paintWaveform(item, bar);
        }
        const double textLeft = std::max(left, m_area.left()) + 6;
        // Its label is after the bar if more of it can be read there.
        const double inside = std::min({right, nextX, m_area.right()}) - textLeft - 2;
        const double after = std::min(nextX, m_area.right()) - right - 10;
        if (item.style->glyph == Glyph::Strip ||
            inside >= std::min<double>(after, m_painter.fontMetrics().horizontalAdvance(item.label))) {
            paintLabel(item.label, textLeft, textLeft + inside, y, Qt::white);
        } else {
            paintLabel(item.label, right + 4, right + 4 + after, y, colors::quiet);
        }
    }

    void paintBlock(const TimelineItem& item, double y) {
        const double left = std::max(m_axis.xOf(item.span.start), m_area.left() - 10);
        const double right = std::clamp(m_axis.xOf(item.span.end), left + 8, std::max(m_area.right() + 10, left + 8));
        const QRectF block(QPointF(left, y - 8.5), QPointF(right, y + 8));
        m_painter.drawRoundedRect(block, 3, 3);
        // The beat is a notch above and below, which leaves the label clear.
        const double beat = m_axis.xOf(item.grip());
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(item.pinned ? colors::tie.lighter(115) : QColor(Qt::white));
        for (const double side : {-1.0, 1.0}) {
            m_painter.drawPolygon(QPolygonF({{-4, 10 * side}, {4, 10 * side}, {0, 5 * side}}).translated(beat, y));
        }
        const double textLeft = std::max(left, m_area.left()) + 4;
        const bool fits = m_painter.fontMetrics().horizontalAdvance(item.label) <= right - 2 - textLeft;
        paintLabel(fits ? item.label : item.label.section(' ', 0, 0), textLeft, right - 2, y, Qt::white);
    }

    void paintPoint(const TimelineItem& item, const QPointF& at, double nextX) {
        const double end = m_axis.xOf(item.span.end);
        if (end > at.x()) {
            m_painter.fillRect(QRectF(QPointF(at.x(), at.y() - 2), QPointF(end, at.y() + 2)),
                               faded(item.style->color, 0.5));
            m_painter.fillRect(QRectF(end - 1, at.y() - 5, 2, 10), item.style->color);
        }
        if (item.pinned || item.anchorElement != 0) {
            m_painter.setPen(QPen(colors::tie, 2));
        }
        if (item.style->glyph == Glyph::Dot) {
            m_painter.drawEllipse(at, 5.5, 5.5);
        } else if (item.style->glyph == Glyph::Flag) {
            m_painter.drawPolygon(QPolygonF({{-5, -6}, {5, -6}, {5, 1}, {0, 6}, {-5, 1}}).translated(at));
        } else {
            paintDiamond(m_painter, at, 6);
        }
        paintLabel(item.label, std::max(at.x() + 9, end + 5), nextX - 9, at.y(), colors::quiet);
    }

    QPainter& m_painter;
    const Editor& m_editor;
    const TimelineController& m_timeline;
    const TimeAxis& m_axis;
    QRectF m_area;
    const Thumbnails& m_thumbnails;
};

} // namespace

void paintTimelineRows(QPainter& painter, const Editor& editor, const TimelineController& timeline,
                       const TimeAxis& axis, const QRectF& area, const Thumbnails& thumbnails) {
    RowPainter rows(painter, editor, timeline, axis, area, thumbnails);
    rows.paintTies();
    rows.paintRows();
    rows.paintCollisions();
    rows.paintGuides();
}

} // namespace hitmark::ui
