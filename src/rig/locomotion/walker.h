/// Locomotion as the stage sees it: the pose, at any time, of a model that follows a path with a gait.
#pragma once

#include "rig/locomotion/foot_ik.h"
#include "rig/locomotion/idling.h"
#include "rig/locomotion/step_plan.h"

#include <atomic>
#include <mutex>

namespace hitmark {

/// Plans every step when it is first posed. A pose is then a pure function of time: the gait's clips are blended, the
/// body leans into its acceleration, and foot IK holds each foot to the plan. Any number of threads may ask at once.
class Walker {
public:
    /// A looping path is planned for at least this many seconds, and for a second past the scene's end.
    static constexpr double shortestLoopPlan = 60;

    /// `offset` is the actor's own transform on top of the path's. A looping path is planned afresh for at least
    /// `sceneDuration`, and repeats its last lap after that. `lean` scales the lean into acceleration.
    /// Neither pointer is null. With a `surface`, which it keeps, each foot finds its own tread or slope. `seed` varies
    /// its first foot and its idling.
    Walker(std::shared_ptr<const Gait> gait, std::shared_ptr<const Trajectory> path, const Transform& offset,
           double sceneDuration, double lean, const SurfaceProbe& surface = {}, std::uint64_t seed = 0);

    const Gait& gait() const { return *m_gait; }

    Pose poseAt(double time) const;
    /// The same, reusing the memory of `pose`. `place` is the path's `placeAt(time)`, which a caller often needs too.
    void poseAt(double time, const PathPlace& place, Pose& pose) const;
    /// How many strides it has taken.
    double cyclesAt(double time) const;
    bool isPlanned() const { return m_isPlanned; }
    /// A long walk is rehearsed a block at a time, where it is posed. This does all of it at once, to the same effect.
    void rehearseWhole() const;

private:
    /// What the rehearsal adds at one key of the plan.
    struct Easing {
        Vec3 shift{0};      ///< Of the body, in the model's space.
        Vec2 leastBends{0}; ///< Of two knees, in radians.
    };

    /// The easings of some keys in a row, while they are being found.
    struct Passage {
        std::size_t firstKey = 0;
        std::vector<Easing> easings;
        /// Those on uneven ground, in a turn, or not going forward.
        std::vector<bool> isAwkward;

        /// Its ends are held.
        const Easing& at(std::size_t key) const {
            return easings[std::clamp(key, firstKey, firstKey + easings.size() - 1) - firstKey];
        }
    };

    void plan() const;
    /// Within the horizon. The easings are those of `trial`, if there is one.
    LegStrain poseOnPlan(double time, const PathPlace& place, Pose& pose, const Passage* trial = nullptr) const;
    /// Turns a humanoid's eyes, head and chest ahead of its hips, and keeps it alive as it stands.
    void carryTrunk(double time, double yaw, const GaitState& state, Pose& pose) const;
    /// 1 in the middle of a long wait, and 0 from just before it steps.
    double stillnessAt(double time) const;
    /// The most keys from which one key's easing can feel anything.
    std::size_t easingReach() const { return m_plan.holds.empty() ? 32 : 80; }
    std::size_t keysInBlock() const { return 16 * easingReach(); }
    /// Rehearses the key's block, the first time.
    const Easing& easingAt(std::size_t key) const;
    /// From block `first` up to `end`.
    void rehearseBlocks(std::size_t first, std::size_t end) const;
    void rehearse(Passage& passage) const;
    void rehearseOnLevel(Passage& passage) const;
    bool isAwkward(const StepPlan::Key& key) const;
    /// At each key, and halfway to the next.
    std::vector<LegStrain> strainsIn(const Passage& passage) const;
    /// Feet that were moved to their treads take the body with them.
    void followFeet(Passage& passage) const;
    /// A walk's clip drops the hips for a full stride. In the short steps of a start, a stop or a turn, that is a dip
    /// at the knees, so this takes it back. Returns the lift at each key.
    std::vector<double> riseInShortSteps(Passage& passage) const;
    /// The hips would dip suddenly for each foot that is far off. This lowers them beforehand.
    void planCrouches(Passage& passage, const std::vector<LegStrain>& strains, double gain = 1) const;
    /// Keeps the knees from snapping.
    void planKnees(Passage& passage, const std::vector<LegStrain>& strains) const;
    /// The time itself, or past the horizon of a loop, the same moment of the last lap that was planned.
    double plannedTime(double time) const;
    /// In the world. `position` is the path's at that time.
    Vec3 accelerationAt(double time, const Vec3& position) const;

    std::shared_ptr<const Gait> m_gait;
    std::shared_ptr<const Trajectory> m_path;
    Transform m_offset;
    double m_lean;
    Idling m_idling;
    double m_horizon; ///< How far the plan goes; infinite unless the path loops.
    SurfaceProbe m_surface;
    std::uint64_t m_seed;

    mutable std::mutex m_planning;
    mutable std::atomic<bool> m_isPlanned = false;
    mutable StepPlan m_plan;
    mutable std::vector<Easing> m_easings;                ///< Empty if nothing can be awkward.
    mutable std::vector<std::atomic<bool>> m_isRehearsed; ///< For each block of keys.
};

} // namespace hitmark
