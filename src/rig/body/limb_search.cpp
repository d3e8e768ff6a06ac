#include "rig/body/limb_search.h"

#include "rig/body/body.h"

namespace hitmark {

namespace {

using NamedJoint = NameHint::Joint;

/// What each of a limb's three joints may be called: exactly, or vaguely.
struct LimbKind {
    std::array<NamedJoint, 3> exact;
    NamedJoint vague;
    /// The least distance between the tops of a pair, in lengths of the limb. Closer ones are clavicles or the like.
    double apart;
};

constexpr LimbKind armKind{{NamedJoint::UpperArm, NamedJoint::Forearm, NamedJoint::Hand}, NamedJoint::Arm, 0.25};
constexpr LimbKind legKind{{NamedJoint::Thigh, NamedJoint::Shin, NamedJoint::Foot}, NamedJoint::Leg, 0.08};

template <class Bones>
struct Scored {
    Bones bones{};
    double score = 0;
};

using LimbPair = std::array<LimbBones, 2>;

template <class Bones>
std::vector<Scored<Bones>> best(std::vector<Scored<Bones>> all, std::size_t count) {
    std::ranges::stable_sort(all, std::greater(), &Scored<Bones>::score);
    all.resize(std::min(all.size(), count));
    return all;
}

/// How far the bones lie from their middle. By medians, since a file's cameras and lights may be among them.
double usualRadiusOf(const RigSurvey& rig) {
    const auto medianOf = [&](const auto& measure) {
        std::vector<double> values(rig.skeleton.size());
        std::ranges::generate(values, [&, bone = BoneIndex{0}]() mutable { return measure(rig.at(bone++)); });
        std::ranges::sort(values);
        return values[values.size() / 2];
    };
    Vec3 middle(0);
    for (int axis = 0; axis < 3; ++axis) {
        middle[axis] = medianOf([&](const Vec3& place) { return place[axis]; });
    }
    return medianOf([&](const Vec3& place) { return glm::distance(place, middle); });
}

class LimbSearch {
public:
    explicit LimbSearch(const RigSurvey& rig)
        : m_rig(rig), m_skeleton(rig.skeleton), m_shortest(0.05 * usualRadiusOf(rig)) {
        for (BoneIndex end = 0; end < m_skeleton.size(); ++end) {
            for (const BoneIndex middle : nearAncestors(end)) {
                for (const BoneIndex top : nearAncestors(middle)) {
                    consider({top, middle, end}, 1);
                }
            }
        }
        considerLooseEnds();
    }

    std::optional<FourLimbs> find() const {
        std::optional<FourLimbs> found;
        double highest = 0;
        const std::vector<Scored<LimbPair>> armPairs = pairsOf(armKind);
        for (const auto& [legs, legScore] : pairsOf(legKind)) {
            for (const auto& [arms, armScore] : armPairs) {
                if (const double score = legScore * armScore * fitOfTrunk(legs, arms); score > highest) {
                    highest = score;
                    found = FourLimbs{legs, arms};
                }
            }
        }
        if (found && glm::dot(lineAcross(found->legs), lineAcross(found->arms)) < 0) {
            std::swap(found->arms[0], found->arms[1]);
        }
        return found;
    }

private:
    /// As far up as twist bones can come between two joints.
    std::vector<BoneIndex> nearAncestors(BoneIndex bone) const {
        std::vector<BoneIndex> above;
        while ((bone = m_skeleton[bone].parent) != noBone && above.size() < 4) {
            above.push_back(bone);
        }
        return above;
    }

    double lengthOf(const LimbBones& limb) const {
        return m_rig.distance(limb[0], limb[1]) + m_rig.distance(limb[1], limb[2]);
    }

    /// The most that the way from `from` to `to` ever bends at `joint`.
    double bendAt(BoneIndex from, BoneIndex joint, BoneIndex to) const {
        double most = 0;
        for (const Posture& posture : m_rig.postures) {
            most = std::max(most, angleBetween(lineBetween(posture, from, joint), lineBetween(posture, joint, to)));
        }
        return most;
    }

    /// How well the bones between two joints pass for twist bones, which lie on the line and never leave it.
    double fitOfSegment(BoneIndex top, BoneIndex bottom) const {
        double fit = 1;
        const double length = m_rig.distance(top, bottom);
        for (BoneIndex bone = m_skeleton[bottom].parent; bone > top && bone != noBone; bone = m_skeleton[bone].parent) {
            const double share = m_rig.distance(top, bone) / length;
            if (m_rig.hints[bone].isHelper || share < 0.03 || m_rig.distance(bone, bottom) < 0.03 * length) {
                fit *= 0.98;
            } else if (bendAt(top, bone, bottom) > glm::radians(4.0) || m_rig.structuralChildren(bone).size() > 1) {
                fit *= 0.5;
            } else {
                fit *= std::abs(share - 0.5) < 0.15 ? 0.95 : 0.75;
            }
        }
        return fit;
    }

    void consider(const LimbBones& limb, double fit) {
        const auto [top, middle, end] = limb;
        const double upper = m_rig.distance(top, middle);
        const double lower = m_rig.distance(middle, end);
        const double balance = std::min(upper, lower) / std::max(upper, lower);
        if (!(std::min(upper, lower) > m_shortest && balance > 0.3) || !m_rig.isStructural[middle]) {
            return;
        }
        fit *= std::min(balance / 0.75, 1.0) * fitOfSegment(top, middle);
        fit *= m_skeleton.isBelow(end, middle) ? fitOfSegment(middle, end) : 1;
        fit *= bendAt(top, middle, end) > glm::radians(0.5) ? 1.2 : 1;
        // In a pose with bent limbs, the same shape could be had one joint further down, ending on a marker.
        fit *= m_rig.isStructural[end] ? 1 : 0.4;
        m_limbs.push_back({limb, fit * (upper + lower)});
    }

    /// A limb may stop at its knee, with its foot hanging from a bone near the root.
    void considerLooseEnds() {
        constexpr std::size_t mostTried = 64;
        std::vector<BoneIndex> loose;
        for (BoneIndex bone = 0; bone < m_skeleton.size() && loose.size() < mostTried; ++bone) {
            if (m_rig.isStructural[bone] && nearAncestors(bone).size() < 4) {
                loose.push_back(bone);
            }
        }
        for (BoneIndex middle = 0; middle < m_skeleton.size(); ++middle) {
            const BoneIndex top = m_skeleton[middle].parent;
            if (top == noBone || !m_rig.structuralChildren(middle).empty()) {
                continue;
            }
            for (const BoneIndex end : loose) {
                const BoneIndex holder = m_skeleton[end].parent;
                const bool hangsApart = !m_skeleton.isBelow(top, end) && holder != top &&
                                        (holder == noBone || m_skeleton.isBelow(top, holder));
                if (hangsApart && m_rig.distance(top, end) > m_rig.distance(top, middle)) {
                    consider({top, middle, end}, 0.8 * m_rig.distance(top, end) / lengthOf({top, middle, end}));
                }
            }
        }
    }

    double fitOfNames(const LimbBones& limb, const LimbKind& kind) const {
        double fit = 1;
        for (std::size_t i = 0; i < limb.size(); ++i) {
            const NameHint& hint = m_rig.hints[limb[i]];
            if (hint.joint == kind.exact[i]) {
                fit *= 2;
            } else if (hint.joint == kind.vague ||
                       (hint.joint == NamedJoint::Shoulder && i == 0 && &kind == &armKind)) {
                fit *= 1.5;
            } else if (hint.joint != NamedJoint::Unknown) {
                fit *= 0.4;
            }
            fit *= hint.isHelper ? 0.4 : 1;
            fit *= hint.side * m_rig.hints[limb[1]].side < 0 ? 0.2 : 1;
        }
        return fit;
    }

    bool areApart(const LimbBones& a, const LimbBones& b) const {
        const auto hangsFrom = [&](const LimbBones& limb, const LimbBones& other) {
            return m_skeleton.isBelow(limb[0], other[0]) || m_skeleton.isBelow(limb[2], other[0]);
        };
        return a[2] != b[2] && !hangsFrom(a, b) && !hangsFrom(b, a);
    }

    std::vector<Scored<LimbPair>> pairsOf(const LimbKind& kind) const {
        std::vector<Scored<LimbBones>> limbs = m_limbs;
        for (auto& [limb, score] : limbs) {
            score *= fitOfNames(limb, kind);
        }
        limbs = best(std::move(limbs), 400);
        std::vector<Scored<LimbPair>> pairs;
        for (std::size_t i = 0; i < limbs.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                const LimbBones& a = limbs[i].bones;
                const LimbBones& b = limbs[j].bones;
                const double mismatch = (std::abs(m_rig.distance(a[0], a[1]) - m_rig.distance(b[0], b[1])) +
                                         std::abs(m_rig.distance(a[1], a[2]) - m_rig.distance(b[1], b[2]))) /
                                        lengthOf(a);
                const double apart = m_rig.distance(a[0], b[0]) / lengthOf(a);
                if (mismatch > 0.25 || apart > 2.5 || !areApart(a, b)) {
                    continue;
                }
                double score = std::sqrt(limbs[i].score * limbs[j].score) * (1 - 2 * mismatch);
                score *= std::clamp(apart / kind.apart, 0.3, 1.0);
                score *= m_rig.hints[a[1]].side * m_rig.hints[b[1]].side > 0 ? 0.2 : 1;
                pairs.push_back({{a, b}, score});
            }
        }
        return best(std::move(pairs), 200);
    }

    /// From the knees or elbows too, since the two tops may be in one place.
    Vec3 lineAcross(const LimbPair& pair) const {
        return m_rig.at(pair[0][0]) - m_rig.at(pair[1][0]) + 1e-3 * (m_rig.at(pair[0][1]) - m_rig.at(pair[1][1]));
    }

    /// 0 if these cannot be the legs and arms of one body.
    double fitOfTrunk(const LimbPair& legs, const LimbPair& arms) const {
        const Vec3 trunk =
            (m_rig.at(arms[0][0]) + m_rig.at(arms[1][0]) - m_rig.at(legs[0][0]) - m_rig.at(legs[1][0])) / 2.0;
        const double length = glm::length(trunk) / lengthOf(legs[0]);
        const auto isAcross = [&](const LimbPair& pair) {
            return std::abs(angleBetween(lineAcross(pair), trunk) - pi / 2) < glm::radians(40.0);
        };
        const auto isApartFromArms = [&](const LimbBones& leg) {
            return areApart(leg, arms[0]) && areApart(leg, arms[1]);
        };
        if (length < 0.2 || length > 3 || !isAcross(legs) || !isAcross(arms) ||
            !std::ranges::all_of(legs, isApartFromArms)) {
            return 0;
        }
        // Without names, these tell the legs from the arms.
        const BoneIndex hips = m_skeleton.commonAncestor(legs[0][0], legs[1][0]);
        const BoneIndex chest = m_skeleton.commonAncestor(arms[0][0], arms[1][0]);
        double fit = chest != hips && m_skeleton.isBelow(chest, hips) ? 1.5 : 1;
        fit *= lengthOf(legs[0]) > lengthOf(arms[0]) ? 1.2 : 1;
        fit *= glm::length(lineAcross(arms)) > glm::length(lineAcross(legs)) ? 1.2 : 1;
        return fit;
    }

    const RigSurvey& m_rig;
    const Skeleton& m_skeleton;
    double m_shortest; ///< Of a bone of a limb.
    std::vector<Scored<LimbBones>> m_limbs;
};

} // namespace

std::optional<FourLimbs> findFourLimbs(const RigSurvey& rig) {
    return LimbSearch(rig).find();
}

} // namespace hitmark
