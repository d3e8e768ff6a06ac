/// A model's standing and moving clips, measured so that they can be blended by speed and played by distance.
#pragma once

#include "rig/ik/trunk.h"
#include "rig/locomotion/legs.h"

namespace hitmark {

/// A foot as a clip holds it, in the model's space.
struct FootPose {
    double height = 0; ///< Of the toe, above its lowest.
    double travel = 0; ///< Over the ground since it lifted, from 0 to 1.
    Quat ankle{1, 0, 0, 0};
    Quat toe{1, 0, 0, 0};
    Vec3 toeFromAnkle{0}; ///< In the ankle's frame.
};

/// Rotations are mixed along the chord, which for a foot is as good as slerp, and are left a little short of unit.
/// A gait gives all the rotations of one foot signs that agree.
inline FootPose blend(const FootPose& from, const FootPose& to, double u) {
    const auto mix = [u](const auto& a, const auto& b) { return a + (b - a) * u; };
    return {mix(from.height, to.height), mix(from.travel, to.travel), mix(from.ankle, to.ankle), mix(from.toe, to.toe),
            mix(from.toeFromAnkle, to.toeFromAnkle)};
}

/// What one foot does in one cycle of a moving clip. Phases are those of the gait, the same in all its clips.
struct FootCycle {
    double midStance = 0;        ///< The phase at the middle of its stance.
    double dutyFactor = 0.5;     ///< The share of the cycle that it spends planted.
    Vec3 neutral{0};             ///< Where the toe is at mid-stance.
    std::vector<FootPose> poses; ///< Evenly from one landing to the next, both included.

    /// `stepPhase` runs from 0 to 1 through the stance, and on to 2 through the swing.
    FootPose poseAt(double stepPhase) const;
    double travelAt(double stepPhase) const;
};

/// One moving clip of a gait, such as its walk or its run, measured.
struct Pace {
    ClipPtr clip;
    double stride = 0;           ///< Metres a cycle.
    Vec3 direction{0};           ///< In which the clip travels; zero if that could not be measured.
    double phaseShift = 0;       ///< The clip's own phase when the first foot is at mid-stance.
    std::vector<FootCycle> feet; ///< One for each leg of the gait.

    double speed() const { return stride / clip->duration(); }
    /// Plays the clip in place, reusing the memory of `pose`. `phase` is the gait's.
    void sample(double phase, Pose& pose) const;
};

/// Measures `cycle`, which is `sampleCycle(*clip)`. With neither legs nor root motion, the stride is guessed.
Pace measurePace(const ClipPtr& clip, const std::vector<Posture>& cycle, const std::vector<Leg>& legs);

/// Where a speed falls among a gait's clips.
struct GaitMix {
    double weight = 0;   ///< Of moving, against standing.
    double level = 0;    ///< 0 is the slowest moving clip, 1 the next, and so on.
    double backward = 0; ///< The share of the moving clips that is played backwards. Half goes sideways.
};

/// A standing clip and moving clips of one model.
struct Gait {
    struct StandingFoot {
        Vec3 toe{0};
        FootPose pose;
    };

    ClipPtr standing;
    std::vector<Pace> paces;                ///< At least one, from slow to fast.
    std::vector<Leg> legs;                  ///< Empty if the feet are unknown: the gait then goes by stride alone.
    std::vector<StandingFoot> standingFeet; ///< One for each leg.
    std::optional<Trunk> trunk;             ///< Of a humanoid on two legs.
    BoneIndex pelvis = noBone;              ///< The skeleton's hub; none if it has no bones.

    /// Finds the feet unless `toes` names them. `strides` overrides the measured ones, where it has a number above 0.
    /// Needs a moving clip, and every moving clip needs a duration.
    static Gait make(const ClipPtr& standing, const std::vector<ClipPtr>& moving, const std::vector<BoneIndex>& toes,
                     const std::vector<double>& strides);

    const Skeleton& skeleton() const { return standing->model().skeleton; }
    /// `speed` is in the model's own units, and not negative.
    GaitMix mixAt(double speed) const;
    /// The length of one cycle straight ahead. The faster it goes, the more cycles it takes a second.
    double strideAt(double speed) const;
    /// How many times its clip's own that stride is, past the fastest clip's speed.
    double overstrideAt(double speed) const;
    /// Blends the clips into `pose`, reusing its memory. The standing clip plays by `time`, and the others by `phase`.
    void sample(const GaitMix& mix, double phase, double time, Pose& pose) const;

    /// Blends what `read` takes from the two paces on either side of `level`.
    template <class Read, class Blend>
    auto between(double level, const Read& read, const Blend& mix) const {
        const auto lower = static_cast<std::size_t>(level);
        const double u = level - static_cast<double>(lower);
        if (u > 0 && lower + 1 < paces.size()) {
            return mix(read(paces[lower]), read(paces[lower + 1]), u);
        }
        return read(paces[lower]);
    }

    /// The same, for numbers and vectors.
    template <class Read>
    auto between(double level, const Read& read) const {
        return between(level, read, [](const auto& a, const auto& b, double u) { return glm::mix(a, b, u); });
    }
};

} // namespace hitmark
