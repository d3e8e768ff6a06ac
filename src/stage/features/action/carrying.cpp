#include "stage/features/action/carrying.h"

namespace hitmark {

namespace {

HandPose carryingPose(const Player& player, const Held& held, std::size_t side, const Seated* seat) {
    const ActingRig& rig = *player.rig;
    const double sign = signOfSide(side);
    const Bounds box{held.box.min / player.size, held.box.max / player.size};
    const Vec3 shoulder = rig.standing.position(rig.arms[side].upper);
    HandPose pose = handInFront(side, yawRotation(-0.25 * sign) * held.tilt, held.curl);
    if (held.leftWrist) {
        // Against the belly, and midway between the arms.
        const Vec3 wrist(-box.center().x, shoulder.y - 0.62 * rig.armLength,
                         rig.hipCenter().z + rig.chestDepth + 0.04 * rig.armLength - box.min.z);
        pose.wrist = {(wrist - shoulder) / rig.armLength, held.tilt};
        pose.elbowOut = 0.25;
    } else if (held.hangs) {
        const double out = rig.hipHalfWidth + std::abs(side == 0 ? box.min.x : box.max.x) + 0.05 * rig.armLength;
        pose.wrist = {{sign * std::max(out - std::abs(shoulder.x), 0.0) / rig.armLength, -0.92, 0.06}, held.tilt};
        pose.lowest = 0.03 * rig.armLength - box.min.y;
    }
    if (seat && !held.hangs) {
        const double lap = rig.hipCenter().y + seat->pose().shift.y + 1.3 * rig.thighRadius;
        pose.lowest = std::max(seat->tableTop, lap) + 0.06 * rig.armLength - std::min(box.min.y, -0.5 * rig.palmLength);
    }
    return pose;
}

HandPose followingHand(const Player& player, const Held& held) {
    Transform wrist = required(held.leftWrist);
    wrist.position = wrist.position / player.size;
    return {.anchor = HandPose::Anchor::OtherHand, .wrist = wrist, .curl = held.curl, .elbowOut = 0.25};
}

class HandMoves {
public:
    HandMoves(Choreography& moves, const HandOff& handOff)
        : m_moves(moves), m_of(handOff), m_side(handOff.goals.front().side), m_arm(handOff.player.arm()) {}

    /// Short of the thing, with the fingers open; or with it in the hand, just above its place.
    HandPose beside(const WristGoal& goal) const {
        Transform wrist = goal.wrist;
        wrist.position +=
            wrist.rotation * Vec3(0.05 * signOfSide(goal.side), m_of.held.leftWrist ? 0.03 : 0.11, 0) * m_arm +
            unitY * (m_of.isOnSurface ? 0.05 * m_arm : 0);
        return with(handAt(wrist, 0.04));
    }

    HandPose on(const WristGoal& goal, double curl, double rise = 0) const {
        return with(handAt({goal.wrist.position + unitY * (rise * m_arm), goal.wrist.rotation}, curl));
    }

    /// Close to the body, and no lower than the thing. Nothing if that is below where the hand hangs.
    std::optional<HandPose> drawnIn(const WristGoal& goal, bool holds) const {
        const Player& player = m_of.player;
        const double height = player.frameAt(m_of.root).unapply(goal.wrist.position).y;
        const double hanging = player.rig->standing.position(player.rig->arms[goal.side].end).y;
        if (!m_of.isOnSurface || (!m_of.seat && height < hanging - 0.35 * player.rig->armLength)) {
            return std::nullopt;
        }
        HandPose pose = handInFront(goal.side, yawRotation(-m_of.root.heading) * goal.wrist.rotation, 0.15);
        pose.wrist.position.z = 0.22;
        pose.wrist.position.x = 0.12 * signOfSide(goal.side);
        if (holds) {
            pose = carryingPose(player, m_of.held, goal.side, m_of.seat);
        }
        // Empty hands need only clear what the thing stands on.
        const double lower = !holds && m_of.held.leftWrist
                                 ? std::min(m_of.held.box.min.y / player.size + 0.12 * player.rig->armLength, 0.0)
                                 : 0;
        pose.lowest = std::max(pose.lowest, height + lower + 0.08 * player.rig->armLength);
        // A hand that is raised to the shoulder cannot be close as well.
        const double shoulder = shoulderIn(*player.rig, goal.side, m_of.seat ? m_of.seat->pose() : TrunkPose(), {}).y;
        if (pose.lowest > shoulder - 0.4 * player.rig->armLength) {
            pose.wrist.position.z = std::max(pose.wrist.position.z + (holds && m_of.held.leftWrist ? 0.15 : 0), 0.42);
            pose.elbowOut = with(pose).elbowOut;
        }
        return pose;
    }

    void reachEmpty() {
        const double seconds = std::max(m_of.seconds, 0.8);
        for (const WristGoal& goal : m_of.goals) {
            Moves<HandPose>& hand = m_moves.hands[goal.side];
            if (const std::optional<HandPose> ready = drawnIn(goal, false)) {
                hand.add(-seconds - 0.45, -seconds + 0.25, *ready);
            }
            hand.add(-seconds, -0.14, beside(goal));
            hand.add(-0.42, -0.02, on(goal, 0.04));
            hand.add(-0.18, 0, on(goal, m_of.held.curl));
        }
    }

    void withdrawEmpty() {
        const double from = m_of.stay;
        const double seconds = std::max(m_of.seconds, 0.8);
        for (const WristGoal& goal : m_of.goals) {
            Moves<HandPose>& hand = m_moves.hands[goal.side];
            hand.add(from, from + 0.18, on(goal, 0.04));
            hand.add(from + 0.05, from + 0.4, beside(goal));
            const std::optional<HandPose> clear = drawnIn(goal, false);
            if (clear) {
                hand.add(from + 0.15, from + 0.75, *clear);
            }
            hand.add(from + (clear ? 0.5 : 0.2), from + (clear ? 0.5 : 0.2) + seconds, {});
        }
    }

    void reachHolding() {
        const WristGoal& goal = m_of.goals.front();
        Moves<HandPose>& hand = m_moves.hands[m_side];
        const double seconds = std::max(m_of.seconds, 0.8);
        if (const std::optional<HandPose> ready = drawnIn(goal, true)) {
            hand.add(-seconds - 0.55, -seconds + 0.15, *ready);
        }
        hand.add(-seconds - 0.1 - m_of.early, -0.15 - m_of.early, on(goal, m_of.held.curl, m_of.isOnSurface ? 0.1 : 0));
        hand.add(-0.42 - m_of.early, -m_of.early, on(goal, m_of.held.curl));
        if (m_of.held.leftWrist) {
            m_moves.hands[0].add(0, 0, on(m_of.goals.back(), m_of.held.curl));
        }
    }

    void withdrawHolding() {
        const WristGoal& goal = m_of.goals.front();
        Moves<HandPose>& hand = m_moves.hands[m_side];
        const double from = m_of.stay;
        const double seconds = std::max(m_of.seconds, 0.7);
        hand.add(from, from + 0.35, on(goal, m_of.held.curl, m_of.isOnSurface ? 0.09 : 0));
        const std::optional<HandPose> clear = drawnIn(goal, true);
        hand.add(from + 0.1, from + 0.1 + seconds, clear.value_or(HandPose()));
        if (clear) {
            hand.add(from + seconds, from + seconds + 0.8, {});
        }
        if (m_of.held.leftWrist) {
            m_moves.hands[0].add(0.001, 0.001, {});
        }
    }

private:
    HandPose with(HandPose pose) const {
        // Over a surface that is high for the actor, the elbow has to come up too.
        const ActingRig& rig = *m_of.player.rig;
        const double shoulder = shoulderIn(rig, m_side, m_of.seat ? m_of.seat->pose() : TrunkPose(), {}).y;
        const double wrist = m_of.player.frameAt(m_of.root).unapply(m_of.goals.front().wrist.position).y;
        const double high = m_of.isOnSurface ? saturate(1 + (wrist - shoulder) / (0.5 * rig.armLength)) : 0;
        pose.elbowOut = (m_of.held.hangs ? 0.4 : 0.25) + 1.4 * high;
        return pose;
    }

    Choreography& m_moves;
    const HandOff& m_of;
    std::size_t m_side;
    double m_arm;
};

} // namespace

double overlapOfLoad(const Ground& ground, const HandOff& handOff) {
    const ActingRig& rig = *handOff.player.rig;
    const Held& held = handOff.held;
    if (handOff.seat || held.hangs) {
        return 0;
    }
    const std::size_t side = handOff.goals.front().side;
    const Vec3 wrist = (rig.standing.position(rig.arms[side].upper) +
                        carryingPose(handOff.player, held, side, nullptr).wrist.position * rig.armLength) *
                       handOff.player.size;
    // On its way down, it is a little further out.
    const double reach = wrist.z + held.box.max.z + 0.25 * handOff.player.arm();
    const double bottom = handOff.root.position.y + wrist.y + held.box.min.y;
    const double takenFrom = handOff.goals.front().wrist.position.y - handOff.root.position.y;
    constexpr int steps = 20;
    for (int step = 0; step < steps; ++step) {
        const double ahead = reach * step / steps;
        if (ground.heightAt(handOff.root.frame().apply({wrist.x + held.box.center().x, 0, ahead}), takenFrom) >
            bottom) {
            return reach - ahead;
        }
    }
    return 0;
}

std::optional<HandPose> loweredWeapon(const ActingRig& rig, std::size_t side) {
    const std::optional<Vec3>& blade = rig.weapons[side];
    if (!blade) {
        return std::nullopt;
    }
    const Transform wrist = rig.frameOf(rig.standing, rig.arms[side].end);
    // Its tip stays off the ground even as the knees bend.
    const double drop = std::clamp((wrist.position.y - 0.2 * rig.height) / glm::length(*blade), 0.0, 0.8);
    const Vec3 aim = yawRotation(0.9 * signOfSide(side)) * Vec3(0, -drop, std::sqrt(1 - drop * drop));
    const Vec3 hanging = (wrist.position - rig.standing.position(rig.arms[side].upper)) / rig.armLength;
    return HandPose{.anchor = HandPose::Anchor::Shoulder,
                    .wrist = {hanging, rotationBetween(*blade, aim) * wrist.rotation},
                    .curl = 1};
}

void addGrasp(Choreography& moves, const HandOff& handOff, Hands& hands) {
    HandMoves hand(moves, handOff);
    hand.reachEmpty();
    hand.withdrawHolding();
    startCarrying(moves, handOff, hands);
}

void startCarrying(Choreography& moves, const HandOff& handOff, Hands& hands) {
    Hands taken;
    for (const WristGoal& goal : handOff.goals) {
        taken[goal.side] = hands[goal.side] = handOff.held;
    }
    addCarryingAt(moves, 0, 0, handOff.player, taken, handOff.seat);
}

std::optional<Regrip> addRegrip(Choreography& moves, const HandOff& handOff, const Item& item, double start,
                                Hands& hands) {
    const Held& held = handOff.held;
    const Vec3 size = held.box.size();
    const Player& player = handOff.player;
    if (!held.leftWrist || size.z < 1.5 * size.x) {
        return std::nullopt;
    }
    // It is grasped afresh where it would be most easily held.
    Item turned = item;
    turned.frame.rotation = yawRotation(pi / 2) * item.frame.rotation;
    turned.frame.position = handOff.root.frame().apply({0, 0.55 * player.height(), 0.6 * player.arm()}) -
                            turned.frame.rotation * item.bulk.center();
    const Held across = graspWithBothHands(turned, player, handOff.root, false).held;
    if (across.box.size().z > size.z || glm::length(required(across.leftWrist).position) > 1.4 * player.arm()) {
        return std::nullopt;
    }
    hands = {across, across};
    addCarryingAt(moves, start, start + regripSeconds, player, hands, handOff.seat);
    return Regrip{{start, start + regripSeconds}, held.inHand, item.bulk.center()};
}

void addRelease(Choreography& moves, const HandOff& handOff, Hands& hands) {
    HandMoves hand(moves, handOff);
    hand.reachHolding();
    hand.withdrawEmpty();
    stopCarrying(moves, handOff, hands);
}

void stopCarrying(Choreography& moves, const HandOff& handOff, Hands& hands) {
    for (const WristGoal& goal : handOff.goals) {
        hands[goal.side].reset();
        moves.carrying[goal.side].add(0, 0, {});
    }
}

void addCarryingAt(Choreography& moves, double start, double end, const Player& player, const Hands& hands,
                   const Seated* seat) {
    for (std::size_t side = 0; side < hands.size(); ++side) {
        if (const std::optional<Held>& held = hands[side]) {
            const bool follows = held->leftWrist && side == 0;
            moves.carrying[side].add(start, end,
                                     follows ? followingHand(player, *held) : carryingPose(player, *held, side, seat));
        }
    }
}

} // namespace hitmark
