/// The set as an architect would draw it, for the storyboard's floor plan.
#pragma once

#include "stage/stage.h"

#include <QPainter>

namespace hitmark {

/// The heights that one plan shows.
struct Storey {
    double from = -infinity;
    double to = infinity;

    bool holds(double height) const { return height >= from && height < to; }
};

/// From the lowest up. Each floor that is over a person's head starts another.
std::vector<Storey> storeysOf(const Stage& stage);

/// In the painter's own units.
struct SetPlan {
    std::vector<QPolygonF> walls; ///< Their outlines.
    /// By actor: the large imported models, of the set or not, each with the box round what of it stands up.
    std::map<std::size_t, QRectF> landmarks;
};

/// `toPage` takes the world's x and z to the painter's own units.
SetPlan paintSetPlan(QPainter& painter, const QTransform& toPage, const Stage& stage, const Storey& storey);

} // namespace hitmark
