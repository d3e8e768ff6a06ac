/// The storyboard's last pages: the stage as a plan, a storey to each.
#pragma once

#include "io/export/shot_table.h"
#include "output/set_plan.h"

#include <QPainter>

namespace hitmark {

/// The stage from above, for paper: people, paths, marks and their times, props, crowds, arcs, and each shot's camera
/// by number, with the way that it goes.
void paintFloorPlan(QPainter& painter, const QRectF& area, const Stage& stage, const std::vector<ListedShot>& shots,
                    const Storey& storey);

} // namespace hitmark
