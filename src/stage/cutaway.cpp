#include "stage/cutaway.h"

#include "stage/features/architecture/architecture.h"
#include "stage/features/camera/camera.h"
#include "stage/features/place/place.h"

namespace hitmark {

namespace {

/// A camera in the frame of one wall.
struct Sight {
    Vec3 eye{0};
    Vec3 focus{0};

    Sight(const Camera& camera, const Transform& wall)
        : eye(wall.unapply(camera.orthographic ? camera.focus() - camera.forward() * 1e4 : camera.pose.position)),
          focus(wall.unapply(camera.focus())) {}

    /// Below 0 on its outer side.
    static double insideOf(const WallShape& wall, std::size_t panel, const Vec3& point) {
        return glm::dot(point - wall.startOf(panel), wall.inwardOf(panel));
    }

    /// Where the line of sight goes through the panel's plane, as a share of the way to the focus, if that is ahead and
    /// no more than `margin` past an edge of the panel.
    std::optional<double> crossing(const WallShape& wall, std::size_t panel, double margin) const {
        const double from = insideOf(wall, panel, eye);
        const double share = from / (from - insideOf(wall, panel, focus));
        const Vec3 point = glm::mix(eye, focus, share) - wall.startOf(panel);
        const double along =
            glm::dot(horizontal(point), wall.endOf(panel) - wall.startOf(panel)) / wall.lengthOf(panel);
        const bool meets = share > 0 && along > -margin && along < wall.lengthOf(panel) + margin && point.y > -margin &&
                           point.y < wall.height + margin;
        return meets ? std::optional(share) : std::nullopt;
    }
};

template <class Cuts>
std::set<std::pair<std::size_t, std::size_t>> panelsWhere(const Stage& stage, const Frame& frame, const Camera& camera,
                                                          const Cuts& cuts) {
    std::set<std::pair<std::size_t, std::size_t>> panels;
    for (std::size_t index = 0; index < stage.actors.size(); ++index) {
        if (const Wall* wall = wallOf(stage.actors[index])) {
            const Sight sight(camera, frame.actors[index].world);
            for (std::size_t panel = 0; panel < wall->shape.panelCount(); ++panel) {
                if (cuts(wall->shape, wall->whole->bounds, panel, sight)) {
                    panels.emplace(index, panel);
                }
            }
        }
    }
    return panels;
}

} // namespace

Cutaway Cutaway::of(const Stage& stage, const Frame& frame, const Camera& camera) {
    for (std::size_t index = 0; index < stage.actors.size(); ++index) {
        if (const Lens* lens = lensOf(stage.actors[index]);
            lens && frame.actors[index].world.position == camera.pose.position) {
            return forShot(stage, frame, camera, lens->cutaway);
        }
    }
    return forWork(stage, frame, camera);
}

Cutaway Cutaway::forWork(const Stage& stage, const Frame& frame, const Camera& camera) {
    Cutaway cutaway;
    cutaway.m_leavesStubs = true;
    // From overhead all are cut, as in a plan, which shows their doorways.
    const bool isOverhead = camera.forward().y <= -0.97;
    cutaway.m_panels = panelsWhere(
        stage, frame, camera, [&](const WallShape& wall, const Bounds& bounds, std::size_t panel, const Sight& sight) {
            const Bounds near = bounds.grownBy(0.25 * glm::distance(sight.eye, sight.focus));
            if (isOverhead) {
                return true;
            }
            if (wall.isClosed && near.meets({sight.focus, sight.focus})) {
                return Sight::insideOf(wall, panel, sight.eye) < -1e-3;
            }
            return sight.crossing(wall, panel, 0.5).value_or(infinity) < 1;
        });
    return cutaway;
}

Cutaway Cutaway::forShot(const Stage& stage, const Frame& frame, const Camera& camera, double reach) {
    Cutaway cutaway;
    cutaway.m_panels = panelsWhere(
        stage, frame, camera, [&](const WallShape& wall, const Bounds& bounds, std::size_t panel, const Sight& sight) {
            const double behind = -Sight::insideOf(wall, panel, sight.eye);
            if (!wall.isClosed) {
                // Either side may be the front, so the camera must be closer for it to be taken as behind.
                return std::abs(behind) < reach / 3 && sight.crossing(wall, panel, 0).value_or(infinity) < 1;
            }
            const Vec3 forward = unitOr(sight.focus - sight.eye, unitZ);
            const bool looksIn = Ray{sight.eye, forward}.hitBox(bounds).value_or(infinity) < 2 * reach;
            return behind > -wall.thickness / 2 && behind < reach && looksIn &&
                   glm::dot(forward, wall.inwardOf(panel)) > 0.25;
        });
    return cutaway;
}

bool Cutaway::cutsAnyOf(std::size_t wall) const {
    const auto first = m_panels.lower_bound({wall, 0});
    return first != m_panels.end() && first->first == wall;
}

bool Cutaway::removes(const StageActor& actor) const {
    const Opening* opening = m_panels.empty() ? nullptr : openingOf(actor);
    const std::optional<std::size_t> wall = opening ? parentOf(actor) : std::nullopt;
    return wall && cuts(*wall, opening->panel);
}

bool Cutaway::hides(const Stage& stage, const Frame& frame, std::size_t actor, const Vec3& point) const {
    const Wall* wall = wallOf(stage.actors[actor]);
    if (!wall) {
        return removes(stage.actors[actor]);
    }
    const Vec3 own = frame.actors[actor].world.unapply(point);
    const auto [panel, along] = wall->shape.nearestTo(own);
    return cuts(actor, panel) && (!m_leavesStubs || own.y > wall->shape.pointOn(panel, along).y + Wall::stubHeight);
}

} // namespace hitmark
