#include "stage/features/action/site.h"

#include "motion/facing.h"
#include "rig/acting/act.h"
#include "stage/features/path/estimate.h"
#include "stage/features/path/routing.h"
#include "stage/features/path/spots.h"
#include "stage/features/path/timetable.h"
#include "stage/features/place/place.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// Of the walk to a spot.
constexpr double costOfMetre = 0.6;

Transform rigidPartOf(const Transform& frame) {
    return {frame.position, frame.rotation};
}

Transform findKeyedFrame(Graph& graph, const std::pair<Uid, double>& key) {
    const bool isTimed = graph.mayAsk({.response = CircleRole::Response::Yield});
    return authoredFrameAt(graph, key.first, key.second, isTimed ? Timing::Unturned : Timing::Untimed);
}

Transform roughWorldFrameOf(Graph& graph, Uid thing, double time) {
    Uid mover = thing;
    while (mover != 0 && !hasPath(graph, mover)) {
        mover = parentOf(graph, mover);
    }
    if (mover == 0 || !solvesPathInWorld(graph, mover)) {
        return isStill(graph, thing) ? restingFrameOf(graph, thing) : graph.get<findKeyedFrame>({thing, time});
    }
    const WrittenPath& path = required(writtenPathOf(graph, mover));
    std::pair<double, std::size_t> nearest{infinity, 0};
    for (std::size_t mark = 0; mark < path.marks.size(); ++mark) {
        if (path.stopsAt(mark)) {
            const TimeSpan stay = roughStayAt(graph, {mover, mark});
            nearest = std::min(nearest, {std::max({0.0, stay.start - time, time - stay.end}), mark});
        }
    }
    const Trajectory& way = trajectoryOf(graph, mover, Timing::Untimed);
    return way.transformAt(way.solved().marks[nearest.second].arrive) * way.transformAt(0).rigidInverse() *
           restingFrameOf(graph, thing);
}

/// The heading at which `point` is `aside` to the left of straight ahead.
double headingFor(const Vec3& position, const Vec3& point, double aside) {
    const Vec3 way = horizontal(point - position);
    return yawOf(way) - std::asin(std::clamp(aside / std::max(glm::length(way), 1e-6), -0.7, 0.7));
}

/// Whether what hangs from a hand would be in the set at the beat.
bool bumpsItsLoad(const ActionSite& site, const Staging& staging) {
    const Player& player = site.player();
    for (std::size_t side = 0; side < 2 && !staging.seat; ++side) {
        const std::optional<Held>& held = site.self.hands[side];
        if (!held || !held->hangs || !staging.hands[side]) {
            continue;
        }
        const Vec3 shoulder = shoulderIn(*player.rig, side, {}, staging.moves.trunkAt(0));
        const Vec3 wrist = player.frameAt(staging.stance)
                               .apply(shoulder + Vec3(0.15 * signOfSide(side), -0.92, 0.06) * player.rig->armLength);
        const double radius = 0.6 * std::max(held->box.size().x, held->box.size().z);
        for (const double height : {0.0, held->box.center().y}) {
            const Vec3 point(wrist.x, std::max(wrist.y + height, staging.stance.position.y + radius + 0.03), wrist.z);
            if (site.room.ground().ownerNear(point, radius) != 0) {
                return true;
            }
        }
    }
    return false;
}

/// Whether that floor is the seat of a chair or the like, which the actor is not on already. To a child it is low
/// enough under a table's top to pass for the floor.
bool isOnFurniture(const ActionSite& site, const Vec3& floor) {
    constexpr double widestChair = 1.2;
    if (!site.origin || floor.y < site.origin->y + Ground::highestStep) {
        return false;
    }
    const Ground& ground = site.room.ground();
    const std::optional<Ground::Hit> under = ground.hitBy({floor + unitY * 0.05, -unitY}, 0.1);
    return under && std::ranges::any_of(ground.pieces(), [&](const SetPiece& piece) {
               return piece.owner == under->owner &&
                      std::min(piece.bounds.size().x, piece.bounds.size().z) < widestChair &&
                      kindsIn(site.graph, piece.owner).front() == kinds::actor;
           });
}

/// A spot from which the thing is out of reach.
struct Shortfall {
    double metres = 0;
    SpotCandidate spot;
};

/// The least that the actor can walk to, if there is one, since the least of all may be inside a large crate.
std::optional<Shortfall> leastOf(const ActionSite& site, std::vector<Shortfall> shortfalls) {
    std::ranges::stable_sort(shortfalls, {}, &Shortfall::metres);
    const auto open = std::ranges::find_if(shortfalls, [&](const Shortfall& each) {
        return each.spot.stays || site.detourTo(each.spot.stance.position) < infinity;
    });
    if (open != shortfalls.end()) {
        return *open;
    }
    return shortfalls.empty() ? std::nullopt : std::optional(shortfalls.front());
}

} // namespace

Transform roughFrameOf(Graph& graph, Uid thing, Uid actor, double time) {
    const Transform world = rigidPartOf(roughWorldFrameOf(graph, thing, time));
    return solvesPathInWorld(graph, actor)
               ? world
               : rigidPartOf(roughWorldFrameOf(graph, parentOf(graph, actor), time)).rigidInverse() * world;
}

Stance Presence::root() const {
    const Transform frame = player.frameAt(required(place)) * (seat ? rootOf(seat->pose()) : Transform());
    return {frame.position, headingOf(frame) + turn};
}

std::optional<std::size_t> Presence::freeHand(std::size_t wanted) const {
    for (const std::size_t side : {wanted, 1 - wanted}) {
        if (!hands[side]) {
            return side;
        }
    }
    return std::nullopt;
}

bool Presence::hasHandFull() const {
    return hands[0] || hands[1] || player.rig->weapons[0] || player.rig->weapons[1];
}

std::optional<std::size_t> Presence::handWith(Uid item) const {
    for (const std::size_t side : {1U, 0U}) {
        if (hands[side] && hands[side]->item == item) {
            return side;
        }
    }
    return std::nullopt;
}

std::string ActionSite::nameOf(Uid thing) const {
    return fmt::format("'{}'", idOf(graph, thing));
}

std::optional<std::size_t> ActionSite::writtenHand() const {
    const std::optional<std::string> hand = element.get(prop::hand);
    return hand ? std::optional<std::size_t>(*hand == "left" ? 0 : 1) : std::nullopt;
}

Transform ActionSite::frameOfThing(Uid thing) const {
    const bool moves = !isStill(graph, thing) || !solvesPathInWorld(graph, mark.element);
    return roughFrameOf(graph, thing, mark.element, moves ? roughArrivalAt(graph, mark) : 0);
}

Staging ActionSite::unmoved() const {
    const Stance here = self.place.value_or(Stance{restingBaseOf(graph, mark.element).position});
    return {.stance = here, .end = here, .seat = self.seat, .hands = self.hands};
}

Staging ActionSite::missed(std::string why, std::optional<Fix> fix) const {
    Staging staging = unmoved();
    staging.miss = Miss{std::move(why), std::move(fix)};
    return staging;
}

Staging ActionSite::stagingAt(const SpotCandidate& spot) const {
    const bool keepsSeat = spot.stays && self.seat;
    const Stance stance = keepsSeat ? required(self.place) : spot.stance;
    return {.stance = stance,
            .end = stance,
            .keepsFacing = !spot.stays && origin && glm::distance(*origin, stance.position) < 0.6 * player().leg(),
            .seat = keepsSeat ? self.seat : nullptr,
            .hands = self.hands};
}

double ActionSite::costOf(const Stance& stance, const Transform& target) const {
    const double round = yawOf(stance.position - target.position) - headingOf(target);
    if (const std::optional<double> angle = element.get(prop::standingAngle)) {
        return 10 * std::abs(wrapAngle(round - glm::radians(*angle)));
    }
    if (!origin) {
        return 0.2 * std::abs(wrapAngle(round)) + 2 * std::max(stance.position.y - target.position.y + 1, 0.0);
    }
    const Vec3 way = stance.position - *origin;
    return costOfMetre * glm::length(way) + 2 * std::abs(way.y) +
           0.15 * std::abs(wrapAngle(stance.heading - yawOf(way)));
}

std::vector<SpotCandidate> ActionSite::spotsRound(const Transform& target, std::span<const double> distances,
                                                  double aside, double bearing) const {
    constexpr int directions = 24;
    const std::optional<double> angle = element.get(prop::standingAngle);
    const double first = angle ? headingOf(target) + glm::radians(*angle) : bearing;
    std::vector<SpotCandidate> spots;
    for (int i = 0; i < directions; ++i) {
        for (const double distance : distances) {
            const Vec3 over = target.position + yawRotation(first + 2 * pi * i / directions) * unitZ * distance;
            // Under what is at hand height there may be a table, which is no floor.
            const Vec3 position = room.floorUnder({over.x, over.y - 0.5 * player().leg(), over.z}, 0);
            const Vec3 low = room.floorUnder(over, 0.05);
            const bool isOnLow = over.y - low.y < 0.5 * player().leg() && (!origin || origin->y > low.y - 0.2);
            const Vec3 floor = isOnLow ? low : position;
            if (isOnFurniture(*this, floor)) {
                continue;
            }
            const Stance stance{floor, headingFor(floor, target.position, aside)};
            // It needs room behind and beside it, to come and go.
            const Vec3 behind = stance.frame().apply({0, 0.45, -0.22});
            const bool isCramped = room.ground().ownerNear(behind, 0.36) != 0;
            const bool isWedged = isCramped && room.ground().ownerNear(behind, 0.12) != 0;
            spots.push_back({stance, costOf(stance, target) + (isCramped ? 1 : 0) + (isWedged ? 1.5 : 0) +
                                         1.6 * std::abs(distance - distances[0]) / player().arm()});
        }
    }
    return spots;
}

std::optional<SpotCandidate> ActionSite::spotInPlace(const Vec3& point, double aside) const {
    if (!self.place || !self.hasStopped || element.has(prop::standingAngle) || (self.seat && self.seat->lies)) {
        return std::nullopt;
    }
    Stance stance = self.root();
    const double turn = wrapAngle(headingFor(stance.position, point, aside) - stance.heading);
    if (self.seat && std::abs(turn) > glm::radians(105.0)) {
        return std::nullopt;
    }
    // A twist of the trunk does for a slight turn.
    if (!self.seat && std::abs(turn) > glm::radians(20.0)) {
        stance.heading += turn;
    }
    return SpotCandidate{.stance = stance, .cost = -100 + std::abs(turn), .stays = true};
}

double ActionSite::metresToWalk(const Vec3& from, const Vec3& to) const {
    const std::optional<BodySize>& body = routedBodyOf(graph, mark.element);
    if (!body || !room.ground().hasSet()) {
        return glm::distance(from, to);
    }
    const std::optional<Trail> trail = trailBetween(graph, *body, from, to, inTheWay);
    double metres = trail ? 0 : infinity;
    for (std::size_t i = 1; trail && i < trail->size(); ++i) {
        metres += glm::distance((*trail)[i - 1], (*trail)[i]);
    }
    return metres;
}

double ActionSite::detourTo(const Vec3& place) const {
    return origin ? metresToWalk(*origin, place) - glm::distance(*origin, place) : 0;
}

Staging ActionSite::firstThatWorks(std::vector<SpotCandidate> spots, const std::string& what,
                                   const std::function<Attempt(const SpotCandidate&)>& attempt) const {
    constexpr int mostDeadEnds = 8;
    std::ranges::stable_sort(spots, {}, &SpotCandidate::cost);
    std::vector<Shortfall> shortfalls;
    std::optional<Staging> awkward;
    std::optional<Staging> cutOff;
    int deadEnds = 0;
    // A spot's cost goes by the straight line, and one that is a step away may be a lap of the table away.
    constexpr double usualDetour = 1.5;
    constexpr double nearby = 3;
    std::optional<Staging> roundabout;
    double costOfRoundabout = infinity;
    for (const SpotCandidate& spot : spots) {
        if (spot.cost >= costOfRoundabout) {
            break;
        }
        Attempt tried = attempt(spot);
        if (tried.shortfall > 0) {
            if (tried.shortfall < infinity) {
                shortfalls.push_back({tried.shortfall, spot});
            }
            continue;
        }
        Staging& staging = tried.staging;
        if (spot.stays) {
            // There is no walk for the wind-up to overlap.
            const double turn = std::abs(wrapAngle(staging.stance.heading - required(self.place).heading));
            staging.lead = std::max(staging.lead + (turn > 1e-6 ? Facing::turnDuration(turn) : 0),
                                    -staging.moves.firstStart() - 0.15);
        }
        if (bumpsItsLoad(*this, staging)) {
            awkward = awkward || detourTo(staging.stance.position) == infinity ? awkward : staging;
            continue;
        }
        const double detour = spot.stays ? 0 : detourTo(staging.stance.position);
        const bool isOpenToChoice =
            origin && glm::distance(*origin, staging.stance.position) < nearby && !element.has(prop::standingAngle);
        if (detour < (isOpenToChoice ? usualDetour : infinity)) {
            return std::move(staging);
        }
        if (const double cost = spot.cost + costOfMetre * detour; cost < costOfRoundabout) {
            costOfRoundabout = cost;
            roundabout = staging;
        }
        cutOff = cutOff ? cutOff : staging;
        if (++deadEnds == mostDeadEnds) {
            break;
        }
    }
    if (roundabout) {
        return std::move(*roundabout);
    }
    if (awkward) {
        return std::move(*awkward);
    }
    const std::optional<Shortfall> nearest = leastOf(*this, std::move(shortfalls));
    // The path then warns that it has no route. Nobody climbs on the furniture for what is out of reach, though.
    if (cutOff && (!nearest || cutOff->stance.position.y < nearest->spot.stance.position.y + 0.3)) {
        return std::move(*cutOff);
    }
    if (!nearest) {
        return missed(fmt::format("there is no room to stand by {}", what));
    }
    Staging staging = stagingAt(nearest->spot);
    staging.miss =
        Miss{fmt::format("{} is {:.2f} m out of reach from the best free spot", what, std::max(nearest->metres, 0.01)),
             std::nullopt, nearest->metres};
    return staging;
}

} // namespace hitmark
