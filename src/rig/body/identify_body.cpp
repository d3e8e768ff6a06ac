#include "rig/body/identify_body.h"

#include "rig/body/body.h"
#include "rig/body/fingers.h"
#include "rig/body/limb_tips.h"
#include "rig/body/stand_ins.h"

namespace hitmark {

namespace {

using BodyJoint = NameHint::Joint;

constexpr std::array armParts{"upper_arm", "forearm", "hand"};
constexpr std::array legParts{"thigh", "shin", "foot"};

/// The first bone that is called each part outright.
BodyParts partsByName(const RigSurvey& rig) {
    constexpr auto named = std::to_array<std::pair<BodyJoint, const char*>>({{BodyJoint::Hips, "hips"},
                                                                             {BodyJoint::Spine, "spine"},
                                                                             {BodyJoint::Neck, "neck"},
                                                                             {BodyJoint::Head, "head"},
                                                                             {BodyJoint::Clavicle, "shoulder"},
                                                                             {BodyJoint::UpperArm, "upper_arm"},
                                                                             {BodyJoint::Arm, "upper_arm"},
                                                                             {BodyJoint::Forearm, "forearm"},
                                                                             {BodyJoint::Hand, "hand"},
                                                                             {BodyJoint::Thigh, "thigh"},
                                                                             {BodyJoint::Shin, "shin"},
                                                                             {BodyJoint::Leg, "shin"},
                                                                             {BodyJoint::Foot, "foot"},
                                                                             {BodyJoint::Toe, "toe"}});
    BodyParts parts;
    for (const auto& [joint, part] : named) {
        const bool isSided = joint >= BodyJoint::Clavicle;
        for (BoneIndex bone = 0; bone < rig.hints.size(); ++bone) {
            if (const NameHint& hint = rig.hints[bone];
                hint.joint == joint && !hint.isHelper && isSided == (hint.side != 0)) {
                parts.emplace(std::string(part) + (isSided ? sideSuffixes[hint.side > 0 ? 0 : 1] : ""), bone);
            }
        }
    }
    return parts;
}

std::optional<FourLimbs> declaredLimbs(const Body& body) {
    if (!body.hasLegs() || !body.hasArms()) {
        return std::nullopt;
    }
    FourLimbs limbs;
    for (std::size_t side = 0; side < 2; ++side) {
        const Body::Side& own = body.sides[side];
        limbs.legs[side] = {own.thigh, own.shin, own.foot};
        limbs.arms[side] = {own.upperArm, own.forearm, own.hand};
    }
    return limbs;
}

/// Works outward from the four limbs.
class BodyFinder {
public:
    BodyFinder(const RigSurvey& rig, const FourLimbs& limbs)
        : m_rig(rig), m_skeleton(rig.skeleton), m_limbs(limbs), m_center(between(limbs.legs)),
          m_up(unitOr(between(limbs.arms) - m_center, unitY)),
          m_legLength(rig.distance(limbs.legs[0][0], limbs.legs[0][1]) +
                      rig.distance(limbs.legs[0][1], limbs.legs[0][2])) {}

    BodyParts find() {
        if (!firstSideIsLeft()) {
            std::swap(m_limbs.legs[0], m_limbs.legs[1]);
            std::swap(m_limbs.arms[0], m_limbs.arms[1]);
        }
        findTrunk();
        findHead();
        for (std::size_t side = 0; side < 2; ++side) {
            for (std::size_t joint = 0; joint < 3; ++joint) {
                set(armParts[joint], m_limbs.arms[side][joint], sideSuffixes[side]);
                set(legParts[joint], m_limbs.legs[side][joint], sideSuffixes[side]);
            }
            set("toe", toeOf(m_limbs.legs[side][2]), sideSuffixes[side]);
            set("shoulder", clavicleOf(side), sideSuffixes[side]);
            findFingers(m_rig, m_limbs.arms[side][2], side, m_parts);
        }
        return std::move(m_parts);
    }

private:
    void set(const std::string& part, BoneIndex bone, const char* suffix = "") {
        if (bone != noBone) {
            m_parts[part + suffix] = bone;
        }
    }

    Vec3 between(const std::array<LimbBones, 2>& pair) const {
        return (m_rig.at(pair[0][0]) + m_rig.at(pair[1][0])) / 2.0;
    }
    bool isNamed(BoneIndex bone, BodyJoint joint) const {
        return bone != noBone && m_rig.hints[bone].joint == joint && !m_rig.hints[bone].isHelper;
    }

    /// The nearest bone below the foot that is called a toe, or else the child that lies farthest from the ankle.
    BoneIndex toeOf(BoneIndex foot) const {
        for (BoneIndex bone = foot + 1; bone < m_skeleton.size(); ++bone) {
            if (isNamed(bone, BodyJoint::Toe) && m_skeleton.isBelow(bone, foot) &&
                m_rig.distance(foot, bone) > 0.03 * m_legLength) {
                return bone;
            }
        }
        const std::vector<BoneIndex>& children = m_rig.children[foot];
        const auto farthest = std::ranges::max_element(children, {}, [&](BoneIndex child) {
            return std::pair(m_rig.isStructural[child], m_rig.distance(foot, child));
        });
        return farthest != children.end() && m_rig.distance(foot, *farthest) > 0.03 * m_legLength ? *farthest : noBone;
    }

    /// Toes point forward and knees bend forward. Where those say little, the names decide, and then the axes.
    bool firstSideIsLeft() const {
        const auto& [first, second] = m_limbs.legs;
        double evidence = 0;
        for (const LimbBones& leg : m_limbs.legs) {
            const BoneIndex toe = toeOf(leg[2]);
            for (const Posture& posture : m_rig.postures) {
                const Vec3 toFirst = unitOr(lineBetween(posture, second[0], first[0]), Vec3(0));
                const Vec3 thigh = unitOr(lineBetween(posture, leg[0], leg[1]), Vec3(0));
                const Vec3 shin = unitOr(lineBetween(posture, leg[1], leg[2]), Vec3(0));
                const Vec3 foot = toe == noBone ? shin : unitOr(lineBetween(posture, leg[2], toe), shin);
                evidence += glm::dot(glm::cross(thigh, shin) + glm::cross(foot, shin), toFirst);
            }
        }
        evidence /= 2 * static_cast<double>(m_rig.postures.size());
        const int named = m_rig.hints[first[1]].side - m_rig.hints[second[1]].side;
        const double alongX = unitOr(m_rig.at(first[0]) - m_rig.at(second[0]), Vec3(0)).x;
        return evidence + 0.2 * named + 0.03 * alongX > 0;
    }

    /// For a rig whose limbs do not hang from its trunk.
    BoneIndex trunkBoneNear(const Vec3& point) const {
        BoneIndex nearest = 0;
        const auto rank = [&](BoneIndex bone) {
            const NameHint& hint = m_rig.hints[bone];
            return std::tuple(!m_rig.isStructural[bone] || hint.side != 0 || hint.joint == BodyJoint::Neck,
                              glm::distance(m_rig.at(bone), point));
        };
        for (BoneIndex bone = 1; bone < m_skeleton.size(); ++bone) {
            nearest = rank(bone) < rank(nearest) ? bone : nearest;
        }
        return nearest;
    }

    void findTrunk() {
        const BoneIndex legFork = m_skeleton.commonAncestor(m_limbs.legs[0][0], m_limbs.legs[1][0]);
        m_chest = m_skeleton.commonAncestor(m_limbs.arms[0][0], m_limbs.arms[1][0]);
        if (m_chest == noBone || glm::dot(m_rig.at(m_chest) - m_center, m_up) < -0.5 * m_legLength) {
            m_chest = trunkBoneNear(between(m_limbs.arms));
        }
        // A Biped hangs its clavicles from its neck, and its thighs from its spine.
        if (isNamed(m_chest, BodyJoint::Neck) && m_skeleton[m_chest].parent != noBone) {
            m_chest = m_skeleton[m_chest].parent;
        }
        BoneIndex hips = m_skeleton.commonAncestor(legFork, m_chest);
        if (hips == noBone) {
            hips = legFork != noBone ? legFork : trunkBoneNear(m_center);
        } else if (hips != legFork) {
            set("pelvis", legFork);
        }
        if (isNamed(hips, BodyJoint::Spine) && isNamed(m_skeleton[hips].parent, BodyJoint::Hips)) {
            hips = m_skeleton[hips].parent;
        }
        set("hips", hips);
        if (m_chest == hips) {
            return;
        }
        set("chest", m_chest);
        for (BoneIndex bone = m_skeleton[m_chest].parent; bone != noBone && !m_skeleton.isBelow(hips, bone);
             bone = m_skeleton[bone].parent) {
            set("spine", bone);
        }
    }

    bool isOfAnArm(BoneIndex bone) const {
        return m_skeleton.isBelow(m_limbs.arms[0][0], bone) != m_skeleton.isBelow(m_limbs.arms[1][0], bone);
    }

    /// The bones that go on up from `base`, in the middle of the body.
    std::vector<BoneIndex> chainAbove(BoneIndex base) const {
        const Vec3 lateral = unitOr(m_rig.at(m_limbs.arms[0][0]) - m_rig.at(m_limbs.arms[1][0]), unitX);
        const auto rise = [&](BoneIndex bone) {
            const Vec3 offset = m_rig.at(bone) - between(m_limbs.arms);
            return glm::dot(offset, m_up) - 2 * std::abs(glm::dot(offset, lateral));
        };
        std::vector<BoneIndex> chain;
        for (BoneIndex bone = base; !isNamed(bone, BodyJoint::Head);) {
            std::vector<BoneIndex> next = m_rig.structuralChildren(bone);
            std::erase_if(next, [&](BoneIndex child) {
                return child == m_chest || isOfAnArm(child) || m_rig.hints[child].side != 0 ||
                       m_rig.hints[child].joint == BodyJoint::Other || rise(child) < -0.3 * m_legLength;
            });
            // Eyes, a jaw and hair all hang from the head.
            if (next.empty() ||
                (!chain.empty() && m_rig.structuralChildren(bone).size() > 2 && !isNamed(bone, BodyJoint::Neck))) {
                break;
            }
            bone = *std::ranges::max_element(next, {}, [&](BoneIndex child) {
                return std::pair(isNamed(child, BodyJoint::Neck) || isNamed(child, BodyJoint::Head), rise(child));
            });
            chain.push_back(bone);
        }
        return chain;
    }

    void findHead() {
        std::vector<BoneIndex> chain = chainAbove(m_chest);
        // The collars may hang from a bone of their own, beside the neck.
        if (chain.empty() && m_skeleton[m_chest].parent != noBone) {
            chain = chainAbove(m_skeleton[m_chest].parent);
        }
        if (chain.empty()) {
            return;
        }
        // The head has the most flesh; with none to go by, it is the last.
        const BoneIndex head = *std::ranges::max_element(chain, {}, [&](BoneIndex bone) {
            return std::tuple(isNamed(bone, BodyJoint::Head), m_rig.flesh[bone], bone);
        });
        set("head", head);
        const auto named = std::ranges::find_if(chain, [&](BoneIndex bone) { return isNamed(bone, BodyJoint::Neck); });
        if (const BoneIndex neck = named == chain.end() ? chain.front() : *named; neck < head) {
            set("neck", neck);
        }
    }

    BoneIndex clavicleOf(std::size_t side) const {
        BoneIndex found = noBone;
        for (BoneIndex bone = m_skeleton[m_limbs.arms[side][0]].parent; bone != noBone && isOfAnArm(bone);
             bone = m_skeleton[bone].parent) {
            const bool isApart = m_rig.distance(bone, m_limbs.arms[side][0]) > 0.02 * m_legLength;
            if (isApart && !isNamed(found, BodyJoint::Clavicle) && !isNamed(found, BodyJoint::Shoulder)) {
                found = bone;
            }
        }
        return found;
    }

    const RigSurvey& m_rig;
    const Skeleton& m_skeleton;
    FourLimbs m_limbs;
    Vec3 m_center;
    Vec3 m_up;
    double m_legLength;
    BoneIndex m_chest = noBone;
    BodyParts m_parts;
};

/// A four-legged animal has the same four limbs, but they stand at right angles to its trunk.
bool standsUpright(const RigSurvey& rig, const Body& body) {
    const auto isStretched = [&](const Posture& posture) { return body.isStretched(posture, glm::radians(50.0)); };
    const auto isTrunkAndLegsInLine = [&](const Posture& posture) {
        return angleBetween(body.center(posture) - body.betweenFeet(posture), body.trunk(posture)) < glm::radians(45.0);
    };
    return isStretched(Posture(rig.skeleton, rig.skeleton.restPose())) ||
           3 * std::ranges::count_if(rig.postures, isTrunkAndLegsInLine) >= std::ssize(rig.postures);
}

/// On a spider, two left legs can pass for legs and two right ones for arms. They are then all of one pattern, and hang
/// from one bone.
bool hasLegsForArms(const RigSurvey& rig, const FourLimbs& limbs, const BodyParts& parts) {
    const auto isTwinOfLeg = [&](const LimbBones& arm) {
        return std::ranges::any_of(limbs.legs, [&](const LimbBones& leg) {
            return std::ranges::all_of(std::array{0U, 1U}, [&](std::size_t joint) {
                const double length = rig.distance(leg[joint], leg[joint + 1]);
                return std::abs(rig.distance(arm[joint], arm[joint + 1]) - length) < 0.03 * length;
            });
        });
    };
    const bool isNamed = rig.hints[limbs.arms[0][1]].joint != BodyJoint::Unknown;
    return !isNamed && !parts.contains("chest") && std::ranges::all_of(limbs.arms, isTwinOfLeg);
}

} // namespace

void identifyBody(Model& model) {
    Skeleton& skeleton = model.skeleton;
    if (skeleton.size() == 0) {
        return;
    }
    const std::optional<FourLimbs> declared = declaredLimbs(Body(skeleton.bodyParts));
    const std::optional<FourLimbs> limbs = declared ? declared : findFourLimbsAddingTips(model);
    const RigSurvey rig(model);
    const BodyParts found = limbs ? BodyFinder(rig, *limbs).find() : BodyParts();
    skeleton.isHumanoid =
        limbs && (declared || (standsUpright(rig, Body(found)) && !hasLegsForArms(rig, *limbs, found)));
    for (const auto& [part, bone] : skeleton.isHumanoid ? found : partsByName(rig)) {
        skeleton.bodyParts.emplace(part, bone);
    }
    if (skeleton.isHumanoid) {
        hangFleshFromHips(model);
        addStandIns(model);
    }
}

} // namespace hitmark
