/// A range of an animation made ready to play: once or in a loop, with or without its root motion.
#pragma once

#include "rig/skeleton/model.h"

namespace hitmark {

class PoseTable;

/// Whether a clip that travels carries the body over the ground, or plays in place.
enum class RootMotion { Keep, Remove };

/// A named range of one of a model's animations. Its times count from the start of that range.
class Clip {
public:
    /// In seconds; see `loopedPoseAt`.
    static constexpr double usualSeam = 0.2;

    /// `animation` is an index into the model's, and `from` and `to` are times in it.
    Clip(std::string name, ModelPtr model, std::size_t animation, double from, double to);

    const std::string& name() const { return m_name; }
    const Model& model() const { return *m_model; }
    const Animation& animation() const { return m_model->animations[m_animation]; }
    double duration() const { return m_to - m_from; }
    /// How far one play carries the body over the ground; zero for a clip that stays in place.
    const Vec3& travel() const { return m_travel; }

    /// The part of this clip between two of its times.
    Clip trimmed(double from, double to) const;
    /// The same, of a changed copy of its model.
    Clip on(ModelPtr model) const { return {m_name, std::move(model), m_animation, m_from, m_to}; }

    /// The ends are held.
    Pose poseAt(double time, RootMotion rootMotion) const;
    /// Repeats without end. Where the two ends differ, the last `seam` seconds of each cycle lead into the first pose.
    Pose loopedPoseAt(double time, RootMotion rootMotion, double seam = usualSeam) const;
    /// The same two, reusing the memory of `pose`.
    void sample(double time, RootMotion rootMotion, Pose& pose) const;
    void sampleLooped(double time, RootMotion rootMotion, Pose& pose, double seam = usualSeam) const;

    /// See `Animation::hipTurn`.
    Vec3 hipTurnAt(double time) const {
        return animation().hipTurn.at(m_from + std::clamp(time, 0.0, duration()), Vec3(0));
    }

    /// Moves each of `weights` that the clip keys by `share` of the way to its value at `time`.
    void blendMorphWeights(double time, double share, std::vector<double>& weights) const;

private:
    void findRootMotion();
    void findLooseTravellers(const std::vector<Mat4>& atStart, double reach);
    void findLoopGaps();
    void shiftRoot(Pose& pose, const Vec3& by) const;

    std::string m_name;
    ModelPtr m_model;
    std::size_t m_animation;
    double m_from;
    double m_to;
    std::shared_ptr<const PoseTable> m_table;

    /// The bone whose position keys carry the body, and then any loose ones that travel beside it. Each has the turn
    /// from the model's axes to those of its parent.
    std::vector<std::pair<BoneIndex, Mat3>> m_motionBones;
    Vec3 m_travel{0};
    Channel<Vec3> m_drift; ///< The body's way over the ground, less its sway.
    /// From the last pose to the first, for each bone in which they differ.
    std::vector<std::pair<BoneIndex, Transform>> m_loopGaps;
};

using ClipPtr = std::shared_ptr<const Clip>;

} // namespace hitmark
