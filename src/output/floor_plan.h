/// The storyboard's last pages: the stage as a plan, a storey to each.
#pragma once

#include "output/set_plan.h"
#include "stage/features/shot/cuts.h"

#include <QPainter>

namespace hitmark {

/// The stage from above, for paper: paths, marks and their times, props, crowds, arcs, and each cut's camera by number.
void paintFloorPlan(QPainter& painter, const QRectF& area, const Stage& stage, const std::vector<Cut>& cuts,
                    const Storey& storey);

} // namespace hitmark
