/// Draws the set, the paths and the cameras from above, in one box of a page.
#pragma once

#include "output/camera_stands.h"
#include "output/set_plan.h"

namespace hitmark {

struct PlanView {
    QRectF area;
    Vec3 center{0};
    double scale = 1; ///< Points to the metre.
};

/// What `detail` shows is outlined, and the times there are left to it.
void paintPlanView(QPainter& painter, const Stage& stage, const Storey& storey, const PlanView& view,
                   std::span<const CameraStand> stands, const PlanView* detail = nullptr);

} // namespace hitmark
