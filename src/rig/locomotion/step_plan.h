#pragma once

#include "motion/trajectory.h"
#include "rig/locomotion/gait.h"

namespace hitmark {

/// Every footfall of a gait along a path, worked out in advance so that a pose is a pure function of time.
struct StepPlan {
    struct Beat {
        double time = 0;
        double phase = 0; ///< In cycles.
        GaitMix mix;
        double cycles = 0; ///< Walked so far. Unlike the phase, it never jumps between bouts.
    };
    /// Where a toe stands, in the world.
    struct Plant {
        Vec3 position{0};
        double yaw = 0;

        bool operator==(const Plant&) const = default;
    };
    struct Foot {
        /// At each beat: from 2k to 2k + 1 the foot stands on plant k, and until 2k + 2 it swings to the next.
        std::vector<double> steps;
        std::vector<Plant> plants;
    };
    /// A run of beats, `interval` apart.
    struct Bout {
        double start = 0;
        std::size_t first = 0;
        std::size_t last = 0;
    };

    double interval = 0;
    std::vector<Bout> bouts; ///< Together they hold every beat.
    std::vector<Beat> beats; ///< At least one, in time order. Phase and steps are linear between them.
    std::vector<Foot> feet;

    /// The last at or before `time`, to within rounding; the first if there is none.
    std::size_t beatAt(double time) const;
};

/// `offset` is the actor's own transform on top of the path's. A loop is planned as far as `until`.
StepPlan planSteps(const Gait& gait, const Trajectory& path, const Transform& offset, double until);

} // namespace hitmark
