#include "stage/features/action/jump.h"

#include "rig/acting/act.h"

namespace hitmark {

namespace {

constexpr double openCurl = 0.04;

} // namespace

std::optional<Jump> Jump::toReach(const Player& player, const Stance& root, std::span<const WristGoal> goals) {
    constexpr double mostLean = 0.45;
    for (const double share : {0.4, 0.6, 0.8, 1.0}) {
        const double leap = share * highestFor(player);
        const Reaching reaching = reachFrom(player, {root.position + unitY * leap, root.heading}, nullptr, goals);
        if (reaching.shortfall == 0 && reaching.trunk.lean < mostLean) {
            TrunkPose top = reaching.trunk;
            top.shift.y += leap / player.size;
            const Jump jump(player, root, top);
            return jump.height() > 0 ? std::optional(jump) : std::nullopt;
        }
    }
    return std::nullopt;
}

double Jump::height() const {
    return m_top.shift.y - tiptoeShiftOf(*m_player.rig).y;
}

double Jump::riseSeconds() const {
    return std::sqrt(2 * height() * m_player.size / gravity);
}

TrunkPose Jump::crouched() const {
    const double depth = 0.1 * m_player.rig->legLength() + 0.4 * height();
    return {.shift = Vec3(0, -1, -0.6) * depth, .lean = 0.25};
}

/// So that the push ends at the speed at which the flight starts.
double Jump::pushSeconds() const {
    const double push = (tiptoeShiftOf(*m_player.rig).y - crouched().shift.y) * m_player.size;
    return 2 * push / (gravity * riseSeconds());
}

void Jump::addBody(Choreography& moves) const {
    const double flight = riseSeconds();
    const double low = crouchSeconds();
    // The face is held back from the edge on the way up and down, and goes over it only at the top.
    const auto heldBack = [&](double rise) {
        return TrunkPose{.shift = {0, rise, -0.06 * m_player.rig->legLength()}, .lean = -0.16, .tilt = m_top.tilt};
    };
    const TrunkPose stretched = heldBack(tiptoeShiftOf(*m_player.rig).y);
    moves.trunk.add(-low - 0.45, -low, crouched());
    moves.trunk.add(-low, -flight, stretched, Easing::Speeding);
    moves.trunk.add(-flight, 0, heldBack(m_top.shift.y), Easing::Slowing);
    moves.trunk.add(-0.6 * flight, 0, m_top);
    moves.trunk.add(0, 0.6 * flight, heldBack(m_top.shift.y));
    moves.trunk.add(0, flight, stretched, Easing::Speeding);
    moves.trunk.add(flight, low, crouched(), Easing::Slowing);
    moves.trunk.add(low, low + 0.55, {});

    const FootPlace onToes{.anchor = FootPlace::Anchor::Below, .heel = tiptoeHeel};
    for (std::size_t side = 0; side < 2; ++side) {
        // One knee bends more than the other, or the legs would hang like a puppet's.
        FootPlace inAir = onToes;
        inAir.ankle.position = unitY * height() + Vec3(0, 0.6, -1) * (side == 0 ? 0.6 : 0.15) * height();
        Moves<FootPlace>& foot = moves.feet[side];
        foot.add(-low, -flight, onToes, Easing::Speeding);
        foot.add(-flight, 0, inAir, Easing::Slowing);
        foot.add(0, flight, onToes, Easing::Speeding);
        foot.add(flight, low, {}, Easing::Slowing);
    }
}

/// Up, and short of the thing, so that the hand and what it holds pass the edge of what that stands on.
HandPose Jump::aloft(const WristGoal& goal, const Held& held, double curl) const {
    const ActingRig& rig = *m_player.rig;
    Transform wrist = m_root.frame().rigidInverse() * goal.wrist;
    // Two hands stay as far apart as the thing is wide.
    const double aside = (wrist.position.x / m_player.size - shoulderIn(rig, goal.side, {}, m_top).x) / rig.armLength;
    wrist.position = held.leftWrist ? Vec3(aside, 0.88, 0.32) : Vec3(0.4 * signOfSide(goal.side), 0.8, 0.25);
    return {.anchor = HandPose::Anchor::Shoulder, .wrist = wrist, .curl = curl, .elbowOut = 0.6};
}

void Jump::addHands(Choreography& moves, const Grasp& grasp, bool isTake) const {
    const Held& held = grasp.held;
    const double flight = riseSeconds();
    const double low = crouchSeconds();
    for (const WristGoal& goal : grasp.goals) {
        // While both hands hold it, the left one follows the right.
        const bool leads = goal.side == grasp.goals.front().side;
        Moves<HandPose>& hand = moves.hands[goal.side];
        if (leads || isTake) {
            hand.add(-low - 0.3, -flight, aloft(goal, held, isTake ? openCurl : held.curl));
        }
        hand.add(leads || isTake ? -0.8 * flight : 0, 0, handAt(goal.wrist, held.curl));
        if (leads || !isTake) {
            HandPose clear = aloft(goal, held, isTake ? held.curl : openCurl);
            // What is taken by its end is swung clear of what it stood on, until the actor has stepped back.
            const bool sticksOut = isTake && held.box.max.z > 0.7 * m_player.arm();
            if (sticksOut) {
                clear.wrist.rotation =
                    yawRotation(1.35 * signOfSide(1 - goal.side)) * glm::angleAxis(-0.45, unitX) * clear.wrist.rotation;
            }
            hand.add(0.001, 0.8 * flight, clear);
            hand.add(sticksOut ? low + 0.25 : flight, low + (sticksOut ? 1.1 : 0.7), {});
        } else {
            hand.add(0.001, 0.001, {});
        }
    }
}

} // namespace hitmark
