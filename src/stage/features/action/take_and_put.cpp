// Stages `take` and `put`.

#include "base/numbers.h"
#include "rig/acting/act.h"
#include "stage/compiler/figure.h"
#include "stage/features/action/carrying.h"
#include "stage/features/action/clutter.h"
#include "stage/features/action/jump.h"
#include "stage/features/action/meeting.h"
#include "stage/features/action/tops.h"
#include "stage/features/keys/keys.h"
#include "stage/features/path/estimate.h"
#include "stage/features/path/spots.h"
#include "stage/features/place/place.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

using Effort = ActionSite::Effort;

constexpr double closingSeconds = 0.1;

/// In about the order in which they are done.
std::vector<MarkIndex> handlingsOf(Graph& graph, Uid item, Kind kind) {
    std::vector<MarkIndex> found;
    for (const WrittenAction& action : actionsNaming(graph, item)) {
        if (action.item == item && action.kind == kind) {
            found.push_back(action.mark);
        }
    }
    std::ranges::stable_sort(found, {}, [&](const MarkIndex& mark) { return roughArrivalAt(graph, mark); });
    return found;
}

/// Each take after the first finds the item where a put has left it, so they pair off in order.
Transform frameOfItem(const ActionSite& site, Uid item) {
    const std::vector<MarkIndex> takes = handlingsOf(site.graph, item, kinds::take);
    const auto earlier = static_cast<std::size_t>(std::ranges::find(takes, site.mark) - takes.begin());
    const std::vector<MarkIndex> puts =
        earlier > 0 ? handlingsOf(site.graph, item, kinds::put) : std::vector<MarkIndex>();
    for (std::size_t i = std::min(earlier, puts.size()); i-- > 0;) {
        const bool comesLater = puts[i].element == site.mark.element && puts[i].mark > site.mark.mark;
        const std::optional<Transfer> put = comesLater ? std::nullopt : stagingOf(site.graph, puts[i]).transfer;
        if (put && (put->to == 0 || isStill(site.graph, put->to))) {
            return put->frame;
        }
        if (put) {
            const Transform then =
                roughFrameOf(site.graph, put->to, puts[i].element, roughArrivalAt(site.graph, puts[i]));
            return site.frameOfThing(put->to) * then.rigidInverse() * put->frame;
        }
    }
    return site.frameOfThing(item);
}

double asideFor(const Player& player, std::size_t side, bool usesBoth) {
    return usesBoth ? 0 : 0.25 * player.arm() * signOfSide(side);
}

/// `extent` is how far the thing reaches toward the actor.
std::vector<SpotCandidate> spotsFor(const ActionSite& site, const Transform& target, double aside, double extent) {
    std::vector<double> distances;
    for (const double share : {0.95, 0.75, 1.15, 1.35, 1.55, 1.75, 0.55}) {
        distances.push_back(share * site.player().arm() + extent);
        // At full stretch, only just the right distance will do.
        if (site.effort != Effort::Usual) {
            distances.push_back(distances.back() + 0.1 * site.player().arm());
        }
    }
    std::vector<SpotCandidate> spots = site.spotsRound(target, distances, aside, headingOf(target));
    if (const std::optional<SpotCandidate> here = site.spotInPlace(target.position, aside)) {
        spots.push_back(*here);
    }
    return spots;
}

/// From something high, far enough to bring the load down in front of it.
void stepBackWithLoad(Staging& staging, const Room& room, const HandOff& handOff) {
    constexpr double seconds = 0.9;
    const double overlap = overlapOfLoad(room.ground(), handOff);
    const double step = std::clamp(overlap + 0.08, 0.18, 0.55);
    const Stance back{staging.stance.position - staging.stance.forward() * step, staging.stance.heading};
    if (overlap == 0 || !room.fits(handOff.player, back)) {
        return;
    }
    staging.end = back;
    staging.faces = staging.stance.frame().apply(unitZ * 100.0);
    staging.speed = 1.5 * step / seconds;
    staging.travel = seconds;
    staging.follow = std::max(staging.follow - seconds, 0.2);
}

Attempt attemptJumping(const ActionSite& site, const Room& room, const SpotCandidate& spot, const Grasp& grasp,
                       const Item& item, bool isTake) {
    Attempt attempt{.staging = site.stagingAt(spot)};
    Staging& staging = attempt.staging;
    const Player& player = site.player();
    const std::optional<Jump> jump = staging.seat ? std::nullopt : Jump::toReach(player, spot.stance, grasp.goals);
    if (!jump) {
        return attempt;
    }
    const HandOff handOff{player, spot.stance, nullptr, grasp.held, grasp.goals};
    jump->addBody(staging.moves);
    jump->addHands(staging.moves, grasp, isTake);
    (isTake ? startCarrying : stopCarrying)(staging.moves, handOff, staging.hands);
    const double low = jump->crouchSeconds();
    addGlance(staging.moves, item.focus(), -low - 1.4, 0.1);
    staging.lead = low + 0.6;
    staging.follow = low + 0.7;
    if (isTake) {
        stepBackWithLoad(staging, room, handOff);
    }
    staging.transfer = Transfer{item.thing, item.frame};
    const auto isClearAt = [&](double time) {
        return room.intrusionsAt(player, staging.moves, staging.stance, time, false) == 0;
    };
    const double rise = jump->riseSeconds();
    const std::array times{0.0, -low, -rise, -0.6 * rise, -0.3 * rise};
    attempt.shortfall = std::ranges::all_of(times, isClearAt) ? 0 : infinity;
    return attempt;
}

/// Where it falls a little short, it tries harder. A miss is that of the usual effort.
Staging withLeastEffort(const ActionSite& site, const std::function<Staging(const ActionSite&)>& stage) {
    Staging usual = stage(site);
    const double shortfall = usual.miss ? usual.miss->shortfall : 0;
    if (shortfall == 0 || shortfall > Jump::highestFor(site.player())) {
        return usual;
    }
    ActionSite harder = site;
    for (const Effort effort : {Effort::Tiptoe, Effort::Jump}) {
        harder.effort = effort;
        if (Staging staging = stage(harder); !staging.miss) {
            return staging;
        }
    }
    return usual;
}

Attempt attemptHandling(const ActionSite& site, const Room& room, const SpotCandidate& spot, const Grasp& grasp,
                        const Item& item, bool isTake) {
    Attempt attempt{.staging = site.stagingAt(spot)};
    Staging& staging = attempt.staging;
    const Player& player = site.player();
    if (!spot.stays && !room.fits(player, spot.stance)) {
        return attempt;
    }
    if (site.effort == Effort::Jump) {
        return attemptJumping(site, room, spot, grasp, item, isTake);
    }
    const Reaching reaching = site.effort == Effort::Tiptoe && !staging.seat
                                  ? reachOnTiptoe(player, spot.stance, grasp.goals)
                                  : reachFrom(player, spot.stance, staging.seat.get(), grasp.goals);
    const double distance = glm::length(horizontal(grasp.goals.front().wrist.position - spot.stance.position));
    // Nobody strains for what one more step would bring to hand.
    const bool strains =
        spot.stays && !staging.seat && (distance > 1.35 * player.arm() || distance < 0.3 * player.arm());
    if (reaching.shortfall > 0 || strains) {
        attempt.shortfall = strains ? infinity : reaching.shortfall;
        return attempt;
    }
    addBend(staging.moves, reaching, closingSeconds + 0.05, site.self.hands, grasp.goals);
    const HandOff handOff{player,      spot.stance,      staging.seat.get(), grasp.held,
                          grasp.goals, reaching.seconds, closingSeconds};
    (isTake ? addGrasp : addRelease)(staging.moves, handOff, staging.hands);
    addGlance(staging.moves, item.focus(), -reaching.seconds - 1, 0.3);
    const double bend = reaching.seconds - 0.65;
    staging.lead = 0.3 + 1.15 * bend;
    // Arms that are over something high come back before the body turns away.
    const bool isHigh = item.focus().y - spot.stance.position.y > 0.65 * player.height();
    staging.follow = 0.65 + bend + (isHigh ? 0.45 : 0);
    if (isTake) {
        stepBackWithLoad(staging, room, handOff);
    }
    staging.transfer = Transfer{item.thing, item.frame};
    attempt.shortfall = isClearAtBeat(room, player, staging.moves, staging.stance, staging.seat.get()) ? 0 : infinity;
    return attempt;
}

/// The item as it would rest on `place`, put there from `root`.
std::pair<Grasp, Item> restingOn(const ActionSite& site, const Held& held, std::size_t side, const Stance& root,
                                 const Vec3& place, bool isOrigin) {
    const double heading =
        held.leftWrist || held.hangs ? root.heading : handHeadingFor(site.player(), root, side, place);
    Transform wrist{Vec3(0), yawRotation(heading) * held.tilt};
    Item item = Item::of(site.graph, held.item, wrist * held.inHand);
    const Vec3 foot = item.levelBox().first.position;
    wrist.position = place - (isOrigin ? horizontal(item.frame.position) + unitY * foot.y : foot);
    item.frame = wrist * held.inHand;
    return {{held, wristsHolding(held, side, wrist)}, item};
}

/// The handiest first. With `asItIsHeld`, they have room for it only that way round, and so come nearer to an edge.
std::vector<Vec3> freePlacesOn(const ActionSite& site, const Tops& tops, const Held& held, Uid support,
                               bool asItIsHeld) {
    constexpr std::size_t mostPlaces = 12;
    const Vec3 size = held.box.size();
    const double radius = std::max(size.x, size.z) / 2;
    const std::vector<Clutter> clutter = clutterAround(site, support);
    const Stance from = site.self.place ? site.self.root() : Stance{tops.frame().apply(unitZ * 2.0), pi};
    const Vec3 handy = from.frame().apply({0, 0.55 * site.player().height(), 0.8 * site.player().arm()});
    const double margin = radius + 0.04;
    const auto placesWithin = [&](double reach) {
        return tops.placesFor({2 * reach, size.y, 2 * reach}, headingOf(tops.frame()));
    };
    std::vector<Vec3> places =
        asItIsHeld ? tops.placesFor(size + Vec3(0.04, 0, 0.04), from.heading) : placesWithin(margin);
    if (places.empty()) {
        places = placesWithin(0.4 * radius);
    }
    std::erase_if(places, [&](const Vec3& place) {
        const Bounds taken{place + Vec3(-margin, 0.005, -margin), place + Vec3(margin, held.box.size().y, margin)};
        return std::ranges::any_of(clutter, [&](const Clutter& other) { return other.bounds.meets(taken); });
    });
    const std::optional<double> angle = site.element.get(prop::standingAngle);
    const Vec3 near =
        angle ? tops.frame().apply(yawRotation(glm::radians(*angle)) * unitZ * 3.0 + unitY * handy.y) : handy;
    std::ranges::stable_sort(places, {},
                             [&](const Vec3& place) { return glm::length((place - near) * Vec3(1, 3, 1)); });
    // If the nearest will not do, its neighbours are unlikely to.
    std::vector<Vec3> spread;
    for (const Vec3& place : places) {
        const auto isNear = [&](const Vec3& other) { return glm::distance(place, other) < 0.25; };
        if (spread.size() < mostPlaces && std::ranges::none_of(spread, isNear)) {
            spread.push_back(place);
        }
    }
    return spread;
}

/// Ahead if there is room, and otherwise to one side; not under a table.
std::vector<Vec3> freePlacesOnFloor(const ActionSite& site, Uid item) {
    const Transform from = site.self.root().frame();
    const Room room = site.room.without(item);
    std::vector<Vec3> places;
    for (const double reach : {0.85, 2.0}) {
        for (const double turn : {0.0, -1.0, 1.0, -2.0, 2.0, pi}) {
            const Vec3 place = room.floorUnder(from.apply(yawRotation(turn) * unitZ * (reach * site.player().arm())));
            if (room.fits(site.player(), {place, 0}, 0.1)) {
                places.push_back(place);
            }
        }
    }
    return places;
}

/// By a handle that is above the shoulder, a bag would hang in the way of the arm.
bool hangsTooHigh(const ActionSite& site, const Item& item) {
    const Stance root = site.self.place.value_or(Stance{unitY * site.room.ground().level()});
    return !item.grips.empty() && item.grips.front().style == Grip::Style::Bar &&
           item.loftinessFor(site.player(), root) > 0;
}

/// Whether a sitter would have to lie on the table for it, as a child does.
bool sprawlsFor(const ActionSite& site, const Stance& root, const Grasp& grasp) {
    constexpr double chestDepth = 0.2;
    const Player& player = site.player();
    const Seated& seat = *site.self.seat;
    const TrunkPose trunk = reachFrom(player, root, &seat, grasp.goals).trunk;
    const double shoulder = shoulderIn(*player.rig, grasp.goals.front().side, seat.pose(), trunk).y;
    return trunk.lean > 0.3 && shoulder < seat.tableTop + chestDepth * player.rig->armLength;
}

/// A sitter who would sprawl gets down for it, if they are about to go anyway and a spot is at hand.
Staging takeFromBest(const ActionSite& site, const Item& item, std::vector<SpotCandidate> spots,
                     const std::function<Grasp(const SpotCandidate&)>& graspFrom) {
    constexpr double fewSteps = 2;
    const Room room = site.room.without(item.thing);
    const auto bestOf = [&](std::vector<SpotCandidate> some) {
        return site.firstThatWorks(std::move(some), site.nameOf(item.thing), [&](const SpotCandidate& spot) {
            return attemptHandling(site, room, spot, graspFrom(spot), item, true);
        });
    };
    const auto sprawls = [&](const SpotCandidate& spot) {
        return spot.stays && site.self.seat && sprawlsFor(site, spot.stance, graspFrom(spot));
    };
    if (std::vector<SpotCandidate> easy = spots;
        walksOnAfter(site.graph, site.mark) && std::erase_if(easy, sprawls) > 0) {
        Staging staging = bestOf(std::move(easy));
        if (!staging.miss && site.metresToWalk(required(site.origin), staging.stance.position) < fewSteps) {
            return staging;
        }
    }
    return bestOf(std::move(spots));
}

Staging takeWithHands(const ActionSite& site, const Item& item, bool usesBoth) {
    const Uid thing = item.thing;
    const Player& player = site.player();
    const Hands& hands = site.self.hands;
    const std::optional<std::size_t> written = site.writtenHand();
    std::vector<std::size_t> sides;
    for (const std::size_t side : {1U, 0U}) {
        if (usesBoth ? side == 1 && !hands[0] && !hands[1] : !hands[side] && written.value_or(side) == side) {
            sides.push_back(side);
        }
    }
    if (sides.empty()) {
        const bool hasOther = !usesBoth && site.self.freeHand(0);
        return site.missed(usesBoth ? fmt::format("{} needs both hands, and one is full", site.nameOf(thing))
                                    : std::string(hasOther ? "that hand is full" : "both hands are full"),
                           hasOther
                               ? std::optional(Fix{"Use the free hand", {{site.element.uid, "hand", std::nullopt}}})
                               : std::nullopt);
    }
    const auto [level, size] = item.levelBox();
    if (const double excess = std::min(size.x, size.z) - 2.2 * player.arm(); usesBoth && excess > 0) {
        return site.missed(fmt::format("{} is {:.2f} m too wide to get both arms round", site.nameOf(thing), excess));
    }
    const auto graspFrom = [&](const SpotCandidate& spot) {
        const Stance root{spot.stance.position + unitY * (site.effort == Effort::Jump ? Jump::highestFor(player) : 0),
                          spot.stance.heading};
        return usesBoth ? graspWithBothHands(item, player, root, false)
                        : graspOf(item, player, root, static_cast<std::size_t>(spot.variant), false);
    };
    const auto takeFrom = [&](double extent) {
        std::vector<SpotCandidate> spots;
        for (const std::size_t side : sides) {
            for (SpotCandidate spot :
                 spotsFor(site, {item.focus(), level.rotation}, asideFor(player, side, usesBoth), extent)) {
                spot.variant = static_cast<int>(side);
                spot.cost += graspFrom(spot).awkwardness + (side == 0 ? 0.45 : 0);
                spots.push_back(spot);
            }
        }
        return takeFromBest(site, item, std::move(spots), graspFrom);
    };
    const double extent = usesBoth ? std::max(std::min(size.x, size.z) / 2 - 0.3 * player.arm(), 0.0) : 0;
    Staging staging = takeFrom(extent);
    // In the middle of a wide table, every near spot is on the table. From farther off it is out of reach by so much.
    if (staging.miss && staging.miss->shortfall == 0) {
        staging = takeFrom(extent + 1.3 * player.arm());
    }
    if (staging.transfer) {
        staging.transfer->to = site.mark.element;
        staging.transfer->hand = Presence{.hands = staging.hands}.handWith(thing);
    }
    return staging;
}

Staging takeAnyhow(const ActionSite& site, const Item& item) {
    const bool mustManage = site.writtenHand() || site.self.hands[0] || site.self.hands[1];
    if (!mustManage && hangsTooHigh(site, item)) {
        Item byItsSides = item;
        byItsSides.grips.clear();
        if (Staging hugged = takeWithHands(site, byItsSides, true); !hugged.miss) {
            return hugged;
        }
    }
    const bool usesBoth = item.needsBothHands(site.player(), mustManage);
    Staging staging = takeWithHands(site, item, usesBoth);
    // One hand reaches farther than two.
    if (staging.miss && usesBoth && !item.needsBothHands(site.player(), true)) {
        Staging stretched = takeWithHands(site, item, false);
        return stretched.miss ? staging : stretched;
    }
    return staging;
}

/// Slides it over what it stands on, toward where the actor came nearest to it, and failing that over the edge to the
/// floor. It may need more than that fell short by, since the lean may have been through the table.
std::optional<Fix> fixForReach(const ActionSite& site, Item item, const Staging& missed) {
    constexpr int mostTries = 7;
    Graph& graph = site.graph;
    const Transform rest = restingFrameOf(graph, item.thing);
    const Uid parent = parentOf(graph, item.thing);
    if (movesOfItself(graph, item.thing) || (parent != 0 && !isStill(graph, parent)) ||
        glm::distance(rest.position, item.frame.position) > 1e-6) {
        return std::nullopt;
    }
    const double toFoot = rest.position.y - item.levelBox().first.position.y;
    const auto fixAt = [&](const char* label, const Vec3& foot) -> std::optional<Fix> {
        item.frame.position = foot + unitY * toFoot;
        if (takeAnyhow(site, item).miss) {
            return std::nullopt;
        }
        const Vec3 position = roundTo(restingBaseOf(graph, item.thing).unapply(item.frame.position), 3);
        return Fix{label, {{item.thing, std::string(prop::position.name), formatVector(position)}}};
    };
    const Ground support = site.room.without(item.thing).ground();
    const Vec3 way = unitOr(horizontal(missed.stance.position - rest.position), Vec3(0));
    for (int tries = 0; tries < mostTries; ++tries) {
        Vec3 foot = rest.position + way * (required(missed.miss).shortfall + 0.03 + 0.08 * tries);
        foot.y = support.heightAt(foot, 0.15);
        // It may go down a slope, but not over the edge.
        if (foot.y < glm::mix(missed.stance.position.y, rest.position.y, 0.6)) {
            break;
        }
        if (std::optional<Fix> fix = fixAt("Move it within reach", foot)) {
            return fix;
        }
    }
    return fixAt("Put it on the floor", missed.stance.position + way * 0.1);
}

/// `support` is 0 for the floor.
Staging putOnBest(const ActionSite& site, Uid item, Uid support, const std::vector<Vec3>& places) {
    const bool isWritten = site.element.has(prop::restingPlace);
    if (places.empty()) {
        const std::string name = support == 0 ? "the floor" : site.nameOf(support);
        return isWritten ? site.missed(fmt::format("its p0 is not over {}", name),
                                       Fix{"Use a free place", {{site.element.uid, "p0", std::nullopt}}})
                         : site.missed(fmt::format("{} has no free, level place for {}", name, site.nameOf(item)));
    }
    const std::size_t side = required(site.self.handWith(item));
    const Held& held = required(site.self.hands[side]);
    const Player& player = site.player();
    const Quat turned =
        support == 0 ? noRotation : Tops(site.graph, support, site.frameOfThing(support)).frame().rotation;
    const double extent = held.leftWrist ? std::max(held.box.size().z / 2 - 0.3 * player.arm(), 0.0) : 0;
    const Room room = site.room.without(item);
    const std::string what = support == 0 ? "that place" : "the place on " + site.nameOf(support);
    Staging staging = withLeastEffort(site, [&](const ActionSite& tried) {
        std::vector<SpotCandidate> spots;
        for (std::size_t i = 0; i < places.size(); ++i) {
            for (SpotCandidate spot :
                 spotsFor(tried, {places[i], turned}, asideFor(player, side, held.leftWrist.has_value()), extent)) {
                spot.variant = static_cast<int>(i);
                spot.cost += (spot.stays ? 1 : 0.15) * static_cast<double>(i);
                spots.push_back(spot);
            }
        }
        return tried.firstThatWorks(std::move(spots), what, [&](const SpotCandidate& spot) {
            const auto [grasp, resting] =
                restingOn(site, held, side, spot.stance, places[static_cast<std::size_t>(spot.variant)], isWritten);
            return attemptHandling(tried, room, spot, grasp, resting, false);
        });
    });
    if (staging.transfer) {
        staging.transfer->to = support;
    }
    return staging;
}

} // namespace

Staging stageTake(const ActionSite& site, Uid thing) {
    if (site.self.handWith(thing)) {
        return site.missed(fmt::format("{} is in their hand already", site.nameOf(thing)));
    }
    const Item item = Item::of(site.graph, thing, frameOfItem(site, thing));
    Staging staging = withLeastEffort(site, [&](const ActionSite& tried) { return takeAnyhow(tried, item); });
    if (staging.miss && staging.miss->shortfall > 0) {
        staging.miss->fix = fixForReach(site, item, staging);
    }
    return staging;
}

Staging stagePut(const ActionSite& site, Uid item, Uid support) {
    if (!site.self.handWith(item)) {
        return notInHand(site, item);
    }
    const std::optional<Vec3> written = site.element.get(prop::restingPlace);
    if (support == 0) {
        return putOnBest(site, item, 0,
                         written ? std::vector{site.room.floorUnder(*written)} : freePlacesOnFloor(site, item));
    }
    const Tops tops(site.graph, support, site.frameOfThing(support));
    if (written) {
        return putOnBest(site, item, support, tops.placeAt(*written));
    }
    const Held& held = required(site.self.hands[required(site.self.handWith(item))]);
    Staging staging = putOnBest(site, item, support, freePlacesOn(site, tops, held, support, false));
    // Nobody gets up for what could be put down nearer.
    if (site.self.seat && (staging.miss || !staging.seat) && held.leftWrist) {
        if (Staging seated = putOnBest(site, item, support, freePlacesOn(site, tops, held, support, true));
            !seated.miss && seated.seat) {
            return seated;
        }
    }
    return staging;
}

Staging notInHand(const ActionSite& site, Uid item) {
    std::optional<Fix> fix;
    const bool takesItEarlier = std::ranges::any_of(actionsNaming(site.graph, item), [&](const WrittenAction& action) {
        return action.kind == kinds::take && action.mark.element == site.mark.element &&
               action.mark.mark < site.mark.mark;
    });
    if (!takesItEarlier) {
        fix = Fix{.label = "Take it first",
                  .insertion = Fix::Insertion{site.element.uid, "take", "target", idOf(site.graph, item)}};
    }
    return site.missed(fmt::format("{} is not in their hand", site.nameOf(item)), fix);
}

} // namespace hitmark
