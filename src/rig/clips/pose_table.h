/// The form in which a `Clip` keeps its keys, so that sampling is quick.
#pragma once

#include "motion/time_index.h"
#include "rig/clips/animation.h"
#include "rig/skeleton/pose_kernels.h"

#include <atomic>
#include <mutex>

namespace hitmark {

/// A range of an animation laid out for playing: every bone at each time at which any channel has a key, so that a
/// sample is one search and one blend. It is filled when first used, from any thread.
class PoseTable {
public:
    /// Keeps references to the first two arguments.
    PoseTable(const Skeleton& skeleton, const Animation& animation, double from, double to)
        : m_skeleton(skeleton), m_animation(animation), m_from(from), m_to(to) {}

    bool covers(double from, double to) const { return m_from <= from && to <= m_to; }
    /// As `Animation::poseAt`, for a time within the range.
    void sample(double time, Pose& pose) const;

private:
    /// A position or a scale that changes.
    struct VaryingPart {
        BoneIndex bone = 0;
        Vec3 Transform::* part = nullptr;
    };
    struct Rows {
        TimeIndex index; ///< A time comes twice where the animation jumps.
        Pose still;      ///< Gives the positions and scales that never change.
        std::vector<VaryingPart> varying;
        /// These hold one row after another.
        std::vector<SoaRotations> rotations;
        std::vector<double> leastCosines;
        std::vector<Vec3> values; ///< Of the varying parts.

        void add(const Pose& pose);
    };

    Rows fill() const;

    const Skeleton& m_skeleton;
    const Animation& m_animation;
    double m_from;
    double m_to;
    mutable std::once_flag m_filling;
    mutable std::atomic<bool> m_filled = false;
    mutable Rows m_rows; ///< Empty where they would take too much memory.
};

} // namespace hitmark
