/// Labels over a picture that never cover each other.
#pragma once

#include "scene/element.h"

#include <QPainter>

#include <optional>
#include <vector>

namespace hitmark::ui {

struct LabelStyle {
    QColor fill;
    QColor ink;
};

struct Label {
    QRectF area;
    QString text;
    LabelStyle style;
    Uid named = 0; ///< What a click on it selects, if anything.
};

/// A rounded box with a line of text in the painter's font. Each is drawn once and then kept as a picture, since the
/// same ones come on every frame.
void paintPill(QPainter& painter, const QRectF& area, const QString& text, const LabelStyle& style);

/// Those that are placed first get the best places. What is kept clear is held in a grid, so thousands of marks
/// cost little.
class LabelLayer {
public:
    LabelLayer(const QPainter& painter, const QSizeF& size);

    void keepClear(const QRectF& area);
    /// Whether any label could still go beside the point. It saves making a text for nothing.
    bool hasRoomBy(const QPointF& point) const;
    /// Those that are placed from now on keep that many pixels from every other label.
    void setSpacing(double pixels) { m_spacing = pixels; }
    /// Below the point, or above if that is preferred, or else wherever there is room beside it. False if there is
    /// none.
    bool place(const QPointF& point, const QString& text, const LabelStyle& style, bool prefersAbove = false,
               Uid named = 0);
    const std::vector<Label>& labels() const { return m_placed; }

private:
    std::optional<QRectF> roomBy(const QPointF& point, double width, bool prefersAbove) const;
    QRect cellsUnder(const QRectF& area) const;
    bool isFree(const QRectF& area) const;

    QFontMetrics m_metrics;
    QRectF m_view;
    double m_spacing = 2;
    QRect m_cells;
    std::vector<char> m_taken; ///< For each cell, row by row.
    std::vector<Label> m_placed;
};

} // namespace hitmark::ui
