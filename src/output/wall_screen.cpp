#include "output/wall_screen.h"

#include "stage/features/architecture/architecture.h"
#include "stage/features/architecture/schema.h"

namespace hitmark {

WallScreen::WallScreen(const Stage& stage, double time, const Camera& camera)
    : m_stage(stage), m_eye(camera.pose.position) {
    if (!stage.ground.hasSet()) {
        return;
    }
    evaluate(stage, time, m_frame);
    m_cutaway = Cutaway::of(stage, m_frame, camera);
    for (std::size_t index = 0; index < stage.actors.size(); ++index) {
        const StageActor& actor = stage.actors[index];
        const BoneIndex handle = actor.kind == kinds::door ? actor.skeleton().find("handle") : noBone;
        const Opening* opening = openingOf(actor);
        if (handle == noBone || !opening || m_cutaway.removes(actor)) {
            continue;
        }
        constexpr double ajar = 0.25;
        const ActorFrame& door = m_frame.actors[index];
        if (std::abs(door.posture.position(handle).z) < ajar) {
            m_doors.emplace_back(door.world, actor.model->bounds);
        } else {
            const BoneIndex leaf = actor.skeleton().find("leaf");
            m_doors.emplace_back(door.world * Transform{door.posture.position(leaf), door.posture.rotation(leaf)},
                                 opening->shape.leafBox());
        }
    }
}

bool WallScreen::hides(const Vec3& point) const {
    const auto meets = [&](const std::pair<Transform, Bounds>& door) {
        const auto& [frame, box] = door;
        const Vec3 sight = frame.unapply(point) - frame.unapply(m_eye);
        const Ray ray{frame.unapply(m_eye), unitOr(sight, unitZ)};
        return ray.hitBox(box).value_or(infinity) < glm::length(sight);
    };
    const Ray ray{m_eye, unitOr(point - m_eye, unitZ)};
    const auto isWall = [&](const Ground::Hit& hit) {
        const std::optional<std::size_t> owner = m_stage.indexOf(hit.owner);
        return owner && wallOf(m_stage.actors[*owner]) &&
               !m_cutaway.hides(m_stage, m_frame, *owner, ray.at(hit.distance));
    };
    return m_stage.ground.hasSet() &&
           (std::ranges::any_of(m_doors, meets) || m_stage.ground.hitBy(ray, glm::distance(point, m_eye), isWall));
}

} // namespace hitmark
