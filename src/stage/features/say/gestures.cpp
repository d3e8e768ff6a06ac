#include "stage/features/say/gestures.h"

#include "base/seeded.h"
#include "rig/acting/act.h"
#include "stage/compiler/actors.h"
#include "stage/features/set/set.h"

namespace hitmark {

namespace {

constexpr double slowestAccent = 1.2;
constexpr double handRise = 0.6;
constexpr double handFall = 0.85;
constexpr double longestHold = 1.6;

/// Words with no pause among them, on the scene's clock.
struct SpokenPhrase {
    TimeSpan span;
    std::vector<double> stresses; ///< No closer than a head can beat.
};

std::vector<SpokenPhrase> phrasesOf(const TimedSpeech& line) {
    constexpr double shortestPause = 0.2;
    constexpr double longestPhrase = 3.5;
    std::vector<SpokenPhrase> phrases;
    double lastStress = -infinity;
    for (const Phone& phone : line.speech->phones) {
        const double start = line.start + phone.start;
        if (phrases.empty() || start > phrases.back().span.end + shortestPause ||
            start > phrases.back().span.start + longestPhrase) {
            phrases.push_back({{start, start}});
        }
        phrases.back().span.end = line.start + phone.end;
        if (phone.isStressed && start > lastStress + 0.42) {
            phrases.back().stresses.push_back(lastStress = start + 0.04);
        }
    }
    return phrases;
}

/// Of the left hand: the wrist from the shoulder, in lengths of the arm, and the ways that the fingers and palm face.
struct HandShape {
    Vec3 wrist;
    Vec3 fingers;
    Vec3 palm;
    double curl = 0;
    bool isOverTable = false;
};

/// The last keeps close to the body, for a sitter at a table.
const std::array<HandShape, 4>& handShapes() {
    static const std::array<HandShape, 4> all{{
        {{0.14, -0.66, 0.48}, {0.4, 0.05, 1}, {-0.55, 1, 0.1}, 0.12},
        {{0.0, -0.6, 0.5}, {-0.05, 0.25, 1}, {-1, 0.35, 0}, 0.16},
        {{0.24, -0.7, 0.38}, {0.7, 0, 1}, {-0.4, 1, 0.3}, 0.1},
        {{-0.04, -0.43, 0.36}, {-0.2, 0.55, 1}, {-1, 0.45, -0.3}, 0.2},
    }};
    return all;
}

HandPose handPoseOf(const HandShape& shape, std::size_t side, double dip) {
    const Vec3 mirror(signOfSide(side), 1, 1);
    return {.anchor = HandPose::Anchor::Shoulder,
            .wrist = {(shape.wrist + Vec3(0.04, -0.085, 0.01) * dip) * mirror,
                      handFrame(side, (shape.fingers - unitY * 0.35 * dip) * mirror, shape.palm * mirror)},
            .curl = shape.curl - 0.05 * dip,
            .elbowOut = shape.isOverTable ? 0.35 : 0};
}

class HandPlanner {
public:
    HandPlanner(StageView& view, const ActingRig& rig, const Demands& demands, const std::set<std::size_t>& company)
        : m_view(view), m_rig(rig), m_demands(demands), m_company(company), m_ground(groundOf(view.graph())) {}

    /// Returns whether it found a way.
    bool add(const SpokenPhrase& phrase, std::size_t side, std::size_t shape, Choreography& moves) const {
        const double up = phrase.stresses.front() - 0.05;
        const double down = std::clamp(phrase.span.end - 0.2, up + 0.5, up + longestHold);
        const TimeSpan span{up - handRise, down + handFall};
        if (m_rig.weapons[side] || m_demands.arms[side].overlaps(span) || !staysPut(span)) {
            return false;
        }
        Evaluator evaluator = m_view.at((span.start + span.end) / 2);
        const ActorFrame& frame = evaluator.actor(m_view.index(), Pass::Posed);
        const HandShape fitted = m_demands.handsOnTable[side].overlaps(span)
                                     ? overTable(handShapes()[shape], frame.posture, side)
                                     : overLap(handShapes()[shape], frame.posture, side);
        for (const HandShape& tried : {fitted, handShapes().back()}) {
            if (!isClear(evaluator, frame, tried, side)) {
                continue;
            }
            Moves<HandPose>& hand = moves.hands[side];
            hand.add(span.start, up, handPoseOf(tried, side, -0.5));
            for (const double stress : phrase.stresses) {
                if (stress + 0.12 < down) {
                    hand.add(stress - 0.14, stress + 0.12, handPoseOf(tried, side, 0.6));
                    hand.add(stress + 0.1, stress + 0.45, handPoseOf(tried, side, -0.3));
                }
            }
            hand.add(down, span.end, {});
            return true;
        }
        return false;
    }

private:
    /// A walker's arms swing, and what is near them changes.
    bool staysPut(const TimeSpan& span) const {
        const StageActor& actor = m_view.self();
        const Transform first = actor.pathTransformAt(span.start);
        return std::ranges::all_of(std::array{0.25, 0.5, 0.75, 1.0}, [&](double share) {
            const Transform later = actor.pathTransformAt(glm::mix(span.start, span.end, share));
            return glm::distance(first.position, later.position) < 0.05 &&
                   angleBetween(first.rotation * unitZ, later.rotation * unitZ) < 0.2;
        });
    }

    /// Raised, if a sitter's hand would otherwise beat on the thigh.
    HandShape overLap(HandShape shape, const Posture& posture, std::size_t side) const {
        const double lap = posture.position(m_rig.legs[side].middle).y + m_rig.thighRadius;
        const double belowShoulder = (posture.position(m_rig.arms[side].upper).y - lap) / m_rig.armLength;
        shape.wrist.y = std::max(shape.wrist.y, std::min(0.28 - belowShoulder, -0.35));
        return shape;
    }

    /// Just above where the hand lies, as if the elbow stayed where it is.
    HandShape overTable(HandShape shape, const Posture& posture, std::size_t side) const {
        const Limb& arm = m_rig.arms[side];
        const Vec3 lying = (posture.position(arm.end) - posture.position(arm.upper)) / m_rig.armLength;
        shape.wrist = lying * Vec3(signOfSide(side), 1, 0.86) + Vec3(0.5 * shape.wrist.x, 0.2, 0);
        shape.fingers.y += 0.25;
        shape.isOverTable = true;
        return shape;
    }

    bool isClear(Evaluator& evaluator, const ActorFrame& frame, const HandShape& shape, std::size_t side) const {
        const Limb& arm = m_rig.arms[side];
        // An arm that is held out, as in a model's rest pose, would be seen to fly back there.
        const double drop = frame.posture.position(arm.upper).y - frame.posture.position(arm.end).y;
        if (!shape.isOverTable && drop < 0.5 * m_rig.armLength) {
            return false;
        }
        Choreography trial;
        trial.hands[side].add(0, 1, handPoseOf(shape, side, -0.5));
        trial.hands[side].add(1, 2, handPoseOf(shape, side, 0.6));
        return std::ranges::none_of(std::array{0.25, 0.37, 0.5, 0.63, 0.75, 1.0, 2.0}, [&](double time) {
            // It goes straight up from a table, which it touches to begin with.
            if (shape.isOverTable && time < 1) {
                return false;
            }
            Pose pose = frame.posture.pose();
            playHandGestures(m_rig, trial, time, pose);
            return touches(evaluator, frame.world, Posture(m_rig.model->skeleton, std::move(pose)), side);
        });
    }

    bool touches(Evaluator& evaluator, const Transform& world, const Posture& posture, std::size_t side) const {
        const Limb& arm = m_rig.arms[side];
        const double size = std::abs(world.scale.y);
        const Vec3 wrist = posture.position(arm.end);
        const Vec3 tips = m_rig.frameOf(posture, arm.end).apply(-unitY * (1.9 * m_rig.palmLength));
        const Vec3 elbow = posture.position(arm.middle);
        for (const Vec3& point : {elbow, (elbow + wrist) / 2.0, wrist, (wrist + tips) / 2.0, tips}) {
            if (m_ground.ownerNear(world.apply(point), 0.5 * size * m_rig.palmLength) != 0) {
                return true;
            }
        }
        const bool touchesItself = std::ranges::any_of(m_rig.balls, [&](const ActingRig::Ball& ball) {
            return !ball.isOfArm && glm::distance(ball.centerIn(posture), tips) < 0.9 * ball.radius;
        });
        return touchesItself || std::ranges::any_of(m_company, [&](std::size_t other) {
                   const Vec3 apart = evaluator.worldOf(other, Pass::Posed).position - world.apply(tips);
                   return glm::length(horizontal(apart)) < 0.55 * size * m_rig.armLength;
               });
    }

    StageView& m_view;
    const ActingRig& m_rig;
    const Demands& m_demands;
    const std::set<std::size_t>& m_company;
    const Ground& m_ground;
};

} // namespace

Accents::Accents(const std::vector<TimedSpeech>& spoken, const std::vector<TimeSpan>& heard, std::uint64_t seed) {
    const auto varied = [&](std::uint64_t purpose) { return seededSigned(seed, m_accents.size(), purpose); };
    const auto degrees = [](double pitch, double yaw, double roll) { return glm::radians(Vec3(pitch, yaw, roll)); };
    for (const TimedSpeech& line : spoken) {
        for (const SpokenPhrase& phrase : phrasesOf(line)) {
            // The head is carried a little differently for each phrase, and beats on its stresses.
            const double half = std::clamp((phrase.span.end - phrase.span.start) / 2 + 0.3, 0.5, slowestAccent);
            m_accents.push_back({(phrase.span.start + phrase.span.end) / 2,
                                 half,
                                 half,
                                 {degrees(-1.2, 2.5 * varied(1), 2.5 * varied(2))}});
            for (const double stress : phrase.stresses) {
                const bool liftsBrows = stress == phrase.stresses.front() || varied(3) > 0.5;
                m_accents.push_back(
                    {stress + 0.06, 0.24, 0.36, {degrees(2.3 + varied(4), 0.8 * varied(5), 0), liftsBrows ? 0.35 : 0}});
            }
        }
        if (line.isQuestion) {
            m_accents.push_back({line.end() - 0.1, 0.45, 0.9, {degrees(-1.5, 0, std::copysign(3, varied(6))), 0.5}});
        }
    }
    // A listener only tilts the head, since a nod would mean yes.
    for (const TimeSpan& span : heard) {
        m_accents.push_back({span.end - 0.2, slowestAccent, slowestAccent, {degrees(0.8, 0, 3 * varied(7))}});
    }
    std::ranges::stable_sort(m_accents, {}, &Accent::peak);
}

Accents::Shape Accents::at(double time) const {
    Shape sum;
    for (auto accent = std::ranges::lower_bound(m_accents, time - slowestAccent, {}, &Accent::peak);
         accent != m_accents.end() && accent->peak < time + slowestAccent; ++accent) {
        const double share =
            easeInOut(1 - std::max((accent->peak - time) / accent->rise, (time - accent->peak) / accent->fall));
        sum.turn += accent->shape.turn * share;
        sum.brows += accent->shape.brows * share * (1 - sum.brows);
    }
    return sum;
}

Choreography planHandGestures(StageView& view, const ActingRig& rig, const std::vector<TimedSpeech>& spoken,
                              const Demands& demands, const std::set<std::size_t>& company, std::uint64_t seed) {
    const HandPlanner planner(view, rig, demands, company);
    Choreography moves;
    double restsUntil = -infinity;
    std::array<double, 2> handFreeFrom{-infinity, -infinity};
    std::uint64_t count = 0;
    for (const TimedSpeech& line : spoken) {
        for (const SpokenPhrase& phrase : phrasesOf(line)) {
            constexpr double shortestPhrase = 0.9;
            constexpr double longestIdleSpeech = 2.5;
            // A long speech goes on with the other hand, rather than to its end with none.
            const bool goesOn =
                line.end() - phrase.span.start > longestIdleSpeech && phrase.span.start > line.start + 1;
            if (phrase.stresses.empty() || phrase.span.end - phrase.span.start < shortestPhrase ||
                (phrase.span.start < restsUntil && !goesOn)) {
                continue;
            }
            const std::size_t wanted = seeded(seed, ++count, 8) < 0.7 ? 1 : 0;
            const auto shape = static_cast<std::size_t>(3 * seeded(seed, count, 9));
            for (const std::size_t side : {wanted, 1 - wanted}) {
                if (phrase.span.start >= handFreeFrom[side] && planner.add(phrase, side, shape, moves)) {
                    handFreeFrom[side] = phrase.span.end + handFall + handRise;
                    restsUntil = handFreeFrom[side] + 3 * seeded(seed, count, 10);
                    break;
                }
            }
        }
    }
    return moves;
}

void playHandGestures(const ActingRig& rig, const Choreography& gestures, double time, Pose& pose) {
    if (gestures.isIdleAt(time)) {
        return;
    }
    Pose acted = pose;
    act(rig, gestures, {.time = time}, acted);
    const Skeleton& skeleton = rig.model->skeleton;
    std::vector<bool> isOfArm(pose.size());
    for (BoneIndex bone = 0; bone < pose.size(); ++bone) {
        const BoneIndex parent = skeleton[bone].parent;
        isOfArm[bone] = bone == rig.arms[0].upper || bone == rig.arms[1].upper || (parent != noBone && isOfArm[parent]);
        if (isOfArm[bone]) {
            pose[bone] = acted[bone];
        }
    }
}

} // namespace hitmark
