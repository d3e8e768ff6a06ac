#include "stage/features/path/pins.h"

#include "stage/compiler/times.h"
#include "stage/features/action/staging.h"
#include "stage/features/path/timetable.h"

namespace hitmark {

namespace {

/// Of a stroll, this is a sprint.
constexpr double greatestHurry = 4.5;
/// The share of its wind-up that an action cannot do without.
constexpr double leastLead = 0.5;

std::optional<double> resolvePin(Graph& graph, const MarkIndex& key) {
    return resolveAwaitedTime(graph, markElementOf(graph, key), prop::arrival, nameOfMark(graph, key));
}

std::optional<double> resolveBeat(Graph& graph, const MarkIndex& key) {
    return resolveAwaitedTime(graph, markElementOf(graph, key), prop::beat, nameOfMark(graph, key) + ".beat");
}

std::optional<double> resolveUntil(Graph& graph, const MarkIndex& key) {
    return resolveAwaitedTime(graph, markElementOf(graph, key), prop::until, nameOfMark(graph, key) + ".leave");
}

bool mayWait(Graph& graph, const MarkIndex& mark, const char* suffix) {
    const Element& element = markElementOf(graph, mark);
    return graph.mayAsk(
        {CircleRole::Response::Cut, nameOfMark(graph, mark) + suffix, "time", element.uid, element.line});
}

/// The soonest that the action's partner can meet it.
std::optional<double> findPartnerReady(Graph& graph, const MarkIndex& action) {
    const std::optional<Partnering>& partner = stagingOf(graph, action).partner;
    if (!partner || !hasPath(graph, partner->mark.element) || !mayWait(graph, action, "")) {
        return std::nullopt;
    }
    if (!isAction(markElementOf(graph, partner->mark).kind)) {
        return timeOfMark(graph, partner->mark, MarkMoment::Arrival);
    }
    const Staging& own = stagingOf(graph, partner->mark);
    return timeOfMark(graph, partner->mark, MarkMoment::Beat) + own.travel + own.follow;
}

/// When the last of the actions in which the actor is the partner at that mark lets it go.
std::optional<double> findRelease(Graph& graph, const MarkIndex& mark) {
    std::optional<double> release;
    if (!mayWait(graph, mark, ".leave")) {
        return release;
    }
    for (const WrittenAction& action : engagementsOf(graph, mark.element).at(mark.mark)) {
        if (const std::optional<Partnering>& partner = stagingOf(graph, action.mark).partner) {
            release = std::max(release.value_or(0), timeOfMark(graph, action.mark, MarkMoment::Beat) + partner->follow);
        }
    }
    return release;
}

/// When the actor must be at the mark, for the pinned beat of an action in which it is the partner.
std::optional<double> findDeadline(Graph& graph, const MarkIndex& mark) {
    std::optional<double> deadline;
    // A beat may well be pinned to this very arrival.
    if (!graph.mayAsk({.response = CircleRole::Response::Yield})) {
        return deadline;
    }
    for (const WrittenAction& action : engagementsOf(graph, mark.element).at(mark.mark)) {
        const std::optional<Partnering>& partner = stagingOf(graph, action.mark).partner;
        if (const std::optional<double> beat = partner ? pinnedBeatOf(graph, action.mark) : std::nullopt) {
            deadline = std::min(deadline.value_or(infinity), *beat - partner->lead);
        }
    }
    return deadline;
}

void waitForBeat(Graph& graph, const MarkIndex& action, PathBuilder& builder) {
    const Staging& staging = stagingOf(graph, action);
    const std::optional<double> ready = staging.partner ? graph.get<findPartnerReady>(action) : std::nullopt;
    const auto soonest = [&](double share) {
        return std::max(builder.lastTiming().arrive + share * staging.lead,
                        ready ? *ready + share * staging.partner->lead : -infinity);
    };
    const std::optional<double> beat = pinnedBeatOf(graph, action);
    builder.leaveAt(beat ? std::max(*beat, soonest(leastLead)) : soonest(1));
}

} // namespace

std::optional<double> pinnedTimeOf(Graph& graph, const MarkIndex& mark) {
    return markElementOf(graph, mark).has(prop::arrival) ? graph.get<resolvePin>(mark) : std::nullopt;
}

std::optional<double> pinnedBeatOf(Graph& graph, const MarkIndex& mark) {
    const Element& element = markElementOf(graph, mark);
    return isAction(element.kind) && element.has(prop::beat) ? graph.get<resolveBeat>(mark) : std::nullopt;
}

std::optional<AskedArrival> arrivalAskedAt(Graph& graph, Uid actor, std::size_t step) {
    const WrittenPath& path = required(writtenPathOf(graph, actor));
    const MarkIndex mark{actor, path.steps[step].mark};
    if (step != path.firstSteps[mark.mark]) {
        return std::nullopt;
    }
    if (const std::optional<double> time = pinnedTimeOf(graph, mark)) {
        return AskedArrival{*time};
    }
    if (const std::optional<double> beat = pinnedBeatOf(graph, mark)) {
        return AskedArrival{*beat - stagingOf(graph, mark).lead, AskedArrival::Kind::ForBeat};
    }
    const bool isAwaited =
        path.steps[step].role == PathStep::Role::Plain && path.engaged.contains(mark.mark) && !path.isStrict;
    if (const std::optional<double> deadline = isAwaited ? graph.get<findDeadline>(mark) : std::nullopt) {
        return AskedArrival{*deadline, AskedArrival::Kind::ForPartner};
    }
    return std::nullopt;
}

void advanceToStep(Graph& graph, Uid actor, std::size_t step, PathBuilder& builder) {
    const std::optional<AskedArrival> asked = arrivalAskedAt(graph, actor, step);
    std::optional<double> time;
    if (asked && asked->kind == AskedArrival::Kind::Exactly) {
        time = asked->time;
    } else if (asked && (asked->kind == AskedArrival::Kind::ForBeat || asked->time < builder.arrivalAt(step, 1))) {
        time = std::max(asked->time, builder.arrivalAt(step, greatestHurry));
    }
    builder.advanceTo(step, time);
}

void waitAtStep(Graph& graph, Uid actor, std::size_t step, PathBuilder& builder) {
    const WrittenPath& path = required(writtenPathOf(graph, actor));
    const MarkIndex mark{actor, path.steps[step].mark};
    if (path.steps[step].role == PathStep::Role::Contact) {
        waitForBeat(graph, mark, builder);
        return;
    }
    if (markElementOf(graph, mark).has(prop::until)) {
        builder.waitUntil(graph.get<resolveUntil>(mark).value_or(-infinity));
    }
    if (path.engaged.contains(mark.mark)) {
        builder.waitUntil(graph.get<findRelease>(mark).value_or(-infinity));
    }
}

} // namespace hitmark
