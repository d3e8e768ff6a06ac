/// Plays one humanoid's motion on another, whatever their axes, rest poses and proportions.
#pragma once

#include "rig/retarget/body_poser.h"
#include "rig/retarget/capture_volume.h"
#include "rig/retarget/pose_transfer.h"

#include <functional>

namespace hitmark {

/// The body parts of the two, as the bone map pairs them.
struct PairedParts {
    BodyParts source;
    BodyParts target;

    static PairedParts of(const Skeleton& source, const Skeleton& target, const BoneMap& map);
};

class HumanoidRetarget {
public:
    /// Keeps references to the models and the map. Both of `parts` have legs of some length.
    HumanoidRetarget(const Model& source, const Model& target, const BoneMap& map, const PairedParts& parts);
    HumanoidRetarget(const HumanoidRetarget&) = delete;
    HumanoidRetarget& operator=(const HumanoidRetarget&) = delete;
    ~HumanoidRetarget() = default;

    /// Gives `record` the target's pose at each of `times` in turn; at `from`, it is over its own place. Returns
    /// what looks wrong with the result.
    std::vector<std::string> play(const Animation& animation, double from, const std::vector<double>& times,
                                  const std::function<void(double time, const Pose& pose)>& record) const;

private:
    bool areTwins() const;
    std::vector<BoneLink> links() const;
    Soles sourceSoles() const;
    Transform targetStart() const;
    /// Of the source's, above the floor, in the target's units.
    double heightOfSole(const Posture& source, const Transform& placement, std::size_t side) const;
    /// Wide hips that swing as far as the source's, and big feet that tip as far, would make short legs bend.
    BoneTurns turnsToSpareLegs(const Posture& source, const Transform& placement) const;
    /// With the limbs pointing as the source's do, and the hips where the source's are.
    Posture rough(const Posture& source, const Transform& placement) const;

    const Model& m_source;
    const Model& m_target;
    const BoneMap& m_map;
    Anatomy m_from;
    Anatomy m_to;
    /// One skeleton in two files. Every bone then does just what its namesake does.
    bool m_areTwins;
    Soles m_toSoles;
    Soles m_fromSoles;
    CaptureVolume m_volume;
    Transform m_start; ///< As `CaptureVolume::startOf`, in the target's space.
    double m_hipWidth; ///< The target's.
    PoseTransfer m_transfer;
    BodyPoser m_poser;
};

} // namespace hitmark
