/// What the timing of steps and the placing of them both go by.
#pragma once

#include "rig/locomotion/footwork.h"
#include "rig/locomotion/step_plan.h"

namespace hitmark {

/// A gait on a path. It keeps references to those, and to the surface.
class WalkedPath {
public:
    WalkedPath(const Gait& gait, const Trajectory& path, const Transform& offset, const SurfaceProbe& surface)
        : m_gait(gait), m_path(path), m_offset(offset), m_surface(surface),
          m_size(std::max(std::abs(offset.scale.z), 1e-6)),
          m_entersMoving(path.start() <= 0 && path.stateAt(path.start()).velocity != Vec3(0)) {
        if (gait.legs.size() == 2) {
            m_footwork.emplace(gait);
        }
    }

protected:
    /// An actor who is already moving when the scene starts has been walking straight before it.
    PathState pathAt(double time) const {
        if (!m_entersMoving || time >= m_path.start()) {
            return m_path.stateAt(time);
        }
        const PathState first = m_path.stateAt(m_path.start());
        return {first.position + first.velocity * (time - m_path.start()), first.velocity};
    }

    /// As the clips see it: a model at twice its size covers twice the ground with the same motion.
    double speedOf(const PathState& state) const { return glm::length(state.velocity) / m_size; }

    /// An actor's own turn on top of its path's counts too.
    double facingAt(double time) const { return m_path.yawAt(time) + yawOf(m_offset.rotation * unitZ); }

    /// The rise in one metre of its way. It counts only where feet find the surface.
    double gradeOf(const PathState& state) const {
        const double level = glm::length(horizontal(state.velocity));
        return m_surface && level > 0.05 ? std::clamp(state.velocity.y / level, -1.0, 1.0) : 0;
    }

    const Gait& m_gait;
    const Trajectory& m_path;
    Transform m_offset;
    const SurfaceProbe& m_surface;
    std::optional<Footwork> m_footwork;
    double m_size; ///< The actor's scale along its travel.
    bool m_entersMoving;
};

} // namespace hitmark
