/// The set as an architect would draw it, for the storyboard's floor plan.
#pragma once

#include "stage/stage.h"

#include <QPainter>

namespace hitmark {

/// `toPage` takes the world's x and z to the painter's own units.
void paintSetPlan(QPainter& painter, const QTransform& toPage, const Stage& stage);

} // namespace hitmark
