#include "stage/features/path/spots.h"

#include "stage/compiler/actors.h"
#include "stage/features/action/written_actions.h"
#include "stage/features/attach/schema.h"
#include "stage/features/frame/schema.h"
#include "stage/features/path/estimate.h"
#include "stage/features/path/path_plan.h"
#include "stage/features/path/schema.h"
#include "stage/features/path/timetable.h"
#include "stage/features/projectile/schema.h"
#include <fmt/format.h>

namespace hitmark {

namespace {

struct ThingAtTime {
    Uid element = 0;
    Uid rider = 0;
    double time = 0;

    auto operator<=>(const ThingAtTime&) const = default;
};

class FinishedActors final : public ActorSource {
public:
    explicit FinishedActors(Graph& graph) : m_graph(graph) {}
    const StageActor& actor(std::size_t index) override { return finishedActor(m_graph, actorKeyAt(m_graph, index)); }

private:
    Graph& m_graph;
};

/// What the rider is only going to pick up does not count.
bool isCarriedByOthers(Graph& graph, Uid thing, Uid rider) {
    for (Uid above = thing; above != 0; above = parentOf(graph, above)) {
        const auto isByOther = [&](const ElementPtr& attach) {
            return attach->value(prop::carrier).actor != idOf(graph, rider);
        };
        const auto isTakenByOther = [&](const WrittenAction& action) {
            return action.item == above && action.mark.element != rider;
        };
        if (std::ranges::any_of(childrenOf(graph, above, kinds::attach), isByOther) ||
            std::ranges::any_of(actionsNaming(graph, above), isTakenByOther)) {
            return true;
        }
    }
    return kindsIn(graph, thing).front() == kinds::projectile;
}

// Who carries the thing, and which way it is turned, may wait for the rider. The mark then goes without those, and the
// path's check warns if that has made a difference.
Transform findMovingFrame(Graph& graph, const ThingAtTime& key) {
    if (!graph.mayAsk({.response = CircleRole::Response::Yield})) {
        return authoredFrameAt(graph, key.element, key.time, Timing::Unturned);
    }
    if (!isCarriedByOthers(graph, key.element, key.rider)) {
        return authoredFrameAt(graph, key.element, key.time, Timing::Full);
    }
    FinishedActors actors(graph);
    return Evaluator(actors, key.time).worldOf(actorIndexOf(graph, key.element));
}

Transform pathFrameAt(Graph& graph, Uid actor, double time) {
    return solvesPathInWorld(graph, actor) ? Transform() : authoredBaseAt(graph, actor, time, Timing::Unturned);
}

std::optional<double> findHeadingToward(Graph& graph, const MarkIndex& key) {
    return graph.mayAsk({.response = CircleRole::Response::Yield}) ? headingToward(graph, key) : std::nullopt;
}

// The whole path gives it exactly, but a later mark of that may wait for whoever asks. Then the chord stands in.
double findTravelHeading(Graph& graph, const MarkIndex& key) {
    if (graph.mayAsk({.response = CircleRole::Response::Yield})) {
        const Trajectory& path = trajectoryOf(graph, key.element, Timing::Untimed);
        return path.yawAt(path.solved().marks[key.mark].arrive);
    }
    const std::vector<const Element*>& marks = required(writtenPathOf(graph, key.element)).marks;
    const std::size_t to = std::max<std::size_t>(key.mark, 1);
    if (key.mark == 0 && (marks.size() == 1 || marks[to]->has(prop::at))) {
        return 0;
    }
    return yawOf(positionOfMark(graph, {key.element, to}) - positionOfMark(graph, {key.element, to - 1}));
}

/// Nobody leaves their last mark.
double timeOfLeaving(Graph& graph, const MarkIndex& mark) {
    const WrittenPath& path = required(writtenPathOf(graph, mark.element));
    const bool isLast = mark.mark + 1 == path.marks.size() && !path.loops;
    return isLast ? infinity : timeOfMark(graph, mark, MarkMoment::Departure);
}

/// What is still on its way is faced where it will stop, if that is near and most of the wait is spent so.
double timeToFace(Graph& graph, const MarkIndex& mark, const NamedSpot& faced, double until) {
    constexpr double farthest = 3.5;
    constexpr double longestWait = 20;
    const double arrival = timeOfMark(graph, mark, MarkMoment::Arrival);
    const WrittenPath* path = faced.mark ? nullptr : writtenPathOf(graph, faced.actor);
    if (!path || path->loops) {
        return arrival;
    }
    const double end = std::min({timeOfLeaving(graph, mark), arrival + longestWait, until});
    std::pair<double, double> longest{0, arrival}; // For how long, and from when.
    for (std::size_t stop = 0; stop < path->marks.size(); ++stop) {
        const MarkIndex theirs{faced.actor, stop};
        if (glm::distance(roughPlaceOf(graph, theirs), roughPlaceOf(graph, mark)) < farthest) {
            const double start = std::max(arrival, timeOfMark(graph, theirs, MarkMoment::Arrival));
            longest = std::max(longest, {std::min(end, timeOfLeaving(graph, theirs)) - start, start});
        }
    }
    return longest.first > 1 ? longest.second : arrival;
}

} // namespace

double headingAtMark(Graph& graph, const MarkIndex& key) {
    const Element& element = markElementOf(graph, key);
    if (const std::optional<double> toward =
            element.has(prop::toward) ? graph.get<findHeadingToward>(key) : std::nullopt) {
        return *toward;
    }
    const std::optional<double> written = writtenHeadingOf(graph, key);
    return written ? *written : graph.get<findTravelHeading>(key);
}

std::optional<NamedSpot> spotNamedBy(Graph& graph, const Element& element, const Property<Spot>& property) {
    const std::optional<Spot> spot = element.get(property);
    const Uid actor = spot ? requireActorNamed(graph, spot->actor, element) : 0;
    if (!spot || actor == 0) {
        return std::nullopt;
    }
    if (spot->mark.empty() && !childrenOf(graph, actor, kinds::frame).empty() && !hasPath(graph, actor)) {
        graph.report(
            errorAt(element, "bad-value",
                    fmt::format("'{}' cannot name the camera '{}', whose framing waits for the marks; use a <look>",
                                property.name, spot->actor)));
        return std::nullopt;
    }
    if (spot->mark.empty()) {
        return NamedSpot{actor};
    }
    const Result<MarkIndex> mark = markNamed(graph, actor, spot->mark);
    if (!mark) {
        graph.report(errorAt(element, "unknown-id", mark.error()));
        return std::nullopt;
    }
    return NamedSpot{actor, mark->mark};
}

bool shiftsAgainstPathOf(Graph& graph, const NamedSpot& spot, Uid rider) {
    const auto pathMoves = [&](Uid actor) {
        return !solvesPathInWorld(graph, actor) && !isStill(graph, parentOf(graph, actor));
    };
    return pathMoves(rider) || (spot.mark ? pathMoves(spot.actor) : !isStill(graph, spot.actor));
}

Transform frameOfSpot(Graph& graph, const NamedSpot& spot, Uid rider, double time) {
    Transform world;
    if (spot.mark) {
        const MarkIndex mark{spot.actor, *spot.mark};
        const Vec3 position = positionOfMark(graph, mark);
        world = pathFrameAt(graph, spot.actor, time) * Transform{position, yawRotation(headingAtMark(graph, mark))};
    } else {
        world = isStill(graph, spot.actor) ? restingFrameOf(graph, spot.actor)
                                           : graph.get<findMovingFrame>({spot.actor, rider, time});
    }
    const Transform own = pathFrameAt(graph, rider, time);
    return {own.unapply(world.position), yawRotation(headingOf(own.rigidInverse() * world))};
}

Vec3 middleOfSpot(Graph& graph, const NamedSpot& spot, Uid rider, double time) {
    Vec3 world(0);
    if (spot.mark) {
        world = pathFrameAt(graph, spot.actor, time).apply(positionOfMark(graph, {spot.actor, *spot.mark}));
    } else {
        // The origin of a wall or a floor may be anywhere.
        const bool isMadeToMeasure = !likenessOf(graph, spot.actor).asset;
        world = authoredFrameAt(graph, spot.actor, time, Timing::Unturned)
                    .apply(isMadeToMeasure ? figureOf(graph, spot.actor).middle : Vec3(0));
    }
    return pathFrameAt(graph, rider, time).unapply(world);
}

std::optional<double> headingToward(Graph& graph, const MarkIndex& mark, double until) {
    const std::optional<NamedSpot> spot = spotNamedBy(graph, markElementOf(graph, mark), prop::toward);
    if (!spot) {
        return std::nullopt;
    }
    const double time = shiftsAgainstPathOf(graph, *spot, mark.element) ? timeToFace(graph, mark, *spot, until) : 0;
    const Vec3 way = horizontal(middleOfSpot(graph, *spot, mark.element, time) - positionOfMark(graph, mark));
    return glm::length(way) > 1e-6 ? std::optional(yawOf(way)) : std::nullopt;
}

} // namespace hitmark
