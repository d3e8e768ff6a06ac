#include "output/travel_projector.h"

#include "output/arrow_stroke.h"
#include "stage/features/frame/subject.h"

#include <QLineF>

namespace hitmark {

double arrowUnitOf(const QRectF& picture) {
    return std::min(picture.width(), picture.height()) / 100;
}

TravelProjector::TravelProjector(const QRectF& picture, const Stage& stage, double time, const Camera& camera,
                                 std::span<const QRectF> covered)
    : m_picture(picture), m_stage(stage), m_time(time), m_camera(camera), m_walls(stage, time, camera),
      m_keepClear(covered.begin(), covered.end()) {
    Evaluator evaluator(stage, time);
    for (std::size_t actor = 0; actor < stage.actors.size(); ++actor) {
        if (!isPerson(stage.actors[actor]) || evaluator.actor(actor).opacity <= 0) {
            continue;
        }
        const SubjectPose pose = subjectPoseOf(evaluator, actor);
        const Vec3 head = pose.eyes - pose.gaze * (0.3 * pose.headHeight);
        if (const std::optional<QPointF> place = placeOf(head); place && !m_walls.hides(head)) {
            const QPointF half = QPointF(0.55, 0.55) * lengthAt(head, pose.headHeight);
            m_keepClear.emplace_back(*place - half, *place + half);
        }
    }
    // By half of an arrow's head.
    const double margin = 3.5 * arrowUnitOf(picture);
    for (QRectF& box : m_keepClear) {
        box.adjust(-margin, -margin, margin, margin);
    }
}

QPolygonF TravelProjector::strokeOf(const Travel& travel) const {
    const double unit = arrowUnitOf(m_picture);
    const ModelPtr& model = m_stage.actors[travel.actor].model;
    const double height = model ? model->bounds.size().y * Evaluator(m_stage, m_time).worldOf(travel.actor).scale.y : 0;
    const bool isShown = shows(travel.actor);
    // It leaves from a person's edge, since a short one would be lost on their body.
    std::vector<QRectF> keepClear = m_keepClear;
    if (const std::optional<QPointF> middle = placeOf(travel.points.front());
        middle && isShown && isPerson(m_stage.actors[travel.actor])) {
        const QPointF half = QPointF(0.08, 0.4) * lengthAt(travel.points.front(), height);
        keepClear.emplace_back(*middle - half, *middle + half);
    }
    // A short entrance, with its name, would seem to label whoever stands there.
    const double shortest = (isShown ? 13 : 30) * unit;
    QPolygonF best;
    double longest = 0;
    // From the middle if it can be. It goes higher in a close shot, and lower or beside them to miss a face.
    for (const double aside : {0.0, 0.22, -0.22}) {
        for (const double lift : {0.0, -0.15, 0.15, 0.3}) {
            const Vec3 offset = (unitY * lift + m_camera.pose.rotation * unitX * aside) * height;
            const QPolygonF stroke = strokeAlong(wayOf(travel, offset, isShown), keepClear, shortest, 70 * unit);
            const double length = stroke.isEmpty() ? 0 : QLineF(stroke.front(), stroke.back()).length();
            if (length > 1.5 * longest) {
                longest = length;
                best = stroke;
            }
        }
        if (!best.isEmpty()) {
            break;
        }
    }
    return best;
}

bool TravelProjector::shows(std::size_t actor) const {
    Evaluator evaluator(m_stage, m_time);
    return std::ranges::any_of(std::array{evaluator.middleOf({actor}), pointOfInterest(evaluator, {actor})},
                               [&](const Vec3& point) {
                                   const std::optional<QPointF> place = placeOf(point);
                                   return place && m_picture.contains(*place) && !m_walls.hides(point);
                               });
}

std::optional<QPointF> TravelProjector::placeOf(const Vec3& point) const {
    const std::optional<Vec2> pixel = m_camera.project(point);
    if (!pixel) {
        return std::nullopt;
    }
    const Vec2 share = *pixel / m_camera.size;
    return m_picture.topLeft() + QPointF(share.x * m_picture.width(), share.y * m_picture.height());
}

double TravelProjector::lengthAt(const Vec3& point, double metres) const {
    return metres / std::max(m_camera.metresPerPixelAt(point), 1e-9) * m_picture.height() / m_camera.size.y;
}

QPolygonF TravelProjector::wayOf(const Travel& travel, const Vec3& offset, bool mustStartAtActor) const {
    constexpr std::size_t piecesInStep = 4;
    constexpr double near = 0.5;
    const double unit = arrowUnitOf(m_picture);
    const QRectF area = m_picture.adjusted(4 * unit, 6 * unit, -4 * unit, -6 * unit);
    QPolygonF way;
    for (std::size_t i = 0; i < (travel.points.size() - 1) * piecesInStep; ++i) {
        const Vec3 point = glm::mix(travel.points[i / piecesInStep], travel.points[i / piecesInStep + 1],
                                    static_cast<double>(i % piecesInStep + 1) / piecesInStep);
        const std::optional<QPointF> place = placeOf(point + offset);
        if (place && area.contains(*place) && !m_walls.hides(point + offset)) {
            // Smaller steps are only the sway of a walk.
            if (way.isEmpty() || QLineF(way.back(), *place).length() > 3 * unit) {
                way << *place;
            }
        } else if (!way.isEmpty() || (mustStartAtActor && glm::distance(point, travel.points.front()) > near)) {
            break;
        }
    }
    return way;
}

} // namespace hitmark
