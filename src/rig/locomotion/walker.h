#pragma once

#include "rig/locomotion/step_plan.h"

#include <span>

namespace hitmark {

struct FootStep;
struct Footing;

/// Poses a model that follows a path with a gait: blends its clips, leans it, and pins its feet.
class Walker {
public:
    /// A walker to be posed.
    struct Sample {
        const Walker* walker = nullptr;
        PathPlace place; ///< The path's at that time, which a caller often needs too.
        Pose pose;       ///< Its memory is reused.
    };

    /// Poses several walkers at one time, which is quicker than one by one and gives the same bits.
    static void sample(double sceneTime, std::span<Sample> samples);

    /// `offset` is the actor's own transform on top of the path's. A looping path is planned afresh for at least
    /// `sceneDuration`, and repeats its last lap after that. `lean` scales the lean into acceleration.
    Walker(std::shared_ptr<const Gait> gait, std::shared_ptr<const Trajectory> path, const Transform& offset,
           double sceneDuration, double lean);

    const Gait& gait() const { return *m_gait; }
    /// Whether a walker made with these arguments would be the same as this one.
    bool isMadeFrom(const Gait& gait, const Trajectory& path, const Transform& offset, double sceneDuration,
                    double lean) const;
    Pose poseAt(double sceneTime) const;
    /// Starts to load what a sample at that time will read of the path and the plan, which do not stay in the cache.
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
    /// Blends the clips, and fills `feet`.
    Footing prepare(double sceneTime, Sample& sample, FootStep* feet) const;
    FootStep footStep(std::size_t foot, double step, const GaitMix& mix, double yaw) const;
    /// `position` is the path's at that time.
    Vec3 accelerationAt(double time, const Vec3& position) const;

    std::shared_ptr<const Gait> m_gait;
    std::shared_ptr<const Trajectory> m_path;
    Transform m_offset;
    double m_lean;
    double m_horizon;
    StepPlan m_plan;
};

} // namespace hitmark
