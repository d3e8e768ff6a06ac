#include "stage/features/path/bystanders.h"

#include "stage/compiler/figure.h"
#include "stage/features/action/staging.h"
#include "stage/features/path/estimate.h"
#include "stage/features/path/path_plan.h"
#include "stage/features/path/routing.h"
#include "stage/features/path/spots.h"
#include "stage/features/place/place.h"
#include "stage/features/set/set.h"

namespace hitmark {

namespace {

constexpr double shortestStay = 1.5;
constexpr double smallStep = 0.15;

/// One person or thing in one place, for a while.
struct Sojourn {
    Uid actor = 0;
    WalkMap::Pillar pillar;
    TimeSpan span;

    /// Times are rough, so one who is about to come counts.
    bool isThereDuring(const TimeSpan& when) const { return when.end > span.start - 2 && when.start < span.end; }
    bool operator==(const Sojourn&) const = default;
};

bool isPerson(Graph& graph, Uid actor) {
    return kindsIn(graph, actor).front() == kinds::actor && likenessOf(graph, actor).skeleton().isHumanoid;
}

WalkMap::Pillar pillarOf(Graph& graph, Uid actor, const Vec3& foot) {
    return {foot, 0.15 * statureOf(graph, actor, *likenessOf(graph, actor).model)};
}

/// A thing with a path of its own that does not walk, and is too large to step over.
bool isVehicle(Graph& graph, Uid actor) {
    const ModelPtr& model = likenessOf(graph, actor).model;
    return kindsIn(graph, actor).front() == kinds::actor && model && !model->skeleton.isHumanoid &&
           hasPath(graph, actor) && solvesPathInWorld(graph, actor) && !routedBodyOf(graph, actor) &&
           statureOf(graph, actor, *model) > Ground::highestStep;
}

WalkMap::Pillar pillarRound(const Bounds& box, const Vec3& position, double heading) {
    constexpr double rounding = 0.05;
    const Quat turn = yawRotation(heading);
    return {position + turn * (horizontal(box.center()) + unitY * box.min.y), rounding, horizontal(box.size()) / 2.0,
            turn * unitZ};
}

/// A small imported thing of the set, such as a camp fire, is low enough to tread on, but nobody would.
std::optional<WalkMap::Pillar> pillarOfLowThing(Graph& graph, Uid actor) {
    constexpr double thickestMat = 0.06;
    constexpr double widest = 1.6;
    const Likeness& likeness = likenessOf(graph, actor);
    if (!isImported(likeness.asset) || !isOfSet(graph, actor) || !isStill(graph, actor)) {
        return std::nullopt;
    }
    const Transform& world = restingFrameOf(graph, actor);
    const Transform level{world.position, yawRotation(headingOf(world))};
    Bounds box;
    box.add(likeness.model->bounds, (level.rigidInverse() * world).matrix());
    const Vec3 size = box.size();
    const bool isLow = size.y > thickestMat && size.y < 2 * Ground::highestStep && std::max(size.x, size.z) < widest;
    return isLow ? std::optional(pillarRound(box, world.position, headingOf(world))) : std::nullopt;
}

WalkMap::Pillar pillarOfVehicle(Graph& graph, const MarkIndex& mark) {
    const Transform own =
        Transform{.scale = restingBaseOf(graph, mark.element).scale} * ownTransformOf(graph, mark.element);
    Bounds box;
    box.add(likenessOf(graph, mark.element).model->bounds, own.matrix());
    return pillarRound(box, positionOfMark(graph, mark), headingAtMark(graph, mark));
}

/// A mark that rides on something that moves, or on a person's mark, might wait for the walker.
bool isPlainPlace(Graph& graph, const Element& mark) {
    const std::optional<Spot> at = mark.get(prop::at);
    const Uid thing = at ? thingNamed(graph, kinds::actor, at->actor) : 0;
    return !at || (thing != 0 && (at->mark.empty() ? isStill(graph, thing) : isVehicle(graph, thing)));
}

/// A mark that only turns someone rides close by an earlier step of their own. That stands in for it, since which way
/// it faces may depend on the walker.
MarkIndex stepUnder(Graph& graph, MarkIndex mark) {
    const WrittenPath& path = required(writtenPathOf(graph, mark.element));
    while (const std::optional<Spot> at = path.marks[mark.mark]->get(prop::at)) {
        const auto ridden = path.markById.find(at->mark);
        if (at->actor != idOf(graph, mark.element) || ridden == path.markById.end() || ridden->second >= mark.mark) {
            break;
        }
        // An action may end a step back from where it was done.
        const double farthest = isAction(path.marks[ridden->second]->kind) ? 5 * smallStep : smallStep;
        if (glm::length(path.marks[mark.mark]->value(prop::p0)) > farthest) {
            break;
        }
        mark.mark = ridden->second;
    }
    return mark;
}

/// Nothing where they only pause, or the place is not a plain one.
std::optional<TimeSpan> longStayAt(Graph& graph, const MarkIndex& mark) {
    if (!isPlainPlace(graph, markElementOf(graph, stepUnder(graph, mark)))) {
        return std::nullopt;
    }
    const TimeSpan span = roughStayAt(graph, mark);
    return span.end - std::max(span.start, 0.0) > shortestStay ? std::optional(span) : std::nullopt;
}

std::vector<Sojourn> findSojourns(Graph& graph, const std::pair<Uid, bool>& key) {
    const auto [actor, ofActions] = key;
    std::vector<Sojourn> found;
    const WrittenPath* path = writtenPathOf(graph, actor);
    if (!path && !ofActions && isStill(graph, actor)) {
        found.push_back({actor, pillarOf(graph, actor, restingFrameOf(graph, actor).position), {-infinity, infinity}});
    }
    if (!path || !solvesPathInWorld(graph, actor) || !graph.mayAsk({.response = CircleRole::Response::Yield})) {
        return found;
    }
    for (std::size_t mark = 0; mark < path->marks.size(); ++mark) {
        const MarkIndex place = stepUnder(graph, {actor, mark});
        const bool isStop = isAction(path->marks[place.mark]->kind) == ofActions && path->stopsAt(mark);
        if (const std::optional<TimeSpan> span = isStop ? longStayAt(graph, {actor, mark}) : std::nullopt) {
            WalkMap::Pillar pillar =
                pillarOf(graph, actor, ofActions ? stagingOf(graph, place).floorTaken() : positionOfMark(graph, place));
            pillar.radius += place.mark == mark ? 0 : smallStep;
            found.push_back({actor, pillar, *span});
        }
    }
    return found;
}

std::vector<Sojourn> listSojourns(Graph& graph, const bool& ofActions) {
    std::vector<Sojourn> all;
    for (const Listing& listing : rosterOf(graph)) {
        if (listing.actorCount == 1 && isPerson(graph, listing.element)) {
            const std::vector<Sojourn>& own = graph.get<findSojourns>({listing.element, ofActions});
            all.insert(all.end(), own.begin(), own.end());
        }
    }
    return all;
}

std::vector<Sojourn> findSojournsOfThing(Graph& graph, const Uid& thing) {
    std::vector<Sojourn> found;
    if (const std::optional<WalkMap::Pillar> low = pillarOfLowThing(graph, thing)) {
        found.push_back({thing, *low, {-infinity, infinity}});
    }
    if (!isVehicle(graph, thing) || !graph.mayAsk({.response = CircleRole::Response::Yield})) {
        return found;
    }
    const WrittenPath& path = required(writtenPathOf(graph, thing));
    // Where one of the set starts, the ground has its real shape.
    for (std::size_t mark = isOfSet(graph, thing) ? 1 : 0; mark < path.marks.size(); ++mark) {
        const bool isStop = path.stopsAt(mark) || (!path.loops && mark + 1 == path.marks.size());
        if (const std::optional<TimeSpan> span = isStop ? longStayAt(graph, {thing, mark}) : std::nullopt) {
            found.push_back({thing, pillarOfVehicle(graph, {thing, mark}), *span});
        }
    }
    return found;
}

std::vector<Sojourn> listSojournsOfThings(Graph& graph, const WholeScene& /*key*/) {
    std::vector<Sojourn> all;
    for (const Listing& listing : rosterOf(graph)) {
        if (listing.actorCount == 1) {
            std::ranges::copy(graph.get<findSojournsOfThing>(listing.element), std::back_inserter(all));
        }
    }
    return all;
}

/// The vehicle, less a bay at its side for one who gets in or out there, perhaps between its wheels.
std::vector<WalkMap::Pillar> withBayAt(const WalkMap::Pillar& vehicle, const Vec3& door) {
    constexpr double room = 0.42;
    const Vec3 offset = horizontal(door - vehicle.foot);
    const double along = glm::dot(offset, vehicle.ahead);
    std::vector<WalkMap::Pillar> parts{vehicle};
    parts[0].half.x = std::clamp(glm::length(across(offset, vehicle.ahead)) - room, 0.0, vehicle.half.x);
    for (const double end : {-1.0, 1.0}) {
        if (const double length = vehicle.half.z - end * along - room; length > 0) {
            WalkMap::Pillar& part = parts.emplace_back(vehicle);
            part.half.z = length / 2;
            part.foot += vehicle.ahead * (end * (vehicle.half.z - length / 2));
        }
    }
    return parts;
}

/// As it stands in the way on the leg to that mark.
std::vector<WalkMap::Pillar> pillarsOf(Graph& graph, const Sojourn& other, const MarkIndex& mark) {
    for (const MarkIndex& step : {mark, MarkIndex{mark.element, mark.mark - 1}}) {
        if (markElementOf(graph, step).kind == kinds::sit && isVehicle(graph, other.actor)) {
            if (const Staging& staging = stagingOf(graph, step); staging.seat && staging.seat->thing == other.actor) {
                return withBayAt(other.pillar, staging.stance.position);
            }
        }
    }
    return {other.pillar};
}

Bystanders findBystanders(Graph& graph, const Uid& walker) {
    Bystanders found;
    std::vector<Sojourn> others = graph.get<listSojourns>(false);
    if (sceneHasActions(graph)) {
        std::ranges::copy(graph.get<listSojourns>(true), std::back_inserter(others));
    }
    std::ranges::copy(graph.get<listSojournsOfThings>(), std::back_inserter(others));
    std::erase_if(others, [&](const Sojourn& each) { return each.actor == walker; });
    const WrittenPath& path = required(writtenPathOf(graph, walker));
    for (std::size_t mark = 1; !others.empty() && mark < path.marks.size(); ++mark) {
        const Vec3 from = roughPlaceOf(graph, {walker, mark - 1});
        const Vec3 way = horizontal(roughPlaceOf(graph, {walker, mark}) - from);
        const TimeSpan leg{roughStayAt(graph, {walker, mark - 1}).end, roughArrivalAt(graph, {walker, mark})};
        for (const Sojourn& other : others) {
            const Vec3 offset = horizontal(other.pillar.foot - from);
            const double share = saturate(glm::dot(offset, way) / std::max(glm::dot(way, way), 1e-9));
            const double time = glm::mix(leg.start, leg.end, share);
            const bool isNear =
                glm::distance(offset, way * share) < 2 + 0.5 * glm::length(way) + 2 * glm::length(other.pillar.half);
            if (isNear && time > other.span.start - 0.5 && time < other.span.end + 0.5) {
                std::ranges::copy(pillarsOf(graph, other, {walker, mark}), std::back_inserter(found[mark]));
            }
        }
    }
    for (std::size_t mark = 1; mark < path.marks.size(); ++mark) {
        if (path.marks[mark]->kind != kinds::close) {
            continue;
        }
        // One who goes round a door to shut it gives its edge an arm's room.
        if (const std::optional<DoorSwing>& swing = stagingOf(graph, {walker, mark}).swing) {
            const Vec3 edge = (swing->frame * swing->shape.leafAt(swing->from)).apply(swing->shape.handleInLeaf());
            found[mark].push_back({{edge.x, swing->frame.position.y, edge.z}, 0.2});
        }
    }
    return found;
}

} // namespace

const Bystanders& bystandersOf(Graph& graph, Uid walker) {
    return graph.get<findBystanders>(walker);
}

std::optional<Vec3> nearestStanding(Graph& graph, const TimeSpan& span, Uid actor, const Vec3& place) {
    std::optional<Vec3> nearest;
    for (const Sojourn& each : graph.get<listSojourns>(false)) {
        const bool isThere = each.actor != actor && each.isThereDuring(span);
        if (isThere && (!nearest || glm::distance(each.pillar.foot, place) < glm::distance(*nearest, place))) {
            nearest = each.pillar.foot;
        }
    }
    return nearest;
}

std::vector<WalkMap::Pillar> peopleStandingAt(Graph& graph, double time, Uid actor, Uid partner) {
    std::vector<WalkMap::Pillar> pillars;
    for (const Sojourn& each : graph.get<listSojourns>(false)) {
        if (each.actor != actor && each.actor != partner && each.isThereDuring({time, time})) {
            pillars.push_back(each.pillar);
        }
    }
    return pillars;
}

} // namespace hitmark
