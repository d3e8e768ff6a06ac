// Stages `give`.

#include "stage/features/action/carrying.h"
#include "stage/features/action/meeting.h"
#include "stage/features/action/schema.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// A hand right round a mug would hide it, so it is taken by its foot, unless that must later be stood on something.
std::vector<Grip> gripsForTaker(Graph& graph, const Item& item, Uid taker) {
    constexpr double handWidth = 0.1;
    std::vector<Grip> grips = item.grips;
    const bool mayPut = std::ranges::count(writtenMarksOf(graph, taker), Kind(kinds::put), &Element::kind) > 0;
    if (!mayPut && item.box.size().y < 1.2 * handWidth && childrenOf(graph, item.thing, kinds::grip).empty()) {
        for (Grip& grip : grips) {
            grip.position.y *= grip.style == Grip::Style::Round ? 0.25 : 1;
        }
    }
    return grips;
}

} // namespace

Staging stageGive(const ActionSite& site, Uid thing, const MarkIndex& partner) {
    constexpr double bothHold = 0.22;
    const Encounter encounter(site, partner);
    const std::optional<std::size_t> side = site.self.handWith(thing);
    if (!side) {
        return notInHand(site, thing);
    }
    const Player& giver = site.player();
    const Presence& taker = encounter.other();
    const Held& held = *site.self.hands[*side];
    const Item unplaced = Item::of(site.graph, thing, Transform{Vec3(0), held.tilt} * held.inHand);
    const std::optional<std::size_t> takingSide = taker.freeHand(taker.player.rig->emptyHand(1));
    const bool takesInBoth = unplaced.needsBothHands(taker.player, !held.leftWrist || taker.hasHandFull());
    if (!takingSide || (takesInBoth && (taker.hands[0] || taker.hands[1]))) {
        return site.missed(fmt::format("{} has no hand free for {}", site.nameOf(partner.element), site.nameOf(thing)));
    }
    // Neither shoulder can lead with both hands out.
    const double gap =
        held.leftWrist ? 0.7 * (giver.arm() + taker.player.arm()) + 0.8 * held.box.size().z : encounter.handingGap();
    const std::vector<Grip> takersGrips = gripsForTaker(site.graph, unplaced, partner.element);
    const std::array gaps{gap, gap - 0.14, gap + 0.14};
    // `toTaker` is in metres, from where their hands would meet most easily.
    const auto attempt = [&](Meeting& meeting, double toTaker) {
        Staging& staging = meeting.staging;
        Partnering& other = required(staging.partner);
        if (!staging.seat && (meeting.gap() < 0.6 * gap || meeting.gap() > gap + 0.45)) {
            return infinity;
        }
        const bool isSquare = held.leftWrist || held.hangs;
        // What is small is held out higher than a handshake, or the taller would bow to it.
        const Vec3 midway =
            (held.hangs ? encounter.midwayOf(meeting) : encounter.midwayOf(meeting, isSquare ? 0.45 : 0.36)) +
            unitOr(horizontal(meeting.other.position - meeting.own.position), Vec3(0)) * toTaker;
        const Quat turned = yawRotation(isSquare ? yawOf(midway - meeting.own.position)
                                                 : handHeadingFor(giver, meeting.own, *side, midway));
        const Transform wrist{midway - turned * unplaced.focus(), turned * held.tilt};
        Item item = unplaced;
        item.grips = takersGrips;
        item.frame = wrist * held.inHand;
        const std::vector<WristGoal> offered = wristsHolding(held, *side, wrist);
        const Grasp grasp = takesInBoth ? graspWithBothHands(item, taker.player, meeting.other, true)
                                        : graspOf(item, taker.player, meeting.other, *takingSide, true);
        const Reaching offering = reachFrom(giver, meeting.own, staging.seat.get(), offered);
        const Reaching taking = reachWithStep(site.room, taker.player, meeting.other, taker.seat.get(), grasp.goals);
        if (const double shortfall = offering.shortfall + taking.shortfall; shortfall > 0) {
            return shortfall;
        }
        addBend(staging.moves, offering, bothHold, site.self.hands, offered);
        addBend(other.moves, taking, bothHold, taker.hands, grasp.goals);
        // It is held out a moment before it is taken.
        addRelease(
            staging.moves,
            {giver, meeting.own, staging.seat.get(), held, offered, offering.seconds, bothHold - 0.08, false, 0.25},
            staging.hands);
        const HandOff taken{taker.player, meeting.other,  taker.seat.get(), grasp.held,
                            grasp.goals,  taking.seconds, bothHold,         false};
        addGrasp(other.moves, taken, other.hands);
        encounter.addEyeContact(meeting, -2.4, 1.1);
        for (Choreography* moves : {&staging.moves, &other.moves}) {
            moves->gaze.addAside(-0.8, 0.15, 0.35, {item.focus(), 0.9});
        }
        staging.lead = 0.75 + 1.1 * (offering.seconds - 0.65);
        staging.follow = 0.2 + offering.seconds;
        other.follow = 0.3 + taking.seconds;
        const std::optional<Regrip> regrip = addRegrip(other.moves, taken, item, other.follow, other.hands);
        other.follow += regrip ? regripSeconds / 2 : 0;
        staging.transfer = Transfer{thing, item.frame, partner.element, grasp.goals.front().side, regrip};
        return encounter.isClear(meeting) ? 0 : infinity;
    };
    const auto stageWith = [&](double toTaker) {
        return encounter.stage(gaps, site.nameOf(partner.element),
                               [&](Meeting& meeting) { return attempt(meeting, toTaker); });
    };
    Staging usual = stageWith(0);
    if (usual.miss && taker.seat) {
        // A sitter cannot step for it, and a small one reaches only a little way to the side.
        Staging nearer = stageWith(0.15);
        return nearer.miss ? usual : nearer;
    }
    return usual;
}

} // namespace hitmark
