// Stages `take`.

#include "base/numbers.h"
#include "rig/acting/act.h"
#include "stage/compiler/figure.h"
#include "stage/features/action/handling.h"
#include "stage/features/action/jump.h"
#include "stage/features/action/meeting.h"
#include "stage/features/path/estimate.h"
#include "stage/features/path/spots.h"
#include "stage/features/place/place.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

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
        const Stance root{spot.stance.position +
                              unitY * (site.effort == ActionSite::Effort::Jump ? Jump::highestFor(player) : 0),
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
                spot.cost += graspFrom(spot).awkwardness + (side == 0 ? 0.45 : 0) + (player.rig->weapons[side] ? 5 : 0);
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
    const bool mustManage = site.writtenHand() || site.self.hasHandFull();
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

} // namespace hitmark
