#include "output/shot_view.h"

#include "output/projector.h"
#include "stage/features/frame/subject.h"

namespace hitmark {

ShotView::ShotView(const Stage& stage, const Cut& cut, double time)
    : m_stage(stage), m_evaluator(stage, time), m_camera(Projector::viewAt(stage, time, {stage.aspect, 1}, cut.camera)),
      m_walls(stage, time, m_camera) {}

bool ShotView::showsFace(std::size_t actor) {
    return m_evaluator.actor(actor).opacity > 0 && showsPoint(pointOfInterest(m_evaluator, {actor}));
}

bool ShotView::shows(std::size_t actor) {
    return showsFace(actor) || (m_evaluator.actor(actor).opacity > 0 && showsPoint(m_evaluator.middleOf({actor})));
}

bool ShotView::showsDoor(std::size_t door) {
    // Just in front of it, or it would hide itself.
    const Transform frame = m_evaluator.worldOf(door);
    const double side = frame.unapply(m_camera.pose.position).z > 0 ? 1 : -1;
    return std::ranges::any_of(std::array{-0.3, 0.3}, [&](double across) {
        return showsPoint(frame.apply({across, 1, 0.25 * side})) || showsPoint(frame.apply({across, 1.6, 0.25 * side}));
    });
}

std::optional<std::size_t> ShotView::coverOf(std::size_t actor) {
    const Vec3 chest = glm::mix(m_evaluator.middleOf({actor}), pointOfInterest(m_evaluator, {actor}), 0.3);
    const Vec3 way = chest - m_camera.pose.position;
    const std::optional<Ground::Hit> hit =
        m_stage.ground.still().hitBy({m_camera.pose.position, unitOr(way, unitZ)}, glm::length(way));
    const std::optional<std::size_t> owner = hit && hit->owner != 0 ? m_stage.indexOf(hit->owner) : std::nullopt;
    return owner && m_stage.actors[*owner].kind == kinds::actor ? owner : std::nullopt;
}

bool ShotView::showsPoint(const Vec3& point) const {
    const std::optional<Vec2> pixel = m_camera.project(point);
    return pixel && *pixel == glm::clamp(*pixel, Vec2(0), m_camera.size) && !m_walls.hides(point);
}

} // namespace hitmark
