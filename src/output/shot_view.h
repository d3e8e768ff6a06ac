/// Whether a shot shows someone.
#pragma once

#include "output/wall_screen.h"
#include "stage/features/shot/cuts.h"

namespace hitmark {

/// The picture of one cut at one time. It keeps a reference to the stage.
class ShotView {
public:
    ShotView(const Stage& stage, const Cut& cut, double time);

    /// By a person's eyes, or the middle of anything else.
    bool showsFace(std::size_t actor);
    /// By the face or the middle.
    bool shows(std::size_t actor);
    /// Open or shut, from either side.
    bool showsDoor(std::size_t door);
    /// The furniture or other thing of the set that hides the actor from the chest down.
    std::optional<std::size_t> coverOf(std::size_t actor);

private:
    bool showsPoint(const Vec3& point) const;

    const Stage& m_stage;
    Evaluator m_evaluator;
    Camera m_camera;
    WallScreen m_walls;
};

} // namespace hitmark
