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

/// `toPage` takes the world's x and z to the painter's own units. Returns the outlines of the walls, in those.
std::vector<QPolygonF> paintSetPlan(QPainter& painter, const QTransform& toPage, const Stage& stage,
                                    const Storey& storey);

} // namespace hitmark
