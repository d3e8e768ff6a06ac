#include "stage/features/path/estimate.h"

#include "stage/compiler/figure.h"
#include "stage/compiler/times.h"
#include "stage/features/action/written_actions.h"
#include "stage/features/cue/schema.h"
#include "stage/features/place/place.h"
#include "stage/features/say/script.h"

namespace hitmark {

namespace {

constexpr double usualLead = 1;
constexpr double usualFollow = 0.7;

bool mayEstimate(Graph& graph) {
    return graph.mayAsk({.response = CircleRole::Response::Yield});
}

std::optional<MarkIndex> markOfSpot(Graph& graph, Uid actor, const std::string& id) {
    return actor == 0 || id.empty() ? std::nullopt : toOptional(markNamed(graph, actor, id));
}

/// A vehicle is most likely boarded where it stops nearest to the passenger.
Vec3 nearestStopOf(Graph& graph, Uid vehicle, const Vec3& passenger) {
    const WrittenPath& path = required(writtenPathOf(graph, vehicle));
    Vec3 nearest = roughPlaceOf(graph, {vehicle, 0});
    for (std::size_t mark = 1; mark < path.marks.size(); ++mark) {
        if (const Vec3 stop = path.stopsAt(mark) ? roughPlaceOf(graph, {vehicle, mark}) : nearest;
            glm::distance(stop, passenger) < glm::distance(nearest, passenger)) {
            nearest = stop;
        }
    }
    return nearest;
}

Vec3 estimatePlace(Graph& graph, const MarkIndex& key) {
    const Element& element = markElementOf(graph, key);
    const Vec3 p0 = isAction(element.kind) ? Vec3(0) : element.value(prop::p0);
    const Spot spot = isAction(element.kind) ? targetOfAction(element) : element.value(prop::at);
    const Uid thing = spot.actor.empty() ? 0 : thingNamed(graph, kinds::actor, spot.actor);
    if (!mayEstimate(graph)) {
        return p0;
    }
    if (const std::optional<MarkIndex> mark = markOfSpot(graph, thing, spot.mark)) {
        return roughPlaceOf(graph, *mark) + p0;
    }
    if (thing != 0 && hasPath(graph, thing) && element.kind == kinds::sit && key.mark > 0) {
        return nearestStopOf(graph, thing, roughPlaceOf(graph, {key.element, key.mark - 1}));
    }
    if (thing != 0 && hasPath(graph, thing)) {
        return roughPlaceOf(graph, {thing, 0}) + p0;
    }
    if (thing != 0) {
        const Transform& frame = restingFrameOf(graph, thing);
        return frame.position + frame.rotation * p0;
    }
    return isAction(element.kind) && key.mark > 0 ? roughPlaceOf(graph, {key.element, key.mark - 1})
                                                  : restingBaseOf(graph, key.element).apply(p0);
}

double estimateArrival(Graph& graph, const MarkIndex& key);
double estimateDeparture(Graph& graph, const MarkIndex& key);
double estimateCue(Graph& graph, const Uid& cue);
TimeSpan estimateLine(Graph& graph, const Uid& line);

std::optional<double> estimateTime(Graph& graph, const Element& element, const Property<TimeRef>& property) {
    const std::optional<TimeRef> time = element.get(property);
    if (!time) {
        return std::nullopt;
    }
    const double offset = time->offset(fpsOf(graph));
    if (const Uid cue = time->isTied() && time->mark.empty() ? thingNamed(graph, kinds::cue, time->owner) : 0) {
        return graph.get<estimateCue>(cue) + offset;
    }
    if (const Uid line = time->isTied() ? thingNamed(graph, kinds::say, time->owner) : 0) {
        const TimeSpan& span = graph.get<estimateLine>(line);
        return (time->mark.empty() ? span.start : span.end) + offset;
    }
    const std::optional<MarkIndex> mark =
        time->isTied() ? markOfSpot(graph, thingNamed(graph, kinds::actor, time->owner), time->mark) : std::nullopt;
    if (!mark) {
        return offset;
    }
    if (time->moment == MarkMoment::Departure) {
        return graph.get<estimateDeparture>(*mark) + offset;
    }
    return graph.get<estimateArrival>(*mark) + (time->moment == MarkMoment::Beat ? usualLead : 0) + offset;
}

double estimateCue(Graph& graph, const Uid& cue) {
    return mayEstimate(graph) ? estimateTime(graph, attributesOf(graph, cue), prop::time).value_or(0) : 0;
}

TimeSpan estimateLine(Graph& graph, const Uid& line) {
    const double length = naturalSpeechOf(graph, line)->length;
    if (!mayEstimate(graph)) {
        return {0, length};
    }
    const Element& element = attributesOf(graph, line);
    std::optional<double> start = estimateTime(graph, element, prop::lineStart);
    if (!start) {
        const Uid previous = entryOfLine(graph, line).previous;
        start = (previous == 0 ? 0 : graph.get<estimateLine>(previous).end) + beatBetweenLines;
    }
    start = std::max(*start, estimateTime(graph, element, prop::notBefore).value_or(*start));
    return {*start, estimateTime(graph, element, prop::end).value_or(*start + length)};
}

double findCruise(Graph& graph, const Uid& actor) {
    constexpr double shortestAdult = 1.6;
    const WrittenPath& path = required(writtenPathOf(graph, actor));
    const double cruise = path.element->value(prop::cruise);
    const bool acts = std::ranges::any_of(path.marks, [](const auto& mark) { return isAction(mark->kind); });
    if (!acts || path.element->has(prop::cruise) || !likenessOf(graph, actor).model) {
        return cruise;
    }
    return cruise * std::clamp(statureOf(graph, actor, *likenessOf(graph, actor).model) / shortestAdult, 0.5, 1.0);
}

double estimateLeg(Graph& graph, const MarkIndex& key) {
    const WrittenPath& path = required(writtenPathOf(graph, key.element));
    const Element& from = *path.marks[key.mark - 1];
    const Element& to = *path.marks[key.mark];
    const double written = std::max(from.value(prop::speed), to.value(prop::speed));
    const double speed = written > 0 ? written : cruiseOf(graph, key.element);
    const double metres = glm::distance(roughPlaceOf(graph, key), roughPlaceOf(graph, {key.element, key.mark - 1}));
    const double accel =
        (isAction(to.kind) ? std::nullopt : to.get(prop::markAccel)).value_or(path.element->value(prop::accel));
    const auto secondsLostAt = [&](std::size_t mark) { return path.stopsAt(mark) ? speed / accel / 2 : 0; };
    return metres / speed + std::min(metres, 1.0) * (secondsLostAt(key.mark - 1) + secondsLostAt(key.mark));
}

double estimateArrival(Graph& graph, const MarkIndex& key) {
    const double natural =
        key.mark == 0 ? 0 : graph.get<estimateDeparture>({key.element, key.mark - 1}) + estimateLeg(graph, key);
    if (!mayEstimate(graph)) {
        return natural;
    }
    const Element& element = markElementOf(graph, key);
    const std::optional<double> beat = key.mark > 0 ? estimateTime(graph, element, prop::beat) : std::nullopt;
    return estimateTime(graph, element, prop::arrival).value_or(beat ? *beat - usualLead : natural);
}

double estimateDeparture(Graph& graph, const MarkIndex& key) {
    const Element& element = markElementOf(graph, key);
    const double arrival = graph.get<estimateArrival>(key);
    const double stay = isAction(element.kind)
                            ? usualLead + std::max(usualFollow, secondsIn(graph, element, prop::hold))
                            : secondsIn(graph, element, prop::hold);
    double leave = arrival + stay;
    if (!mayEstimate(graph)) {
        return leave;
    }
    leave = std::max(leave, estimateTime(graph, element, prop::until).value_or(0));
    if (const Spot partner = needsPartner(element.kind) ? targetOfAction(element) : Spot(); !partner.mark.empty()) {
        const std::optional<MarkIndex> mark =
            markOfSpot(graph, thingNamed(graph, kinds::actor, partner.actor), partner.mark);
        leave = std::max(leave, mark ? graph.get<estimateArrival>(*mark) + stay : 0);
    }
    const Engagements& engagements = engagementsOf(graph, key.element);
    if (const auto found = engagements.find(key.mark); found != engagements.end()) {
        for (const WrittenAction& action : found->second) {
            leave =
                std::max(leave, std::max(arrival, graph.get<estimateArrival>(action.mark)) + usualLead + usualFollow);
        }
    }
    return leave;
}

} // namespace

const double& cruiseOf(Graph& graph, Uid actor) {
    return graph.get<findCruise>(actor);
}

double statureOf(Graph& graph, Uid actor, const Model& model) {
    return model.bounds.max.y * std::abs(ownTransformOf(graph, actor).scale.y * restingBaseOf(graph, actor).scale.y);
}

std::pair<double, MarkIndex> roughOrderOf(Graph& graph, const MarkIndex& mark) {
    return {roughStayAt(graph, mark).start, mark};
}

const Vec3& roughPlaceOf(Graph& graph, const MarkIndex& mark) {
    return graph.get<estimatePlace>(mark);
}

double roughArrivalAt(Graph& graph, const MarkIndex& mark) {
    return graph.get<estimateArrival>(mark);
}

TimeSpan roughStayAt(Graph& graph, const MarkIndex& mark) {
    const WrittenPath& path = required(writtenPathOf(graph, mark.element));
    const bool isLast = mark.mark + 1 == path.marks.size() && !path.loops;
    return {mark.mark == 0 ? -infinity : roughArrivalAt(graph, mark),
            isLast ? infinity : graph.get<estimateDeparture>(mark)};
}

} // namespace hitmark
