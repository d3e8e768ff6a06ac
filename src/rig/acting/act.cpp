#include "rig/acting/act.h"

#include "rig/body/stand_ins.h"
#include <utility>

namespace hitmark {

namespace {

/// The turns of the pelvis, and of each of two bones of the spine after it, in the root's axes.
struct TrunkTurns {
    Vec3 shift{0};
    Quat carriage{1, 0, 0, 0}; ///< Of the pelvis, before it leans.
    Quat pelvis{1, 0, 0, 0};
    Quat halfSpine{1, 0, 0, 0};
    Quat neck{1, 0, 0, 0};

    TrunkTurns(const TrunkPose& stance, const TrunkPose& gesture) : shift(gesture.shift + unitY * stance.shift.y) {
        const TrunkPose all = stance + gesture;
        // One who sits has little room to tip the pelvis, and curls the back instead.
        const double inPelvis = glm::mix(0.6, 0.45, saturate(all.rested));
        const auto bent = [&](double share, double twist) {
            return glm::angleAxis(all.lean * share, unitX) * glm::angleAxis(all.tilt * share, unitZ) *
                   yawRotation(twist);
        };
        carriage = yawRotation(gesture.turn) * glm::angleAxis(-all.recline, unitX);
        pelvis = carriage * glm::angleAxis(all.lean * inPelvis, unitX);
        const double inSpine = (1 - inPelvis) / 2;
        halfSpine = pelvis * bent(inSpine, all.twist / 2) * glm::angleAxis(all.tilt * (0.5 - inSpine), unitZ) *
                    glm::conjugate(pelvis);
        neck = pelvis * glm::angleAxis(all.nod - 0.3 * all.lean, unitX) * glm::conjugate(pelvis);
    }
};

std::array<BoneIndex, 2> spineOf(const ActingRig& rig) {
    const Body& body = rig.body();
    return {body.spine != noBone ? body.spine : body.chest, body.chest != noBone ? body.chest : body.spine};
}

/// Where a hand is to be, in the root's space.
struct HandGoal {
    Transform wrist;
    double curl = 0;
    double elbowOut = 0;
    double weight = 0; ///< Against the pose that it started from.
    Vec3 stretch{0};   ///< From there on to what it cannot reach.
    double pinned = 0; ///< How far it is on something.
};

class ActingPoser {
public:
    ActingPoser(const ActingRig& rig, const Choreography& choreography, const ActingCue& cue, Posture& posture)
        : m_rig(rig), m_moves(choreography), m_cue(cue), m_posture(posture), m_stance(choreography.stanceAt(cue.time)),
          m_gesture(choreography.trunkAt(cue.time)), m_turns(m_stance, m_gesture),
          m_toRoot(rootOf(m_stance).rigidInverse()) {}

    void act() {
        actTrunkAndLegs();
        const std::array hands = reachForHands();
        for (std::size_t side = 0; side < 2; ++side) {
            poseArm(side, hands[side]);
        }
        curlFingers(hands);
        look();
        followStandIns(m_posture);
    }

    void actTrunkAndLegs() {
        const std::array feet{footTarget(0), footTarget(1)};
        poseTrunk();
        poseLegs(feet);
    }

    void actArm(std::size_t side) { poseArm(side, reachForHands()[side]); }

private:
    struct FootTarget {
        Transform ankle;
        double heel = 0;
    };

    Transform fromScene(Transform place, const std::optional<Uid>& aimedBy = std::nullopt) const {
        if (aimedBy && m_cue.corrections && m_cue.corrections->contains(*aimedBy)) {
            place.position += m_cue.corrections->at(*aimedBy);
        }
        return m_toRoot *
               Transform{m_cue.base.unapply(place.position), glm::conjugate(m_cue.base.rotation) * place.rotation};
    }

    FootTarget footFor(const FootPlace& place, const FootTarget& below) const {
        switch (place.anchor) {
        case FootPlace::Anchor::Base: return {m_toRoot * place.ankle, place.heel};
        case FootPlace::Anchor::Scene: return {fromScene(place.ankle, place.aimedBy), place.heel};
        case FootPlace::Anchor::Below:
            return {{below.ankle.position + place.ankle.position, place.ankle.rotation * below.ankle.rotation},
                    place.heel};
        case FootPlace::Anchor::Free: break;
        }
        return below;
    }

    FootTarget footTarget(std::size_t side) const {
        FootTarget goal{m_toRoot * m_rig.ankleIn(m_posture, side)};
        for (const Moves<FootPlace>* layer : {&m_moves.footing[side], &m_moves.feet[side]}) {
            const FootTarget below = goal;
            for (const Move<FootPlace>& move : layer->inForceAt(m_cue.time)) {
                double share = move.shareAt(m_cue.time);
                double height = 0;
                if (move.to.lift > 0 && share < 1) {
                    // It is off the floor before it travels, and has stopped before it lands.
                    const double u = (m_cue.time - move.start) / (move.end - move.start);
                    share = easeInOut((u - 0.16) / 0.68);
                    height = move.to.lift * easeInOut(2.5 * u) * easeInOut(2.5 * (1 - u));
                }
                const FootTarget to = footFor(move.to, below);
                goal = {blend(goal.ankle, to.ankle, share), glm::mix(goal.heel, to.heel, share)};
                goal.ankle.position += unitY * height + move.to.bow * (4 * share * (1 - share));
            }
        }
        return goal;
    }

    void poseTrunk() {
        const Body& body = m_rig.body();
        const double rested = saturate(m_stance.rested);
        const std::array hung{m_posture.rotation(m_rig.arms[0].upper), m_posture.rotation(m_rig.arms[1].upper)};
        const Vec3 center = glm::mix(body.center(m_posture), m_rig.hipCenter(), rested) + m_turns.shift;
        m_posture.setRotation(m_rig.pelvis, m_turns.pelvis * slerp(m_posture.rotation(m_rig.pelvis),
                                                                   m_rig.standing.rotation(m_rig.pelvis), rested));
        m_posture.move(m_rig.pelvis, center - body.center(m_posture));
        for (const BoneIndex bone : spineOf(m_rig)) {
            if (bone != noBone) {
                m_posture.turn(bone, m_turns.halfSpine);
            }
        }
        m_posture.turn(body.neck != noBone ? body.neck : body.head, m_turns.neck);
        // Arms hang from a trunk that leans.
        const Quat upright = m_turns.carriage * yawRotation(m_stance.twist + m_gesture.twist);
        for (std::size_t side = 0; side < 2; ++side) {
            m_posture.setRotation(m_rig.arms[side].upper, upright * hung[side]);
        }
    }

    Transform withHeelRaised(std::size_t side, const FootTarget& goal) const {
        const Vec3 ball = toeOf(side) == noBone
                              ? m_rig.soles[side].ball
                              : m_rig.ankleIn(m_rig.standing, side).unapply(m_rig.standing.position(toeOf(side)));
        return goal.ankle * Transform{ball, glm::angleAxis(goal.heel, unitX)} * Transform{-ball};
    }

    BoneIndex toeOf(std::size_t side) const { return standInFor(m_rig.model->skeleton, m_rig.body().sides[side].toe); }

    void poseLegs(const std::array<FootTarget, 2>& feet) {
        const std::array ankles{withHeelRaised(0, feet[0]), withHeelRaised(1, feet[1])};
        // The hips sink rather than pull a foot off the floor.
        const double reach = 0.9985 * m_rig.legLength();
        double drop = 0;
        for (std::size_t side = 0; side < 2; ++side) {
            const Vec3 toAnkle = ankles[side].position - m_posture.position(m_rig.legs[side].upper);
            const double spread = std::min(glm::length(horizontal(toAnkle)), 0.9 * reach);
            drop = std::max(drop, -toAnkle.y - std::sqrt(reach * reach - spread * spread));
        }
        m_posture.move(m_rig.pelvis, -unitY * drop * (1 - easeInOut(m_stance.rested)));
        for (std::size_t side = 0; side < 2; ++side) {
            const Limb& leg = m_rig.legs[side];
            const Transform& ankle = ankles[side];
            const Vec3 toAnkle = ankle.position - m_posture.position(leg.upper);
            // A knee that is well bent goes over its own toes, and a little out.
            const double bent = easeInOut((0.98 - glm::length(toAnkle) / reach) / 0.25);
            const Vec3 overToes = unitOr(glm::cross(toAnkle, ankle.rotation * unitX), unitZ) +
                                  ankle.rotation * unitX * (0.12 * signOfSide(side));
            leg.solve(m_posture, ankle.position, glm::mix(leg.poleToward(m_posture, ankle.position), overToes, bent));
            m_posture.setRotation(leg.end, ankle.rotation * glm::conjugate(m_rig.soles[side].frame));
            if (feet[side].heel != 0 && toeOf(side) != noBone) {
                m_posture.turn(toeOf(side), glm::angleAxis(-feet[side].heel, ankle.rotation * unitX));
            }
        }
    }

    Transform onThigh(std::size_t side) const {
        const Limb& leg = m_rig.legs[side];
        const Vec3 hip = m_posture.position(leg.upper);
        const Vec3 along = glm::normalize(m_posture.position(leg.middle) - hip);
        const Vec3 outward = m_turns.carriage * unitX * signOfSide(side);
        const Vec3 top = unitOr(glm::cross(along, m_turns.carriage * unitX), unitY);
        const Vec3 shoulder = m_posture.position(m_rig.arms[side].upper);
        // As far toward the knee as leaves the elbow easy.
        const Vec3 nearest =
            hip + top * (1.05 * m_rig.thighRadius + 1.3 * m_rig.palmDepth) + outward * (0.3 * m_rig.thighRadius);
        const double easy = 0.9 * m_rig.armLength;
        const double off = glm::length(across(shoulder - nearest, along));
        const double distance =
            glm::dot(shoulder - nearest, along) + std::sqrt(std::max(easy * easy - off * off, 0.04 * easy * easy));
        return {nearest + along * std::clamp(distance, 0.2 * m_rig.thighLength, 0.6 * m_rig.thighLength),
                handFrame(side, along - outward * 0.25 - top * 0.1, -top - outward * 0.25)};
    }

    HandGoal handFor(std::size_t side, const HandPose& pose, const HandGoal& below, const HandGoal& other) const {
        HandGoal goal{.curl = pose.curl, .elbowOut = pose.elbowOut, .weight = 1};
        const Vec3 shoulder = m_posture.position(m_rig.arms[side].upper);
        goal.pinned = pose.anchor == HandPose::Anchor::Scene || pose.anchor == HandPose::Anchor::OtherHand ? 1 : 0;
        switch (pose.anchor) {
        case HandPose::Anchor::Free: return below;
        case HandPose::Anchor::Thigh: goal.wrist = onThigh(side); break;
        case HandPose::Anchor::OtherHand: goal.wrist = other.wrist * pose.wrist; break;
        case HandPose::Anchor::Scene:
            goal.wrist = fromScene(pose.follows ? pose.follows(m_cue.time) : pose.wrist, pose.aimedBy);
            break;
        case HandPose::Anchor::Shoulder:
            goal.wrist = {shoulder + m_turns.carriage * pose.wrist.position * m_rig.armLength,
                          yawRotation(m_gesture.turn) * pose.wrist.rotation};
            break;
        }
        goal.wrist.position.y = std::max(goal.wrist.position.y, pose.lowest);
        const Vec3 toWrist = goal.wrist.position - shoulder;
        const double beyond = glm::length(toWrist) - 0.975 * m_rig.armLength;
        if (beyond > 0) {
            const Vec3 excess = glm::normalize(toWrist) * beyond;
            goal.wrist.position -= excess;
            goal.stretch = pose.anchor == HandPose::Anchor::Scene ? excess : Vec3(0);
        }
        return goal;
    }

    /// The wrist swings about the shoulder while the elbow opens evenly, as it would not along a straight line.
    HandGoal between(std::size_t side, const HandGoal& from, const HandGoal& to, double share) const {
        if (share >= 1) {
            return to;
        }
        const Vec3 shoulder = m_posture.position(m_rig.arms[side].upper);
        const auto bendOf = [&](const HandGoal& goal) {
            return std::acos(saturate(glm::distance(goal.wrist.position, shoulder) / m_rig.armLength));
        };
        const Vec3 direction = unitOr(glm::mix(from.wrist.position, to.wrist.position, share) - shoulder, unitZ);
        return {{shoulder + direction * (m_rig.armLength * std::cos(glm::mix(bendOf(from), bendOf(to), share))),
                 slerp(from.wrist.rotation, to.wrist.rotation, share)},
                glm::mix(from.curl, to.curl, share),
                glm::mix(from.elbowOut, to.elbowOut, share),
                glm::mix(from.weight, to.weight, share),
                from.stretch * std::pow(1 - share, 3) + to.stretch * std::pow(share, 3),
                glm::mix(from.pinned, to.pinned, share)};
    }

    HandGoal handGoal(std::size_t side, const HandGoal& other) const {
        HandGoal goal{.wrist = m_rig.frameOf(m_posture, m_rig.arms[side].end), .curl = 0.25};
        for (const Moves<HandPose>* layer : {&m_moves.resting[side], &m_moves.carrying[side], &m_moves.hands[side]}) {
            const HandGoal below = goal;
            for (const Move<HandPose>& move : layer->inForceAt(m_cue.time)) {
                goal = between(side, goal, handFor(side, move.to, below, other), move.shareAt(m_cue.time));
            }
            if (layer == &m_moves.resting[side]) {
                // A clip is made for one who stands, and its hand would hang through the seat.
                const double over = glm::dot(below.wrist.position - goal.wrist.position, m_turns.carriage * unitY);
                const double isClear = easeInOut(0.15 + 0.9 * over / m_rig.armLength);
                goal = between(side, below, goal, 1 - (1 - m_cue.idleArms[side]) * isClear);
            }
        }
        return dodging(side, goal);
    }

    HandGoal dodging(std::size_t side, const HandGoal& planned) const {
        HandGoal goal = planned;
        for (const Move<ArmDodge>& move : m_moves.dodges[side].inForceAt(m_cue.time)) {
            HandGoal to = planned;
            if (move.to != ArmDodge()) {
                const Vec3 shoulder = m_posture.position(m_rig.arms[side].upper);
                const Vec3 reach = (planned.wrist.position - shoulder) / m_rig.armLength + move.to.shift;
                // Far from its own course, the elbow keeps one bend.
                const double length = glm::mix(std::clamp(glm::length(reach), 0.45, 0.96), 0.68,
                                               saturate(1.6 * glm::length(move.to.shift)));
                const Vec3 wrist = shoulder + unitOr(reach, unitZ) * (length * m_rig.armLength);
                to.wrist.position = glm::mix(wrist, planned.wrist.position, planned.pinned);
                to.elbowOut += move.to.elbowOut;
                to.weight = 1;
                // A hand that hangs comes up with its forearm.
                const Quat raised = glm::angleAxis(-std::min(2.2 * move.to.shift.y, 1.4), unitX);
                to.wrist.rotation = slerp(raised * to.wrist.rotation, to.wrist.rotation, planned.weight);
            }
            goal = between(side, goal, to, move.shareAt(m_cue.time));
        }
        return goal;
    }

    /// Only the left hand may follow the other.
    std::array<HandGoal, 2> handGoals() const {
        const HandGoal right = handGoal(1, {});
        return {handGoal(0, right), right};
    }

    /// Makes up for the sway of the pose below, which the choreography could not know. Returns whether it had to.
    bool stretchSpine(const std::array<HandGoal, 2>& hands) {
        const BoneIndex spine = spineOf(m_rig).front();
        Vec3 turn(0);
        for (std::size_t side = 0; side < 2 && spine != noBone; ++side) {
            const Vec3 lever = lineBetween(m_posture, spine, m_rig.arms[side].upper);
            turn += glm::cross(lever, hands[side].stretch) * (1.5 / glm::dot(lever, lever));
        }
        if (turn == Vec3(0)) {
            return false;
        }
        constexpr double most = 0.25;
        m_posture.turn(spine, fromRotationVector(turn / std::hypot(1.0, glm::length(turn) / most)));
        return true;
    }

    std::array<HandGoal, 2> reachForHands() {
        const std::array hands = handGoals();
        return stretchSpine(hands) ? handGoals() : hands;
    }

    void poseArm(std::size_t side, const HandGoal& goal) {
        if (goal.weight <= 0) {
            return;
        }
        const Limb& arm = m_rig.arms[side];
        const double sign = signOfSide(side);
        const Vec3& wrist = goal.wrist.position;
        // The pole swings with the arm from where that is at ease, so that it never lies along it.
        const Vec3 eased = glm::normalize(Vec3(0.1 * sign, -0.6, 0.8));
        const Vec3 axis = glm::conjugate(m_turns.carriage) * (wrist - m_posture.position(arm.upper));
        const Vec3 pole = m_turns.carriage * (rotationBetween(eased, axis) *
                                              glm::normalize(Vec3(sign * (0.4 + 1.4 * goal.elbowOut), -0.8, -0.6)));
        arm.solve(m_posture, wrist, glm::mix(arm.poleToward(m_posture, wrist), pole, goal.weight));
        // The forearm takes half of the wrist's twist, which would otherwise pinch the skin.
        const Vec3 along = glm::normalize(lineBetween(m_posture, arm.middle, arm.end));
        const Quat hand = goal.wrist.rotation * glm::conjugate(m_rig.anatomy.frames[arm.end]);
        const Quat left = hand * glm::conjugate(m_posture.rotation(arm.end));
        const double twist = 2 * left.w * glm::dot(Vec3(left.x, left.y, left.z), along);
        m_posture.turn(arm.middle, glm::angleAxis(0.65 * twist * goal.weight, along));
        m_posture.setRotation(arm.end, hand);
    }

    void curlFingers(const std::array<HandGoal, 2>& hands) {
        if (hands[0].weight <= 0 && hands[1].weight <= 0) {
            return;
        }
        const Skeleton& skeleton = m_posture.skeleton();
        Pose pose = m_posture.releasePose();
        for (std::size_t side = 0; side < 2; ++side) {
            const HandGoal& goal = hands[side];
            if (goal.weight <= 0) {
                continue;
            }
            for (const ActingRig::Knuckle& knuckle : m_rig.fingers[side]) {
                Quat& rotation = pose[knuckle.bone].rotation;
                rotation = slerp(rotation, slerp(knuckle.flat, knuckle.clenched, goal.curl), goal.weight);
            }
        }
        m_posture.repose(skeleton, std::move(pose));
    }

    GazePoint gazeAt(double time) const {
        GazePoint point;
        for (const Move<GazePoint>& move : m_moves.gaze.inForceAt(time)) {
            const double share = move.shareAt(time);
            const double weight = glm::mix(point.weight, move.to.weight, share);
            point = {glm::mix(point.target, move.to.target, weight > 0 ? share * move.to.weight / weight : 0), weight};
        }
        return {fromScene({point.target}).position, point.weight};
    }

    void look() {
        if (const GazePoint head = gazeAt(m_cue.time - Gaze::eyeLead); head.weight > 0) {
            m_rig.gaze.apply(m_posture, head.target, 0.8 * head.weight);
        }
        if (const GazePoint eyes = gazeAt(m_cue.time); eyes.weight > 0) {
            m_rig.gaze.applyToEyes(m_posture, eyes.target, eyes.weight);
        }
    }

    const ActingRig& m_rig;
    const Choreography& m_moves;
    const ActingCue& m_cue;
    Posture& m_posture;
    TrunkPose m_stance;
    TrunkPose m_gesture;
    TrunkTurns m_turns;
    Transform m_toRoot;
};

} // namespace

void act(const ActingRig& rig, const Choreography& choreography, const ActingCue& cue, Pose& pose) {
    if (isActing(choreography, cue.time)) {
        Posture posture(rig.model->skeleton, std::move(pose));
        ActingPoser(rig, choreography, cue, posture).act();
        pose = posture.releasePose();
    }
}

bool isActing(const Choreography& choreography, double time) {
    return !choreography.isIdleAt(time) || !choreography.isIdleAt(time - Gaze::eyeLead);
}

void actTrunkAndLegs(const ActingRig& rig, const Choreography& choreography, const ActingCue& cue, Posture& posture) {
    ActingPoser(rig, choreography, cue, posture).actTrunkAndLegs();
}

void actArm(const ActingRig& rig, const Choreography& choreography, const ActingCue& cue, std::size_t side,
            Posture& posture) {
    ActingPoser(rig, choreography, cue, posture).actArm(side);
}

Vec3 shoulderIn(const ActingRig& rig, std::size_t side, const TrunkPose& stance, const TrunkPose& gesture) {
    const TrunkTurns turns(stance, gesture);
    Vec3 from = rig.hipCenter();
    Vec3 place = from + turns.shift;
    Quat turned = turns.pelvis;
    for (const BoneIndex bone : spineOf(rig)) {
        if (bone != noBone) {
            const Vec3 joint = rig.standing.position(bone);
            place += turned * (joint - std::exchange(from, joint));
            turned = turns.halfSpine * turned;
        }
    }
    return place + turned * (rig.standing.position(rig.arms[side].upper) - from);
}

} // namespace hitmark
