// Stages `put`.

#include "stage/compiler/figure.h"
#include "stage/features/action/clutter.h"
#include "stage/features/action/handling.h"
#include "stage/features/action/tops.h"
#include "stage/features/path/spots.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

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

/// `support` is 0 for the floor. `turned` is its rotation.
Staging putOnBest(const ActionSite& site, Uid item, Uid support, const Quat& turned, const std::vector<Vec3>& places) {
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

Staging stagePut(const ActionSite& site, Uid item, Uid support) {
    if (!site.self.handWith(item)) {
        return notInHand(site, item);
    }
    const std::optional<Vec3> written = site.element.get(prop::restingPlace);
    if (support == 0) {
        return putOnBest(site, item, 0, noRotation,
                         written ? std::vector{site.room.floorUnder(*written)} : freePlacesOnFloor(site, item));
    }
    const Tops tops(site.graph, support, site.frameOfThing(support));
    const auto putAmong = [&](const std::vector<Vec3>& places) {
        return putOnBest(site, item, support, tops.frame().rotation, places);
    };
    if (written) {
        return putAmong(tops.placeAt(*written));
    }
    const Held& held = required(site.self.hands[required(site.self.handWith(item))]);
    Staging staging = putAmong(freePlacesOn(site, tops, held, support, false));
    // Nobody gets up for what could be put down nearer.
    if (site.self.seat && (staging.miss || !staging.seat) && held.leftWrist) {
        if (Staging seated = putAmong(freePlacesOn(site, tops, held, support, true)); !seated.miss && seated.seat) {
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
