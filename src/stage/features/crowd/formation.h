/// Where the agents of a crowd stand while nothing disturbs them.
#pragma once

#include "motion/trajectory.h"
#include "rig/clips/animation.h"
#include <memory>

namespace hitmark {

/// Each agent's place in rank and file. A block wheels as one; a long column snakes along its path.
class Formation {
public:
    struct Rank {
        Vec3 center{0};
        Vec3 forward{0, 0, 1};
    };

    Formation() = default;
    /// `path` may be null. `offset` is the crowd's own transform on top of it.
    Formation(std::size_t count, std::size_t columns, double spacing, std::shared_ptr<const Trajectory> path,
              const Transform& offset);

    double spacing() const { return m_spacing; }
    double topSpeed() const { return m_topSpeed; }
    /// The front rank comes first.
    std::vector<Rank> ranksAt(double time) const;
    Vec3 slotOf(const std::vector<Rank>& ranks, std::size_t agent) const;
    /// The point of its path that is level with the front rank, or the path's end. It is on the ground, as a slot may
    /// not be.
    Vec3 pointAhead(double time) const;
    std::size_t rankOf(std::size_t agent) const { return agent / m_columns; }

private:
    double wheelingYawAt(double time) const;
    Vec3 pointAtDistance(double distance) const;

    std::size_t m_count = 0;
    std::size_t m_columns = 1;
    double m_spacing = 1;
    Vec2 m_half{0}; ///< Of its width and depth.
    std::shared_ptr<const Trajectory> m_path;
    Transform m_offset;
    double m_topSpeed = 0;
    Channel<Vec3> m_track; ///< The path by distance. Only a column has it.
};

} // namespace hitmark
