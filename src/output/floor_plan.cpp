#include "output/floor_plan.h"

#include "output/plan_view.h"
#include "stage/evaluate.h"
#include "stage/extent.h"

#include <ranges>

namespace hitmark {

namespace {

double scaleToFit(const Bounds& shown, const QSizeF& size) {
    return std::min(size.width() / std::max(shown.size().x, 4.0), size.height() / std::max(shown.size().z, 4.0));
}

Bounds extentOfPlan(const Stage& stage, const std::vector<ListedShot>& shots) {
    Bounds all;
    all.add(Vec3(0));
    for (const Bounds& part : extentOf(stage)) {
        all.add(part);
    }
    for (const ListedShot& shot : shots) {
        for (const Vec3& point : wayOfCamera(stage, shot)) {
            all.add(point);
        }
    }
    return all;
}

bool isNearStand(const CameraStand& stand) {
    return stand.front()->subjectActor && (stand.front()->size == "medium" || stand.front()->size == "close");
}

/// Round the cameras of the near shots, and whom they show. Empty unless there are several.
Bounds huddleOf(const Stage& stage, const std::vector<CameraStand>& stands, const Storey& storey) {
    Bounds huddle;
    int count = 0;
    for (const CameraStand& stand : stands | std::views::filter(isNearStand)) {
        Evaluator evaluator(stage, stand.front()->start);
        if (const Vec3 subject = evaluator.worldOf(required(stand.front()->subjectActor)).position;
            storey.holds(subject.y)) {
            huddle.add(subject);
            huddle.add(evaluator.worldOf(required(stand.front()->cut.camera)).position);
            ++count;
        }
    }
    return count >= 3 ? huddle : Bounds();
}

} // namespace

void paintFloorPlan(QPainter& painter, const QRectF& area, const Stage& stage, const std::vector<ListedShot>& shots,
                    const Storey& storey) {
    constexpr double roomyScale = 30;
    const QSizeF forLabels(120, 70);
    const Bounds all = extentOfPlan(stage, shots);
    const std::vector<CameraStand> stands = cameraStandsOf(stage, shots);
    const double scale = scaleToFit(all, area.size() - forLabels);
    const Bounds huddle = huddleOf(stage, stands, storey);
    const double side = 0.36 * area.width();
    const QRectF inset(area.right() - side, area.top(), side, area.height());
    const double larger =
        huddle.empty() ? 0 : std::min(scaleToFit(huddle, inset.size() - forLabels * 0.7), 1.6 * roomyScale);
    if (scale > roomyScale || larger < 1.5 * scale) {
        paintPlanView(painter, stage, storey, {area, all.center(), scale}, stands);
        return;
    }
    // The near cameras would be a heap, and get a larger plan beside the whole.
    std::vector<CameraStand> near;
    std::vector<CameraStand> far;
    std::ranges::partition_copy(stands, std::back_inserter(near), std::back_inserter(far), isNearStand);
    const PlanView detail{inset, huddle.center(), larger};
    paintPlanView(painter, stage, storey, detail, near);
    const QRectF rest = area.adjusted(0, 0, -side - 8, 0);
    paintPlanView(painter, stage, storey, {rest, all.center(), scaleToFit(all, rest.size() - forLabels * 0.7)}, far,
                  &detail);
}

} // namespace hitmark
