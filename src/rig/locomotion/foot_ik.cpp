#include "rig/locomotion/foot_ik.h"

#include "base/contract.h"
#include "rig/body/stand_ins.h"
#include "rig/ik/two_bone.h"

namespace hitmark {

namespace {

/// One leg as the clips and the lean leave it, in the model's space.
struct PosedLeg {
    TwoBoneChain chain;
    Quat parentRotation; ///< Of the bone that the thigh hangs from.
    Quat thighRotation;
    Quat shinRotation;
    Vec3 footScale;
    double reach = 0;   ///< How far from the hip the ankle may be.
    bool followsPelvis; ///< False on a rig whose legs hang from a bone above or beside the pelvis.
};

/// Composes only the bones from the root to each foot, which is a fraction of the work of a whole `Posture`.
class FootIk {
public:
    FootIk(const Gait& gait, Pose& pose) : m_gait(gait), m_skeleton(gait.skeleton()), m_pose(pose) {}

    LegStrain apply(const Quat& lean, const GaitMix& mix, std::span<const FootGoal> goals) {
        const BoneIndex parent = m_skeleton[m_gait.pelvis].parent;
        const Transform abovePelvis = inModel(parent);
        m_pelvis = m_pose[m_gait.pelvis];
        if (parent != noBone) {
            m_pelvis = abovePelvis * m_pelvis;
        }
        // A turn about the point halfway to the pelvis moves it half as far as one about the origin would.
        m_pelvis.position = (m_pelvis.position + lean * m_pelvis.position) * 0.5;
        m_pelvis.rotation = lean * m_pelvis.rotation;

        thread_local std::vector<PosedLeg> memory;
        std::vector<PosedLeg>& legs = memory;
        legs.resize(m_gait.legs.size());
        for (std::size_t i = 0; i < legs.size(); ++i) {
            measure(m_gait.legs[i], legs[i]);
        }

        Vec3 shift = levelShift(legs, goals);
        for (std::size_t i = 0; i < legs.size(); ++i) {
            legs[i].reach = easyReach(legs[i].chain, targetOf(legs[i], goals[i].ankle, shift), mix);
            legs[i].reach = std::min(legs[i].reach, goals[i].longest * legs[i].chain.length());
        }
        shift.y = -drop(legs, goals, shift);
        Transform& pelvis = m_pose[m_gait.pelvis];
        pelvis.position = m_pelvis.position + shift;
        pelvis.rotation = m_pelvis.rotation;
        if (parent != noBone) {
            pelvis.position = abovePelvis.unapply(pelvis.position);
            pelvis.rotation = glm::conjugate(abovePelvis.rotation) * pelvis.rotation;
        }

        LegStrain strain{-shift.y};
        for (std::size_t i = 0; i < legs.size(); ++i) {
            strain.extensions[i % 2] = solveLeg(m_gait.legs[i], legs[i], goals[i], shift);
        }
        return strain;
    }

private:
    /// Exact unless the bones above it shear. Those from the pelvis down lean with it.
    Transform inModel(BoneIndex bone) const {
        if (bone == m_gait.pelvis) {
            return m_pelvis;
        }
        if (bone == noBone) {
            return {};
        }
        Transform placed = m_pose[bone];
        for (BoneIndex above = m_skeleton[bone].parent; above != noBone; above = m_skeleton[above].parent) {
            if (above == m_gait.pelvis) {
                return m_pelvis * placed;
            }
            placed = m_pose[above] * placed;
        }
        return placed;
    }

    /// Of the bones below `top` and above `bottom`. Out of line, since few rigs have any.
    [[gnu::noinline]] Transform between(BoneIndex top, BoneIndex bottom) const {
        Transform twist;
        for (BoneIndex bone = m_skeleton[bottom].parent; bone != top; bone = m_skeleton[bone].parent) {
            twist = m_pose[bone] * twist;
        }
        return twist;
    }

    void measure(const Leg& own, PosedLeg& leg) const {
        const Limb& limb = own.limb;
        const Transform parent = inModel(m_skeleton[limb.upper].parent);
        const Transform thigh = parent * m_pose[limb.upper];
        Transform shin = thigh * m_pose[limb.middle];
        Transform foot = m_pose[limb.end];
        if (own.hasTwistBones) {
            shin = thigh * between(limb.upper, limb.middle) * m_pose[limb.middle];
            foot = between(limb.middle, limb.end) * foot;
        }
        leg.chain = {thigh.position, shin.position, shin.apply(foot.position), thigh.rotation * limb.poleHint};
        leg.parentRotation = parent.rotation;
        leg.thighRotation = thigh.rotation;
        leg.shinRotation = shin.rotation;
        leg.footScale = shin.scale * foot.scale;
        leg.followsPelvis = m_skeleton.isBelow(limb.upper, m_gait.pelvis);
    }

    /// The ankle's goal as a leg sees it that was measured before the pelvis moved by `shift`.
    static Vec3 targetOf(const PosedLeg& leg, const Vec3& ankle, const Vec3& shift) {
        return leg.followsPelvis ? ankle - shift : ankle;
    }

    /// In a tight turn a long body swings away from a planted foot, further than sinking can make up for. This is how
    /// far the pelvis must follow over the ground.
    static Vec3 levelShift(std::span<const PosedLeg> legs, std::span<const FootGoal> goals) {
        constexpr double widestStance = 0.8; // Of a leg's length.
        Vec3 shift(0);
        for (std::size_t i = 0; i < legs.size(); ++i) {
            const TwoBoneChain& chain = legs[i].chain;
            const Vec3 toAnkle = horizontal(targetOf(legs[i], goals[i].ankle, shift) - chain.root());
            const double widest = widestStance * chain.length();
            if (glm::dot(toAnkle, toAnkle) > widest * widest) {
                const double distance = glm::length(toAnkle);
                const double excess = distance - widest;
                shift += toAnkle * (std::min(excess, chain.length()) * goals[i].support / distance);
            }
        }
        return shift;
    }

    /// A knee snaps as the leg comes straight, so the leg gives less and less of what is asked. A runner's stays more
    /// bent, and a standing clip's as straight as it is.
    static double easyReach(const TwoBoneChain& chain, const Vec3& ankle, const GaitMix& mix) {
        const double running = std::min(mix.level, 1.0);
        const double free = glm::mix(0.968, 0.955, running) * chain.length();
        const double most = glm::mix(0.9985, 0.99, running) * chain.length();
        const double asked = glm::distance(ankle, chain.root());
        const double standing = (1 - mix.weight) * std::max(0.0, chain.span() - free);
        const double over = (asked - free - standing) / std::max(most - free - standing, 1e-4 * most);
        return over <= 0 ? most
                         : free + standing + std::max(most - free - standing, 0.0) * over / std::sqrt(1 + over * over);
    }

    /// How far the pelvis must sink, after its level `shift`, for every planted foot to be within reach.
    static double drop(std::span<const PosedLeg> legs, std::span<const FootGoal> goals, const Vec3& shift) {
        // Both are shares of the reach. Past them the foot is let go, rather than the body pulled to the ground.
        constexpr double widestSpread = 0.9;
        constexpr double deepestDrop = 0.6;
        double deepest = 0;
        for (std::size_t i = 0; i < legs.size(); ++i) {
            const TwoBoneChain& chain = legs[i].chain;
            const double reach = legs[i].reach;
            const Vec3 toAnkle = targetOf(legs[i], goals[i].ankle, shift) - chain.root();
            const double widest = widestSpread * reach;
            const double spreadSquared = std::min(toAnkle.x * toAnkle.x + toAnkle.z * toAnkle.z, widest * widest);
            const double highestHip = std::sqrt(reach * reach - spreadSquared); // Above the ankle.
            const double needed = std::min(-toAnkle.y - highestHip, deepestDrop * reach);
            deepest = std::max(deepest, needed * goals[i].support);
        }
        return deepest;
    }

    /// Returns the leg's extension.
    double solveLeg(const Leg& leg, const PosedLeg& posed, const FootGoal& goal, const Vec3& shift) {
        const Limb& limb = leg.limb;
        Vec3 ankle = goal.ankle;
        Quat ankleRotation = goal.ankleRotation;
        if (leg.toe != limb.end) {
            const Transform toe = toeInAnkleFrame(leg);
            const Vec3 toToe = posed.footScale * toe.position;
            // Bones between the ankle and the toe keep the clip's bend, so the toe may not be where the goal expects
            // it. The foot then swings about the ankle, and the ankle moves by what is left.
            if (const Vec3 miss = goal.toeFromAnkle - toToe; glm::dot(miss, miss) > 1e-18) {
                ankleRotation *= rotationBetween(toToe, goal.toeFromAnkle);
                ankle += goal.ankleRotation * goal.toeFromAnkle - ankleRotation * toToe;
            }
            m_pose[leg.toe].rotation = glm::conjugate(ankleRotation * toe.rotation) * goal.toeRotation;
        }

        Vec3 target = targetOf(posed, ankle, shift);
        if (const Vec3 toTarget = target - posed.chain.root();
            goal.support < 1 && glm::dot(toTarget, toTarget) > posed.reach * posed.reach) {
            target = posed.chain.root() + glm::normalize(toTarget) * posed.reach;
        }
        const Vec3 pole = goal.kneeTurn * posed.chain.poleToward(target);
        const TwoBoneChain::Correction correction = posed.chain.solve(target, pole);
        const Quat thigh = correction.upper * posed.thighRotation;
        const Quat shin = correction.lower * posed.shinRotation;
        m_pose[limb.upper].rotation = glm::conjugate(posed.parentRotation) * thigh;
        m_pose[limb.middle].rotation = glm::conjugate(thigh) * shin;
        m_pose[limb.end].rotation = glm::conjugate(shin) * ankleRotation;
        if (leg.hasTwistBones) {
            for (const auto& [top, bottom] : {std::pair(limb.upper, limb.middle), std::pair(limb.middle, limb.end)}) {
                m_pose[bottom].rotation = glm::conjugate(between(top, bottom).rotation) * m_pose[bottom].rotation;
            }
        }
        return glm::distance(target, posed.chain.root()) / posed.chain.length();
    }

    /// Where the toe bone is, and how it would be turned if it had no rotation of its own.
    Transform toeInAnkleFrame(const Leg& leg) const {
        Transform toe{m_pose[leg.toe].position};
        for (BoneIndex bone = m_skeleton[leg.toe].parent; bone != leg.limb.end; bone = m_skeleton[bone].parent) {
            toe = m_pose[bone] * toe;
        }
        return toe;
    }

    const Gait& m_gait;
    const Skeleton& m_skeleton;
    Pose& m_pose;
    Transform m_pelvis; ///< In the model's space, leaning but not yet shifted.
};

} // namespace

// `flatten` inlines GLM's small functions, whose calls would cost more than their arithmetic.
[[gnu::flatten]] LegStrain applyFootIk(const Gait& gait, const Quat& lean, const GaitMix& mix,
                                       std::span<const FootGoal> goals, Pose& pose) {
    HITMARK_ASSERT(gait.pelvis != noBone && goals.size() == gait.legs.size() && pose.size() == gait.skeleton().size());
    const LegStrain strain = FootIk(gait, pose).apply(lean, mix, goals);
    if (!gait.legs.empty() && !gait.skeleton().standIns.empty()) {
        followStandIns(gait.skeleton(), pose);
    }
    return strain;
}

} // namespace hitmark
