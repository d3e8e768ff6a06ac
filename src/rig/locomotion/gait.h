#pragma once

#include "rig/locomotion/legs.h"

namespace hitmark {

/// A foot as a clip holds it, in the model's space.
struct FootShape {
    double height = 0;   ///< Of the toe, above its lowest.
    double progress = 0; ///< Over the ground since it lifted, from 0 to 1.
    Quat ankle{1, 0, 0, 0};
    Quat toe{1, 0, 0, 0};
    Vec3 toeFromAnkle{0}; ///< In the ankle's frame.
};

/// Rotations are mixed along the chord, which for a foot is as good as slerp, and are left a little short of unit.
/// A gait gives all the rotations of one foot signs that agree.
inline FootShape blend(const FootShape& from, const FootShape& to, double u) {
    const auto mix = [u](const auto& a, const auto& b) { return a + (b - a) * u; };
    return {mix(from.height, to.height), mix(from.progress, to.progress), mix(from.ankle, to.ankle),
            mix(from.toe, to.toe), mix(from.toeFromAnkle, to.toeFromAnkle)};
}

/// What one foot does in one cycle of a moving clip. Phases are those of the gait, the same in all its clips.
struct FootCycle {
    double midStance = 0;
    double stance = 0.5;           ///< The share of the cycle that it spends planted.
    Vec3 neutral{0};               ///< Where the toe is at mid-stance.
    std::vector<FootShape> shapes; ///< Evenly from one landing to the next, both included.

    /// `step` runs from 0 to 1 through the stance, and on to 2 through the swing.
    FootShape at(double step) const;
    double progressAt(double step) const;
};

/// A moving clip, measured.
struct Pace {
    ClipPtr clip;
    double stride = 0;     ///< Metres a cycle.
    Vec3 direction{0};     ///< In which the clip travels; zero if that could not be measured.
    double phaseShift = 0; ///< The clip's own phase when the first foot is at mid-stance.
    std::vector<FootCycle> feet;

    double speed() const { return stride / clip->duration(); }
    Pose poseAt(double phase) const;
    /// The same, reusing the memory of `pose`.
    void sample(double phase, Pose& pose) const;
};

/// Measures `cycle`, which is `sampleCycle(*clip)`. With neither legs nor root motion, the stride is guessed.
Pace measurePace(const ClipPtr& clip, const std::vector<Posture>& cycle, const std::vector<Leg>& legs);

/// Where a speed falls among a gait's clips.
struct GaitMix {
    double weight = 0; ///< Of moving, against standing.
    double level = 0;  ///< 0 is the slowest moving clip, 1 the next, and so on.
};

/// A standing clip and moving clips of one model.
struct Gait {
    struct StandingFoot {
        Vec3 toe{0};
        FootShape shape;
    };

    ClipPtr standing;
    std::vector<Pace> paces; ///< At least one, from slow to fast.
    std::vector<Leg> legs;   ///< Empty if the feet are unknown: the gait then goes by stride alone.
    std::vector<StandingFoot> standingFeet;
    BoneIndex hub = noBone;

    /// Finds the feet unless `toes` names them. `strides` overrides the measured ones, where it has a number above 0.
    /// Needs a moving clip, and every moving clip needs a duration.
    static Gait make(const ClipPtr& standing, const std::vector<ClipPtr>& moving, const std::vector<BoneIndex>& toes,
                     const std::vector<double>& strides);

    GaitMix mixAt(double speed) const;
    /// Blends the clips into `pose`, reusing its memory. The standing clip plays by `time`, and the others by `phase`.
    void sample(const GaitMix& mix, double phase, double time, Pose& pose) const;

    /// Blends what `read` takes from the two paces on either side of `level`.
    template <class Read, class Blend>
    auto between(double level, const Read& read, const Blend& mix) const {
        const auto lower = static_cast<std::size_t>(level);
        const double u = level - static_cast<double>(lower);
        return u > 0 && lower + 1 < paces.size() ? mix(read(paces[lower]), read(paces[lower + 1]), u)
                                                 : read(paces[lower]);
    }

    template <class Read>
    auto between(double level, const Read& read) const {
        return between(level, read, [](const auto& a, const auto& b, double u) { return glm::mix(a, b, u); });
    }
};

} // namespace hitmark
