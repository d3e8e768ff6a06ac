/// Every footfall of a gait along a path, worked out in advance so that a pose is a pure function of time.
///
/// A foot's *step* is a *stance*, in which it stands on a *plant*, and then a *swing* to the next plant.
#pragma once

#include "motion/trajectory.h"
#include "rig/locomotion/gait.h"

#include <functional>

namespace hitmark {

/// Where a toe stands, in the world.
struct FootPlant {
    Vec3 position{0};
    double yaw = 0; ///< Continuous along the path, so not confined to one turn.

    bool operator==(const FootPlant&) const = default;
};

/// The height of the surface that a walker at a point would stand on.
using SurfaceProbe = std::function<double(const Vec3&)>;

/// What ground that is not level asks of one plant, and of the swing that ends on it.
struct Foothold {
    Vec3 slope{0};     ///< Level, uphill, and as long as the rise in one metre.
    Vec3 shift{0};     ///< How far the plant was moved to find its place.
    double hurdle = 0; ///< How far the ground on the way stands above a straight swing.
    int risers = 0;    ///< That the swing climbs or descends.
    /// The shares of the way, from its lower end, by which the foot must be above the first and the last of those.
    double firstRiser = 0;
    double lastRiser = 0;
    bool descends = false;
};

/// Where one foot is in one step.
struct FootStep {
    FootPlant from;
    FootPlant to;                    ///< The same as `from` where the foot only marks time.
    double phase = 0;                ///< From 0 to 1 through the stance, and on to 2 through the swing.
    const Foothold* holds = nullptr; ///< That of `from`, followed by that of `to`. Null on level ground.
};

/// How the gait's clips are playing.
struct GaitState {
    double phase = 0; ///< Of the moving clips, in cycles.
    GaitMix mix;
    double cycles = 0; ///< Walked so far. Unlike the phase, it does not jump when the actor sets off.
    double twist = 0;  ///< Of the hips from the way that the actor faces, about +Y.
    double grade = 0;  ///< The rise in one metre of its way.
};

/// Keys of the gait's state and of each foot's progress, which are linear between them. `planSteps` makes one.
struct StepPlan {
    struct Key {
        double time = 0;
        GaitState state;
    };
    /// The keys, `interval` apart, from when the actor sets off until its feet have settled. A pause has no keys.
    struct Sequence {
        double start = 0;
        std::size_t firstKey = 0;
        std::size_t lastKey = 0;
    };
    /// A time, as the keys on each side of it and its share of the way between them.
    struct Moment {
        std::size_t before = 0;
        std::size_t after = 0;
        double share = 0;
    };

    double interval = 0;
    std::vector<Sequence> sequences; ///< Together they hold every key.
    std::vector<Key> keys;           ///< At least one, in time order.
    /// For each key, one for each foot. From 2k to 2k + 1 the foot stands on its plant k, and until 2k + 2 it swings to
    /// the next.
    std::vector<double> progress;
    std::vector<std::vector<FootPlant>> plants; ///< For each foot.
    std::vector<std::vector<Foothold>> holds;   ///< Beside `plants`, or empty on level ground.

    /// The first and last keys are held.
    Moment momentAt(double time) const;
    GaitState stateAt(const Moment& moment) const;
    FootStep stepAt(const Moment& moment, std::size_t foot) const;
};

/// `offset` is the actor's own transform on top of the path's. A loop is planned as far as `until`, which is then
/// finite. With no `surface`, the feet keep to the height of the path. `seed` picks the foot that leads.
StepPlan planSteps(const Gait& gait, const Trajectory& path, const Transform& offset, double until,
                   const SurfaceProbe& surface = {}, std::uint64_t seed = 0);

} // namespace hitmark
