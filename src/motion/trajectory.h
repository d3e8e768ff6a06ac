/// A solved path made ready to play: its place, facing and distance at any time.
#pragma once

#include "base/transform.h"
#include "motion/facing.h"
#include <functional>
#include <map>

namespace hitmark {

struct PathState {
    Vec3 position{0};
    Vec3 velocity{0};
    Vec3 acceleration{0};
};

/// Where an actor stands on its path, and which way it faces.
struct PathPlace {
    Transform transform;
    double yaw = 0; ///< Of the transform, but continuous in time.
};

/// A solved path, ready to be sampled at any time. Outside it the actor stands at its end, unless it loops.
class Trajectory {
public:
    /// By mark: where the thing is, at any time, that the actor faces on the leg to that mark.
    using Aims = std::map<std::size_t, std::function<Vec3(double)>>;

    /// By mark, where it is not on arrival.
    using Turnings = std::map<std::size_t, Facing::Stand::Turning>;

    /// `solved` is the solution of `spec`, which has at least one mark. It faces `restYaw` until anything turns it.
    Trajectory(const PathSpec& spec, SolvedPath solved, bool facesTravel, double restYaw = 0, const Aims& aims = {},
               const Turnings& turnings = {});

    /// The same motion, told by other marks.
    Trajectory withMarks(std::vector<MarkTiming> marks, std::vector<PathProblem> problems) const;

    const SolvedPath& solved() const { return m_solved; }
    double start() const { return m_solved.points.front().time; }
    /// Of the first lap, for a loop.
    double end() const { return m_solved.points.back().time; }
    bool loops() const { return m_loops; }

    PathState stateAt(double time) const;
    double yawAt(double time) const;
    double distanceAt(double time) const;
    PathPlace placeAt(double time) const;
    Transform transformAt(double time) const { return placeAt(time).transform; }

private:
    struct Lap {
        double index = 0;
        double time = 0; ///< The same moment of the first lap.
    };
    Lap lapAt(double time) const;

    SolvedPath m_solved;
    TimeIndex m_pointIndex;
    bool m_loops;
    std::vector<double> m_distances; ///< At each point.
    Facing m_facing;
};

} // namespace hitmark
