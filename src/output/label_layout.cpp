#include "output/label_layout.h"

#include <QLineF>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace hitmark {

namespace {

constexpr double labelCell = 1.5;
// For each cell that is covered, in points of distance from what is labelled.
constexpr double costOfLine = 0.3;
constexpr double costOfSymbol = 3;
constexpr double costOfLabel = 1000;

} // namespace

LabelLayout::LabelLayout(const QRectF& area)
    : m_area(area),
      m_grid(0, 0, static_cast<int>(area.width() / labelCell) + 1, static_cast<int>(area.height() / labelCell) + 1),
      m_costs(indexOf(0, m_grid.height())) {}

void LabelLayout::addSymbol(const QRectF& box) {
    charge(box, costOfSymbol);
}

void LabelLayout::addLine(const QPolygonF& line) {
    for (qsizetype i = 1; i < line.size(); ++i) {
        const QLineF piece(line[i - 1], line[i]);
        const int steps = static_cast<int>(std::min(piece.length(), m_area.width() + m_area.height()) / labelCell) + 1;
        for (int step = 0; step <= steps; ++step) {
            charge({piece.pointAt(static_cast<double>(step) / steps) - QPointF(0.5, 0.5), QSizeF(1, 1)}, costOfLine);
        }
    }
}

QRectF LabelLayout::place(const QPointF& point, const QSizeF& size) {
    constexpr int directions = 16;
    QRectF best(point, size);
    double least = std::numeric_limits<double>::infinity();
    for (const double gap : {4.0, 7.0, 11.0, 16.0, 22.0, 29.0, 37.0, 47.0, 60.0}) {
        for (int turn = 0; turn < directions && gap < least; ++turn) {
            const double angle = 2 * std::numbers::pi * turn / directions;
            const QPointF way(std::cos(angle), std::sin(angle));
            const QPointF edge = way / std::max(std::abs(way.x()), std::abs(way.y()));
            QRectF box(QPointF(), size);
            box.moveCenter(point + way * gap + QPointF(edge.x() * size.width(), edge.y() * size.height()) / 2);
            const double cost = m_area.contains(box) ? gap + costOf(box) : least;
            if (cost < least) {
                least = cost;
                best = box;
            }
        }
    }
    // Side by side, two would read as one.
    charge(best.adjusted(-3, -0.5, 3, 0.5), costOfLabel);
    return best;
}

QRect LabelLayout::cellsOf(const QRectF& box) const {
    const QRectF inside = box.intersected(m_area).translated(-m_area.topLeft());
    return QRectF(inside.topLeft() / labelCell, inside.size() / labelCell).toAlignedRect().intersected(m_grid);
}

std::size_t LabelLayout::indexOf(int column, int row) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(m_grid.width()) + static_cast<std::size_t>(column);
}

void LabelLayout::charge(const QRectF& box, double cost) {
    const QRect cells = cellsOf(box);
    for (int row = cells.top(); row <= cells.bottom(); ++row) {
        for (int column = cells.left(); column <= cells.right(); ++column) {
            m_costs[indexOf(column, row)] = std::max(m_costs[indexOf(column, row)], cost);
        }
    }
}

double LabelLayout::costOf(const QRectF& box) const {
    const QRect cells = cellsOf(box);
    double cost = 0;
    for (int row = cells.top(); row <= cells.bottom(); ++row) {
        for (int column = cells.left(); column <= cells.right(); ++column) {
            cost += m_costs[indexOf(column, row)];
        }
    }
    return cost;
}

} // namespace hitmark
