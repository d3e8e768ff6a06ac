#include "stage/features/action/reaching.h"

namespace hitmark {

namespace {

/// Of the arm's length. The rest is left for the sway of a standing body.
constexpr double easyReach = 0.92;
constexpr double farthestReach = 0.97;

TrunkPose bentBy(const ActingRig& rig, double lean, double crouch, bool isSeated) {
    if (isSeated) {
        // For the last of it, the hips slide forward on the seat.
        return {.shift = unitZ * (0.12 * rig.legLength() * saturate((lean - 0.75) / 0.18)), .lean = lean};
    }
    // The hips go back as the chest goes forward, to keep the weight over the feet.
    const Vec3 shift(0, -crouch, -0.2 * crouch - 0.09 * std::sin(std::min(lean, pi / 2)));
    return {.shift = shift * rig.legLength(), .lean = lean};
}

Reaching bendFor(const Player& player, const Stance& root, const Seated* seat, std::span<const WristGoal> goals,
                 const TrunkPose& flourish) {
    const ActingRig& rig = *player.rig;
    const TrunkPose stance = seat ? seat->pose() : TrunkPose();
    const Transform frame = player.frameAt(root);
    Vec3 middle(0);
    double sides = 0;
    for (const WristGoal& goal : goals) {
        middle += frame.unapply(goal.wrist.position) / static_cast<double>(goals.size());
        sides += signOfSide(goal.side);
    }
    const double bearing = yawOf(middle - unitX * (0.2 * sides * rig.armLength));
    TrunkPose turned = flourish;
    turned.twist += std::clamp(0.55 * bearing, -0.8, 0.8);
    turned.recline -= seat && !seat->lies ? stance.recline : 0;

    Reaching best{.shortfall = infinity};
    double leastCost = infinity;
    for (int leanStep = 0; leanStep <= (seat ? 11 : 18); ++leanStep) {
        for (int crouchStep = 0; crouchStep <= (seat ? 0 : 13); ++crouchStep) {
            const double lean = 0.085 * leanStep;
            const double crouch = 0.65 * std::pow(crouchStep / 13.0, 1.5);
            TrunkPose trunk = turned + bentBy(rig, lean * std::max(std::cos(bearing), 0.4), crouch, seat != nullptr);
            trunk.tilt -= 0.55 * lean * std::sin(bearing);
            // The further it leans, the more the reaching shoulder leads.
            trunk.twist -= 0.22 * sides * std::min(lean, 1.0);
            double reach = 0;
            for (const WristGoal& goal : goals) {
                reach = std::max(reach, glm::distance(shoulderIn(rig, goal.side, stance, trunk),
                                                      frame.unapply(goal.wrist.position)) /
                                            rig.armLength);
            }
            const double effort = lean * lean + 3 * crouch * crouch + 1.6 * crouch;
            const double cost =
                effort + 14 * std::max(reach - easyReach, 0.0) + 1000 * std::max(reach - farthestReach, 0.0);
            if (cost < leastCost) {
                leastCost = cost;
                best = {trunk, std::max(reach - farthestReach, 0.0) * player.arm()};
            }
        }
    }
    const double travel = glm::distance(shoulderIn(rig, 0, stance, best.trunk), shoulderIn(rig, 0, stance, {}));
    best.seconds = 0.65 + 0.85 * travel / rig.legLength() * std::max(1.0, player.leg() / 0.84);
    return best;
}

} // namespace

Reaching reachFrom(const Player& player, const Stance& root, const Seated* seat, std::span<const WristGoal> goals,
                   const TrunkPose& flourish) {
    const Reaching flat = bendFor(player, root, seat, goals, flourish);
    const ActingRig& rig = *player.rig;
    const double height = player.frameAt(root).unapply(goals.front().wrist.position).y;
    // A flourish has the feet busy.
    if (flat.shortfall == 0 || seat || flourish.shift != Vec3(0) || height < shoulderIn(rig, 0, {}, {}).y) {
        return flat;
    }
    return reachOnTiptoe(player, root, goals, flourish);
}

Reaching reachOnTiptoe(const Player& player, const Stance& root, std::span<const WristGoal> goals,
                       const TrunkPose& flourish) {
    TrunkPose raised = flourish;
    raised.shift = tiptoeShiftOf(*player.rig);
    if (goals.size() == 1) {
        // The reaching shoulder leads, and rises.
        raised.twist -= 0.35 * signOfSide(goals.front().side);
        raised.tilt += 0.1 * signOfSide(goals.front().side);
    }
    Reaching onTiptoe = bendFor(player, root, nullptr, goals, raised);
    onTiptoe.heel = tiptoeHeel;
    return onTiptoe;
}

Reaching reachWithStep(const Room& room, const Player& player, const Stance& root, const Seated* seat,
                       std::span<const WristGoal> goals) {
    constexpr double deepBow = 0.6;
    const Reaching planted = reachFrom(player, root, seat, goals);
    if (seat || planted.shortfall > 0 || planted.trunk.lean < deepBow) {
        return planted;
    }
    for (const double share : {0.62, 0.45}) {
        const double step = share * player.rig->legLength();
        Reaching stepped =
            bendFor(player, root, nullptr, goals, {.shift = {0, -player.rig->sinkFor(0.55 * step), 0.6 * step}});
        stepped.step = step;
        stepped.seconds = std::max(stepped.seconds, 0.9);
        Choreography moves;
        addBend(moves, stepped, 0, {}, goals);
        if (stepped.shortfall == 0 && stepped.trunk.lean < planted.trunk.lean - 0.2 &&
            isClearAtBeat(room, player, moves, root, nullptr)) {
            return stepped;
        }
    }
    return planted;
}

Vec3 tiptoeShiftOf(const ActingRig& rig) {
    return Vec3(0, 0.75 * std::sin(tiptoeHeel), 0.45) * rig.soles[0].ball.z;
}

void addTiptoe(Choreography& moves, const Reaching& reaching, double stay) {
    for (std::size_t side = 0; side < 2 && reaching.heel > 0; ++side) {
        moves.feet[side].add(-0.5, -0.04, {.anchor = FootPlace::Anchor::Below, .heel = reaching.heel});
        moves.feet[side].add(stay, stay + 0.5, {});
    }
}

bool isClearAtBeat(const Room& room, const Player& player, const Choreography& moves, const Stance& stance,
                   const Seated* seat) {
    Choreography posed = moves;
    int already = 0;
    if (seat) {
        posed.append(seat->descent, [&](double time) { return time - seat->settled - 10; });
        already = room.intrusionsAt(player, seat->descent, stance, seat->settled, false);
    }
    return room.intrusionsAt(player, posed, stance, 0, false) <= already;
}

void addBend(Choreography& moves, const Reaching& reaching, double stay, const Hands& busy,
             std::span<const WristGoal> goals) {
    moves.trunk.add(-reaching.seconds - 0.04, -0.04, reaching.trunk);
    moves.trunk.add(stay, stay + reaching.seconds, {});
    addTiptoe(moves, reaching, stay);
    if (reaching.step > 0) {
        const double lift = 0.08 * reaching.step;
        Moves<FootPlace>& foot = moves.feet[goals.front().side];
        foot.add(-reaching.seconds, -0.3 * reaching.seconds,
                 {.anchor = FootPlace::Anchor::Below, .ankle = {unitZ * reaching.step}, .lift = lift});
        foot.add(stay + 0.25 * reaching.seconds, stay + 0.95 * reaching.seconds, {.lift = lift});
    }
    const std::size_t other = 1 - goals.front().side;
    if (goals.size() == 1 && !busy[other] && reaching.trunk.shift.y < 0 && reaching.trunk.lean > 0.6) {
        moves.hands[other].add(-reaching.seconds, -0.2, {.anchor = HandPose::Anchor::Thigh, .elbowOut = 0.5});
        moves.hands[other].add(stay + 0.3 * reaching.seconds, stay + 1.1 * reaching.seconds, {});
    }
}

void addGlance(Choreography& moves, const Vec3& point, double from, double until) {
    moves.gaze.add(from, from + 0.45, {point, 1});
    moves.gaze.add(until, until + 0.55, {});
}

HandPose handAt(const Transform& wrist, double curl) {
    return {.anchor = HandPose::Anchor::Scene, .wrist = wrist, .curl = curl};
}

HandPose handInFront(std::size_t side, const Quat& rotation, double curl) {
    return {.anchor = HandPose::Anchor::Shoulder,
            .wrist = {{-0.03 * signOfSide(side), -0.53, 0.4}, rotation},
            .curl = curl};
}

} // namespace hitmark
