#include "ui/views/label_layer.h"

#include <QPixmapCache>

#include <algorithm>
#include <array>
#include <cmath>

namespace hitmark::ui {

namespace {

constexpr int labelCell = 2;
constexpr double labelHeight = 17;
/// From its point to a label's edge, which clears a mark.
constexpr double labelGap = 11;

} // namespace

void paintPill(QPainter& painter, const QRectF& area, const QString& text, const LabelStyle& style) {
    const qreal density = painter.device()->devicePixelRatio();
    const QSize size = area.size().toSize();
    const QString key = QString::asprintf("pill %x %x %d %d %d %g ", style.fill.rgba(), style.ink.rgba(), size.width(),
                                          size.height(), painter.font().pixelSize(), density) +
                        text;
    QPixmap picture;
    if (!QPixmapCache::find(key, &picture)) {
        picture = QPixmap(size * density);
        picture.setDevicePixelRatio(density);
        picture.fill(Qt::transparent);
        QPainter own(&picture);
        own.setRenderHint(QPainter::Antialiasing);
        own.setFont(painter.font());
        own.setPen(Qt::NoPen);
        own.setBrush(style.fill);
        own.drawRoundedRect(QRect(QPoint(), size), 4, 4);
        own.setPen(style.ink);
        own.drawText(QRect(QPoint(), size), Qt::AlignCenter, text);
        own.end();
        QPixmapCache::insert(key, picture);
    }
    painter.drawPixmap(area.topLeft().toPoint(), picture);
}

LabelLayer::LabelLayer(const QPainter& painter, const QSizeF& size)
    : m_metrics(painter.font()), m_view(QPointF(), size), m_cells(QPoint(), (size / labelCell).toSize() + QSize(1, 1)),
      m_taken(static_cast<std::size_t>(m_cells.width()) * static_cast<std::size_t>(m_cells.height())) {}

QRect LabelLayer::cellsUnder(const QRectF& area) const {
    const QRectF seen = area & m_view;
    return seen.isEmpty() ? QRect()
                          : QRectF(seen.topLeft() / labelCell, seen.size() / labelCell).toAlignedRect() & m_cells;
}

void LabelLayer::keepClear(const QRectF& area) {
    const QRect cells = cellsUnder(area);
    for (std::ptrdiff_t row = cells.top(); row <= cells.bottom(); ++row) {
        std::fill_n(m_taken.begin() + row * m_cells.width() + cells.left(), cells.width(), 1);
    }
}

bool LabelLayer::isFree(const QRectF& area) const {
    const QRect cells = cellsUnder(area);
    for (std::ptrdiff_t row = cells.top(); row <= cells.bottom(); ++row) {
        const auto first = m_taken.begin() + row * m_cells.width() + cells.left();
        if (std::find(first, first + cells.width(), 1) != first + cells.width()) {
            return false;
        }
    }
    return true;
}

std::optional<QRectF> LabelLayer::roomBy(const QPointF& point, double width, bool prefersAbove) const {
    if (!m_view.contains(point)) {
        return std::nullopt;
    }
    const double centered = std::max(2.0, std::min(point.x() - width / 2, m_view.width() - width - 2));
    const QPointF below(centered, point.y() + labelGap);
    const QPointF above(centered, point.y() - labelGap - labelHeight);
    const double level = point.y() - labelHeight / 2;
    for (const QPointF& corner :
         std::array{prefersAbove ? above : below, prefersAbove ? below : above, QPointF(point.x() + labelGap, level),
                    QPointF(point.x() - labelGap - width, level)}) {
        const QRectF area(corner, QSizeF(width, labelHeight));
        const auto isTooNear = [spaced = area.adjusted(-m_spacing, -m_spacing, m_spacing, m_spacing)](
                                   const Label& other) { return other.area.intersects(spaced); };
        if (m_view.contains(area) && isFree(area) && std::ranges::none_of(m_placed, isTooNear)) {
            return area;
        }
    }
    return std::nullopt;
}

bool LabelLayer::hasRoomBy(const QPointF& point) const {
    return roomBy(point, 24, false).has_value();
}

bool LabelLayer::place(const QPointF& point, const QString& text, const LabelStyle& style, bool prefersAbove,
                       Uid named) {
    constexpr int widest = 220;
    const int full = m_metrics.horizontalAdvance(text);
    const std::optional<QRectF> area = roomBy(point, std::min(full, widest) + 10, prefersAbove);
    if (area) {
        keepClear(*area);
        m_placed.push_back(
            {*area, full > widest ? m_metrics.elidedText(text, Qt::ElideRight, widest) : text, style, named});
    }
    return area.has_value();
}

} // namespace hitmark::ui
