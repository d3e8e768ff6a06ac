/// Carries one pose from a source skeleton to a target, through the space of the model. Units, armatures and the bones'
/// own axes all drop out there.
#pragma once

#include "rig/retarget/bone_map.h"

namespace hitmark {

/// How one of the target's bones follows the source.
struct BoneLink {
    enum class Position {
        Own,      ///< It stays where the target's rest pose has it in its parent.
        Moved,    ///< It leaves that place as far as the source's bone leaves its own.
        Absolute, ///< It is where the source's bone is: from the bone that drives its parent, if there is one.
    };

    BoneIndex source = noBone;
    Quat offset{1, 0, 0, 0}; ///< The source bone's rotation in the model's space, times this, is the target's.
    Position position = Position::Own;
    bool takesScale = false;
};

/// What some driven bones are turned by on top, in the target's space. The bones below them keep their own directions.
using BoneTurns = std::map<BoneIndex, Quat>;

class PoseTransfer {
public:
    /// One link for each bone of `target`, to which it keeps a reference.
    PoseTransfer(const Skeleton& target, std::vector<BoneLink> links) : m_target(target), m_links(std::move(links)) {}

    /// `placement` takes the source's space to the target's, with an even scale.
    Posture apply(const Posture& source, const Transform& placement, const BoneTurns& turns = {}) const;

private:
    const Skeleton& m_target;
    std::vector<BoneLink> m_links;
};

/// The links for two skeletons that are not taken as humanoids, and the placement that goes with them.
std::pair<std::vector<BoneLink>, Transform> linkByRestPoses(const Skeleton& source, const Skeleton& target,
                                                            const BoneMap& map);

} // namespace hitmark
