/// Which stretches of wall are left out of a view, so that it can see into the room.
#pragma once

#include "geometry/camera.h"
#include "stage/evaluate.h"

#include <set>

namespace hitmark {

class Cutaway {
public:
    Cutaway() = default;
    /// As for a shot if one of the stage's cameras is there, and otherwise as for work.
    static Cutaway of(const Stage& stage, const Frame& frame, const Camera& camera);
    /// For a view to work in: the walls between the camera and what it looks at. Their stubs are left standing.
    static Cutaway forWork(const Stage& stage, const Frame& frame, const Camera& camera);
    /// For a shot: the walls that the camera looks at from behind, no more than `reach` away.
    static Cutaway forShot(const Stage& stage, const Frame& frame, const Camera& camera, double reach);

    bool leavesStubs() const { return m_leavesStubs; }
    bool cuts(std::size_t wall, std::size_t panel) const { return m_panels.contains({wall, panel}); }
    bool cutsAnyOf(std::size_t wall) const;
    /// Whether it is a door or a window in a panel that is cut.
    bool removes(const StageActor& actor) const;
    /// Whether that point of an actor's surface, in the world, is left out.
    bool hides(const Stage& stage, const Frame& frame, std::size_t actor, const Vec3& point) const;

private:
    std::set<std::pair<std::size_t, std::size_t>> m_panels;
    bool m_leavesStubs = false;
};

} // namespace hitmark
