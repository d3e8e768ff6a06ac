#include "output/arrow_stroke.h"

#include <QLineF>

#include <algorithm>
#include <cmath>

namespace hitmark {

namespace {

/// The farthest point that the way reaches without much of a detour.
qsizetype directEndOf(const QPolygonF& way, double longest) {
    constexpr double mostDetour = 1.3;
    qsizetype end = 0;
    double farthest = 0;
    double gone = 0;
    for (qsizetype i = 1; i < way.size() && farthest < longest; ++i) {
        gone += QLineF(way[i - 1], way[i]).length();
        const double reach = QLineF(way.front(), way[i]).length();
        if (reach > farthest && gone <= mostDetour * reach) {
            farthest = reach;
            end = i;
        }
    }
    return end;
}

} // namespace

QPolygonF strokeAlong(const QPolygonF& way, std::span<const QRectF> keepClear, double shortest, double longest) {
    constexpr int pieces = 48;
    constexpr double deepestBow = 0.16;
    const qsizetype end = directEndOf(way, longest);
    if (end == 0) {
        return {};
    }
    const QPointF chord = way[end] - way.front();
    const QPointF side(-chord.y(), chord.x());
    const double squared = QPointF::dotProduct(chord, chord);
    // The parabola with the same area as the way, so that sways to either side cancel.
    double area = 0;
    for (qsizetype i = 1; i <= end; ++i) {
        area += QPointF::dotProduct((way[i - 1] + way[i]) / 2 - way.front(), side) / squared *
                QPointF::dotProduct(way[i] - way[i - 1], chord) / squared;
    }
    const double bow = std::clamp(1.5 * area, -deepestBow, deepestBow);
    QPolygonF stroke;
    for (int i = 0; i <= pieces; ++i) {
        const double share = std::min(1.0, longest / std::sqrt(squared)) * i / pieces;
        const QPointF point = way.front() + chord * share + side * (4 * bow * share * (1 - share));
        if (std::ranges::none_of(keepClear, [&](const QRectF& box) { return box.contains(point); })) {
            stroke << point;
        } else if (!stroke.isEmpty() || QLineF(way.front(), point).length() > 2 * shortest) {
            break;
        }
    }
    return !stroke.isEmpty() && QLineF(stroke.front(), stroke.back()).length() >= shortest ? stroke : QPolygonF();
}

} // namespace hitmark
