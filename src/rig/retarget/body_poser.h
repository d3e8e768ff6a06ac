/// What a humanoid target needs done to a pose that was transferred bone by bone.
#pragma once

#include "rig/retarget/foot_planting.h"
#include "rig/retarget/pose_transfer.h"
#include "rig/retarget/sole.h"

namespace hitmark {

class BodyPoser {
public:
    /// Keeps references to its arguments. `map` says which bones are driven.
    BodyPoser(const Skeleton& skeleton, const Anatomy& anatomy, const Soles& soles, const BoneMap& map);

    /// Adds the turns that would lay the trunk along `direction`.
    void aimTrunk(const Posture& posture, const Vec3& direction, BoneTurns& turns) const;
    void turnPelvis(const Quat& turn, BoneTurns& turns) const;

    /// Moves the body so that the middle of its hip joints is on `center`.
    void place(Posture& posture, const Vec3& center) const;
    /// `floor` is a level along `up`.
    void plantFeet(Posture& posture, const FootCorrections& corrections, const Vec3& up, double floor) const;
    /// Shares each wrist's twist among the forearm's twist bones, and curls a little the fingers that nothing drives.
    void finishHands(Posture& posture) const;

private:
    /// A body part that does not hang from the part that it belongs to.
    struct LoosePart {
        BoneIndex bone = noBone;
        BoneIndex holder = noBone;
    };
    struct TwistBone {
        BoneIndex bone = noBone;
        std::size_t side = 0;
        double share = 0; ///< Of the way from the elbow to the wrist.
    };

    void findLooseParts();
    void findTwistBones();
    void seatLooseParts(Posture& posture) const;
    void solveLeg(Posture& posture, const Body::Side& leg, const Vec3& ankle) const;
    void liftToes(Posture& posture, std::size_t side, const Vec3& up, double floor) const;

    const Skeleton& m_skeleton;
    const Anatomy& m_anatomy;
    const Body& m_body;
    const Soles& m_soles;
    const BoneMap& m_map;
    Posture m_rest;
    std::vector<BoneIndex> m_pelvis; ///< The driven bones that carry both legs.
    std::vector<BoneIndex> m_spine;  ///< The driven bones of the trunk above those, from the lowest.
    std::vector<LoosePart> m_loose;  ///< Each after its holder.
    std::vector<TwistBone> m_twists;
    std::vector<std::pair<BoneIndex, Quat>> m_curls; ///< Rotations in the parent's frame.
};

} // namespace hitmark
