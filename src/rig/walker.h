#pragma once

#include "rig/step_plan.h"

namespace hitmark {

struct FootGoal;

/// Poses a model that follows a path with a gait: blends its clips, leans it, and pins its feet.
class Walker {
public:
    /// `offset` is the actor's own transform on top of the path's. A looping path is planned afresh for at least
    /// `sceneDuration`, and repeats its last lap after that. `lean` scales the lean into acceleration.
    Walker(std::shared_ptr<const Gait> gait, std::shared_ptr<const Trajectory> path, const Transform& offset,
           double sceneDuration, double lean);

    const Gait& gait() const { return *m_gait; }
    /// Whether a walker made with these arguments would be the same as this one.
    bool isMadeFrom(const Gait& gait, const Trajectory& path, const Transform& offset, double sceneDuration,
                    double lean) const;
    Pose poseAt(double sceneTime) const;
    /// The same, reusing the memory of `pose`. `place` is the path's at that time, which a caller often needs too.
    void sample(double sceneTime, const PathPlace& place, Pose& pose) const;
    /// Starts to load what a sample at that time will read of the plan, which is too large to stay in the cache.
    void prefetch(double sceneTime) const;
    /// How many strides it has taken.
    double cyclesAt(double time) const;

private:
    /// A time within the plan, and the beats on each side of it.
    struct Moment {
        double time = 0;
        std::size_t from = 0;
        std::size_t to = 0;
        double u = 0;
    };

    Moment momentAt(double time) const;
    FootGoal footGoal(std::size_t foot, double step, const GaitMix& mix, const Transform& body, double yaw) const;
    Quat leanAt(double time, const Transform& body) const;

    std::shared_ptr<const Gait> m_gait;
    std::shared_ptr<const Trajectory> m_path;
    Transform m_offset;
    double m_lean;
    double m_horizon;
    StepPlan m_plan;
};

} // namespace hitmark
