/// Finds room for the labels of a drawing.
#pragma once

#include <QPolygonF>

#include <vector>

namespace hitmark {

/// Lengths are in points. Tell it of all that is drawn, and then place the labels.
class LabelLayout {
public:
    explicit LabelLayout(const QRectF& area);

    /// A label covers a symbol only if it must.
    void addSymbol(const QRectF& box);
    /// It would rather cover a line than go far.
    void addLine(const QPolygonF& line);
    /// Near the point, within the area, and off the other labels while there is any room.
    QRectF place(const QPointF& point, const QSizeF& size);

private:
    /// Of the cells that the box touches.
    QRect cellsOf(const QRectF& box) const;
    std::size_t indexOf(int column, int row) const;
    void charge(const QRectF& box, double cost);
    double costOf(const QRectF& box) const;

    QRectF m_area;
    QRect m_grid;
    std::vector<double> m_costs; ///< Of covering each cell, by rows.
};

} // namespace hitmark
