#include "rig/locomotion/foot_pins.h"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rig/locomotion/foot_pins.cpp"
#include <hwy/foreach_target.h>

#include "rig/ik/limb_shape.h"

HWY_BEFORE_NAMESPACE();
namespace hitmark::HWY_NAMESPACE {

namespace lanes {
namespace {

/// Where one foot should be, in the model's space.
struct FootGoal {
    Vector ankle;
    Vector ankleToToe;
    Rotation ankleRotation;
    Rotation toeRotation;
    Rotation kneeTwist;
    Real support; ///< How much the hips must give way to keep the foot within reach.
};

/// One leg in the model's space. Only the bones above it are composed, which is a fraction of a whole posture.
struct PosedLeg {
    Rotation base;
    Rotation upper;
    Rotation middle;
    Vector footScale;
    LimbShape shape;
    FootGoal goal;
    bool ridesOnHub;
};

/// As many figures of one gait as there are lanes.
class Rank {
public:
    /// Spare lanes repeat the last figure.
    Rank(const Gait& gait, std::span<const Footing> figures)
        : m_gait(gait), m_skeleton(gait.standing->model().skeleton) {
        for (std::size_t lane = 0; lane < laneCount; ++lane) {
            m_figures[lane] = &figures[std::min(lane, figures.size() - 1)];
        }
    }

    void pin(std::span<PosedLeg> legs) {
        const Placement body = gather([&](std::size_t lane) -> const auto& { return m_figures[lane]->body; });
        const Rotation lean = leanOf(body);
        const BoneIndex parent = m_skeleton[m_gait.hub].parent;
        const Placement above = inModel(parent);
        m_hub = parent == noBone ? local(m_gait.hub) : above * local(m_gait.hub);
        m_hub.position = (m_hub.position + lean * m_hub.position) * 0.5;
        m_hub.rotation = lean * m_hub.rotation;
        for (std::size_t foot = 0; foot < legs.size(); ++foot) {
            measure(m_gait.legs[foot].limb, legs[foot]);
            aim(foot, body, legs[foot].goal);
        }
        const Vector shift = giveWay(legs);
        const Vector hips = parent == noBone ? m_hub.position + shift : unapply(above, m_hub.position + shift);
        for (std::size_t lane = 0; lane < laneCount; ++lane) {
            m_figures[lane]->pose[m_gait.hub].position = hips[lane];
        }
        setRotation(m_gait.hub, parent == noBone ? m_hub.rotation : conjugate(above.rotation) * m_hub.rotation);
        for (std::size_t foot = 0; foot < legs.size(); ++foot) {
            // The leg was measured before the hips moved, so the goal moves the other way.
            if (FootGoal& goal = legs[foot].goal; legs[foot].ridesOnHub) {
                goal.ankle = goal.ankle - shift;
            }
            placeToe(m_gait.legs[foot], legs[foot]);
            bend(m_gait.legs[foot].limb, legs[foot]);
        }
    }

private:
    HWY_INLINE Placement local(BoneIndex bone) const {
        return gather([&](std::size_t lane) -> const Transform& { return m_figures[lane]->pose[bone]; });
    }

    HWY_INLINE void setRotation(BoneIndex bone, const Rotation& rotation) const {
        HWY_UNROLL(4)
        for (std::size_t lane = 0; lane < laneCount; ++lane) {
            m_figures[lane]->pose[bone].rotation = rotation[lane];
        }
    }

    /// Exact unless the bones above it shear. Those from the hub down need `m_hub`, and lean with it.
    Placement inModel(BoneIndex bone) const {
        if (bone == noBone) {
            return {everywhere(Vec3(0)), everywhere(noRotation), everywhere(Vec3(1))};
        }
        Placement placed = bone == m_gait.hub ? m_hub : local(bone);
        while (bone != m_gait.hub && m_skeleton[bone].parent != noBone) {
            bone = m_skeleton[bone].parent;
            placed = (bone == m_gait.hub ? m_hub : local(bone)) * placed;
        }
        return placed;
    }

    HWY_INLINE Rotation leanOf(const Placement& body) const {
        constexpr double steepest = 14 * pi / 180;
        const Vector acceleration = gather([&](std::size_t lane) { return m_figures[lane]->acceleration; });
        const Vector pull = conjugate(body.rotation) * acceleration * (0.6 / gravity);
        // A long body that pitched would lift one end off the ground.
        const Vector axis{pull.z * (m_gait.legs.size() > 2 ? 0.2 : 1), 0, -pull.x};
        const Real size = max(lengthOf(axis), 1e-30);
        return turnAbout(axis * (1 / size), steepest * tanh(size * (1 / steepest)));
    }

    HWY_INLINE void measure(const Limb& limb, PosedLeg& leg) const {
        const Placement base = inModel(m_skeleton[limb.upper].parent);
        const Placement upper = base * local(limb.upper);
        const Placement middle = upper * local(limb.middle);
        const Placement end = local(limb.end);
        leg.base = base.rotation;
        leg.upper = upper.rotation;
        leg.middle = middle.rotation;
        leg.footScale = middle.scale * end.scale;
        leg.shape = {upper.position, middle.position, apply(middle, end.position),
                     upper.rotation * everywhere(limb.bend)};
        leg.ridesOnHub = m_skeleton.isBelow(limb.upper, m_gait.hub);
    }

    HWY_INLINE void aim(std::size_t foot, const Placement& body, FootGoal& goal) const {
        const auto ofStep = [&](auto part) HWY_ATTR {
            return gather([&](std::size_t lane) -> const auto& { return m_figures[lane]->feet[foot].*part; });
        };
        const auto ofShape = [&](auto part) HWY_ATTR {
            return gather([&](std::size_t lane) -> const auto& { return m_figures[lane]->feet[foot].shape.*part; });
        };
        const Real swing = ofStep(&FootStep::swing);
        const Real arch = sine(pi * min(swing, 1 - swing));
        goal.kneeTwist = turnAbout(everywhere(unitY), ofStep(&FootStep::twist));
        const Rotation twist = goal.kneeTwist * goal.kneeTwist;
        goal.ankleRotation = twist * normalized(ofShape(&FootShape::ankle));
        goal.toeRotation = twist * normalized(ofShape(&FootShape::toe));
        goal.ankleToToe = goal.ankleRotation * ofShape(&FootShape::toeFromAnkle);
        goal.ankle = unapply(body, ofStep(&FootStep::ground)) - goal.ankleToToe;
        goal.ankle.y = goal.ankle.y + max(ofShape(&FootShape::height), ofStep(&FootStep::lift) * arch);
        goal.support = (1 - arch) * (1 - arch);
    }

    /// How far the hips must go for every planted foot to be within reach.
    static HWY_INLINE Vector giveWay(std::span<const PosedLeg> legs) {
        Vector shift = everywhere(Vec3(0));
        const auto toAnkleOf = [&](const PosedLeg& leg) HWY_ATTR {
            return leg.goal.ankle - (leg.ridesOnHub ? leg.shape.root() + shift : leg.shape.root());
        };
        // In a tight turn a long body swings away from a planted foot, further than sinking can make up for.
        for (const PosedLeg& leg : legs) {
            Vector level = toAnkleOf(leg);
            level.y = 0;
            const Real distance = lengthOf(level);
            const Real excess = distance - 0.8 * leg.shape.length();
            if (isAny(excess > 0)) {
                const Real share = min(excess, leg.shape.length()) * leg.goal.support / distance;
                shift = choose(excess > 0, shift + level * share, shift);
            }
        }
        Real drop = 0;
        for (const PosedLeg& leg : legs) {
            const Real reach = max(0.995 * leg.shape.length(), leg.shape.span());
            const Vector toAnkle = toAnkleOf(leg);
            const Real stretchSquared = min(toAnkle.x * toAnkle.x + toAnkle.z * toAnkle.z, 0.81 * reach * reach);
            const Real needed = -toAnkle.y - sqrt(reach * reach - stretchSquared);
            drop = max(drop, min(needed, 0.6 * reach) * leg.goal.support);
        }
        return {shift.x, -drop, shift.z};
    }

    HWY_INLINE void placeToe(const Leg& leg, PosedLeg& posed) const {
        if (leg.toe == leg.limb.end) {
            return;
        }
        FootGoal& goal = posed.goal;
        Vector toe = local(leg.toe).position;
        Rotation between = everywhere(noRotation);
        for (BoneIndex bone = m_skeleton[leg.toe].parent; bone != leg.limb.end; bone = m_skeleton[bone].parent) {
            const Placement link = local(bone);
            toe = apply(link, toe);
            between = link.rotation * between;
        }
        // Bones between the ankle and the toe keep the clip's bend, so the foot is swung to make up for them.
        const Vector actual = goal.ankleRotation * (posed.footScale * toe);
        const Vector miss = goal.ankleToToe - actual;
        if (const Mask misses = dot(miss, miss) > 1e-18; isAny(misses)) {
            const Rotation swung = rotationBetween(actual, goal.ankleToToe);
            goal.ankleRotation = choose(misses, swung * goal.ankleRotation, goal.ankleRotation);
            goal.ankle = choose(misses, goal.ankle + goal.ankleToToe - swung * actual, goal.ankle);
        }
        setRotation(leg.toe, conjugate(goal.ankleRotation * between) * goal.toeRotation);
    }

    HWY_INLINE void bend(const Limb& limb, const PosedLeg& posed) const {
        const FootGoal& goal = posed.goal;
        const LimbShape::Turns turns =
            posed.shape.turnsToward(goal.ankle, goal.kneeTwist * posed.shape.poleToward(goal.ankle));
        const Rotation upper = turns.upper * posed.upper;
        const Rotation middle = turns.middle * posed.middle;
        setRotation(limb.upper, conjugate(posed.base) * upper);
        setRotation(limb.middle, conjugate(upper) * middle);
        setRotation(limb.end, conjugate(middle) * goal.ankleRotation);
    }

    const Gait& m_gait;
    const Skeleton& m_skeleton;
    std::array<const Footing*, laneCount> m_figures;
    Placement m_hub; ///< In the model's space, leaning.
};

} // namespace
} // namespace lanes

void pinInRanks(const Gait& gait, std::span<const Footing> figures) {
    thread_local std::vector<lanes::PosedLeg> legs;
    legs.resize(gait.legs.size());
    for (std::size_t first = 0; first < figures.size(); first += lanes::laneCount) {
        lanes::Rank(gait, figures.subspan(first)).pin(legs);
    }
}

} // namespace hitmark::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitmark {

HWY_EXPORT(pinInRanks);

void pinFeet(const Gait& gait, std::span<const Footing> figures) {
    HWY_DYNAMIC_DISPATCH(pinInRanks)(gait, figures);
}

} // namespace hitmark
#endif
