// Stages `greet`.

#include "stage/features/action/meeting.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// Returns by how much it falls short.
double addHandshake(Choreography& moves, const Presence& person, const Stance& root, const Seated* seat,
                    std::size_t side, const Vec3& clasp, const Vec3& toOther) {
    const Player& player = person.player;
    const double palm = player.size * player.rig->palmLength;
    const Vec3 inward = sideways(toOther) * -signOfSide(side);
    const Vec3 ahead = glm::normalize(toOther + inward * 0.25);
    const Vec3 fingers = glm::normalize(ahead - unitY * 0.3);
    const Vec3 face = glm::normalize(across(inward, ahead));
    const Transform wrist{clasp - fingers * (0.62 * palm) - face * (player.size * player.rig->palmDepth),
                          handFrame(side, fingers, face)};
    const std::array goals{WristGoal{side, wrist}};
    const Reaching reaching = reachFrom(player, root, seat, goals, {.lean = 0.07, .twist = -0.12 * signOfSide(side)});
    addBend(moves, reaching, 1.05, person.hands, goals);
    const auto moved = [&](const Vec3& by, double curl) { return handAt({wrist.position + by, wrist.rotation}, curl); };
    Moves<HandPose>& hand = moves.hands[side];
    hand.add(-0.85, -0.12, moved(ahead * -0.07, 0.03));
    hand.add(-0.36, 0, moved(Vec3(0), 0.05));
    hand.add(-0.08, 0.14, moved(Vec3(0), 0.48));
    double time = 0.1;
    for (const double pump : {0.03, -0.03, 0.022, -0.015, 0.0}) {
        hand.add(time, time + 0.19, moved(unitY * pump, 0.48));
        time += 0.18;
    }
    hand.add(time, time + 0.25, moved(ahead * -0.06, 0.05));
    hand.add(time + 0.08, time + 0.85, {});
    return reaching.shortfall;
}

Staging stageHandshake(const ActionSite& site, const Encounter& encounter, const std::string& name) {
    const Presence& other = encounter.other();
    const std::size_t wanted =
        site.writtenHand().value_or(other.player.rig->emptyHand(site.player().rig->emptyHand(1)));
    const auto isFree = [&](std::size_t side) { return !site.self.hands[side] && !other.hands[side]; };
    const std::size_t side = isFree(wanted) || site.writtenHand() ? wanted : 1 - wanted;
    if (!isFree(side)) {
        return site.missed(fmt::format("it and {} have not the same hand free", name));
    }
    const double gap = 0.84 * (site.player().arm() + other.player.arm());
    const std::array gaps{gap, gap - 0.12, gap + 0.14};
    return encounter.stage(gaps, name, [&](Meeting& meeting) {
        Staging& staging = meeting.staging;
        if (!staging.seat && (meeting.gap() < 0.65 * gap || meeting.gap() > gap + 0.35)) {
            return infinity;
        }
        const Vec3 clasp = encounter.midwayOf(meeting);
        const Vec3 toOther = unitOr(horizontal(meeting.other.position - meeting.own.position), unitZ);
        const double shortfall =
            addHandshake(staging.moves, site.self, meeting.own, staging.seat.get(), side, clasp, toOther) +
            addHandshake(staging.partner->moves, other, meeting.other, other.seat.get(), side, clasp, -toOther);
        encounter.addEyeContact(meeting, -2.4, 1.6);
        staging.lead = std::max(0.55, -staging.moves.firstStart() - 0.4);
        staging.follow = staging.partner->follow = 1.6;
        staging.claspingHand = side;
        return shortfall > 0 || encounter.isClear(meeting) ? shortfall : infinity;
    });
}

struct Hugger {
    const Presence& person;
    Stance root;
    TrunkPose trunk;

    /// Of its chest, in the scene.
    Vec3 chest() const {
        const Player& player = person.player;
        const Vec3 shoulders = (shoulderIn(*player.rig, 0, {}, trunk) + shoulderIn(*player.rig, 1, {}, trunk)) / 2.0;
        return player.frameAt(root).apply(shoulders - unitY * (0.2 * player.rig->armLength));
    }
};

/// Heads pass on the left, and the taller bends down to the other.
TrunkPose huggingTrunk(const Player& player, const Player& other) {
    const double crouch = std::clamp(0.8 * (player.height() - other.height() - 0.2) / player.leg(), 0.0, 0.55);
    const Vec3 shift(0.03, -crouch, 0.04 - 0.32 * crouch);
    return {.shift = shift * player.rig->legLength(),
            .lean = 0.2 + 0.85 * crouch,
            .tilt = -0.22,
            .twist = 0.15,
            .nod = 0.12};
}

void addHug(Choreography& moves, const Hugger& self, const Hugger& other) {
    constexpr double embrace = 1.3;
    const Player& player = self.person.player;
    const Player& hugged = other.person.player;
    const double seconds = 0.9 + 1.2 * std::abs(self.trunk.shift.y) / player.rig->legLength();
    TrunkPose swayed = self.trunk;
    swayed.tilt -= 0.05;
    swayed.twist += 0.06;
    moves.trunk.add(-seconds, 0, self.trunk);
    moves.trunk.add(0.1, embrace - 0.2, swayed);
    moves.trunk.add(embrace, embrace + seconds, {});
    const Vec3 ahead = self.root.forward();
    const double depth = hugged.size * hugged.rig->backDepth;
    const double halfWidth = hugged.size * std::abs(hugged.rig->standing.position(hugged.rig->arms[0].upper).x);
    for (std::size_t side = 0; side < 2; ++side) {
        if (self.person.hands[side]) {
            continue;
        }
        const double sign = signOfSide(side);
        const Vec3 outward = self.root.left() * sign;
        // The right arm goes over the other's shoulder, and the left under their arm.
        const double height = (side == 1 ? 0.1 : -0.36) * hugged.arm();
        Vec3 back = other.chest() + unitY * height +
                    ahead * (depth + player.size * player.rig->palmDepth + (side == 0 ? 0.04 : 0)) +
                    outward * (0.75 * halfWidth);
        back.y = std::min(back.y, self.chest().y + 0.35 * player.arm());
        HandPose open =
            handInFront(side, handFrame(side, Vec3(0.35 * sign, side == 1 ? 0.5 : 0.1, 1), unitX * -sign), 0.05);
        open.wrist.position = {0.42 * sign, side == 1 ? -0.08 : -0.42, 0.66};
        open.elbowOut = 0.5;
        HandPose round =
            handAt({back, handFrame(side, ahead * 0.45 - outward + unitY * (side == 1 ? -0.2 : 0.3), -ahead)}, 0.12);
        round.elbowOut = side == 1 ? 1.2 : 0.8;
        moves.hands[side].add(-1.35, -0.45, open);
        moves.hands[side].add(-0.55, 0.05, round);
        moves.hands[side].add(embrace - 0.1, embrace + 0.5, open);
        moves.hands[side].add(embrace + 0.25, embrace + 1.05, {});
    }
}

Staging stageHug(const ActionSite& site, const Encounter& encounter, const std::string& name) {
    const Presence& other = encounter.other();
    if (other.seat) {
        return site.missed(fmt::format("{} is not standing", name),
                           Fix{"Shake hands instead", {{site.element.uid, "move", std::nullopt}}});
    }
    const TrunkPose own = huggingTrunk(site.player(), other.player);
    const TrunkPose theirs = huggingTrunk(other.player, site.player());
    const auto frontOf = [](const Presence& person, const TrunkPose& trunk) {
        return Hugger{person, {}, trunk}.chest().z + 1.05 * person.player.size * person.player.rig->chestDepth;
    };
    const std::array gaps{frontOf(site.self, own) + frontOf(other, theirs)};
    return encounter.stage(gaps, name, [&](Meeting& meeting) {
        Staging& staging = meeting.staging;
        const double askew = std::abs(wrapAngle(meeting.other.heading + pi - meeting.own.heading));
        if (staging.seat || std::abs(meeting.gap() - gaps[0]) > 0.03 || askew > 0.5) {
            return infinity;
        }
        const Hugger self{site.self, meeting.own, own};
        const Hugger partner{other, meeting.other, theirs};
        addHug(staging.moves, self, partner);
        addHug(staging.partner->moves, partner, self);
        encounter.addEyeContact(meeting, -2.8, -1.1);
        staging.lead = 0.45 + 1.5 * std::abs(own.shift.y) / site.player().rig->legLength();
        staging.follow = staging.partner->follow = 2.3;
        return encounter.isClear(meeting) ? 0 : infinity;
    });
}

} // namespace

Staging stageGreet(const ActionSite& site, const MarkIndex& partner) {
    const Encounter encounter(site, partner);
    const std::string name = site.nameOf(partner.element);
    return site.element.value(prop::greeting) == "hug" ? stageHug(site, encounter, name)
                                                       : stageHandshake(site, encounter, name);
}

} // namespace hitmark
