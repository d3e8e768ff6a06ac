#include "stage/compiler/actors.h"

#include "stage/features/actor/schema.h"
#include "stage/features/path/timetable.h"
#include "stage/features/registry.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

struct Event {
    EventOrder order;
    std::size_t part = 0;  ///< Of the actor.
    std::size_t index = 0; ///< Among that part's events.
};

/// An actor with none of its events solved, and those events in their order.
struct UnsolvedActor {
    StageActor actor;
    std::vector<Event> events;
};

struct SolvedKey {
    Uid element = 0;
    std::size_t member = 0;
    std::size_t eventCount = 0;

    auto operator<=>(const SolvedKey&) const = default;
};

StageActor actorWithoutParts(Graph& graph, const ThingKey& key) {
    const Figure& figure = figureOf(graph, key.element);
    const Element& element = attributesOf(graph, key.element);
    return {.element = key.element,
            .member = key.member,
            .kind = element.kind,
            .id =
                actorCountOf(element) > 1 ? fmt::format("{}[{}]", element.id(), key.member) : idOf(graph, key.element),
            .asset = figure.likeness.asset,
            .model = figure.likeness.model,
            .proxies = proxiesOf(graph, figure.likeness.model),
            .color = figure.color,
            .own = figure.own,
            .middle = figure.middle,
            .path = pathOf(graph, key.element)};
}

UnsolvedActor assembleActor(Graph& graph, const ThingKey& key) {
    UnsolvedActor unsolved{actorWithoutParts(graph, key)};
    StageActor& actor = unsolved.actor;
    for (const CompiledPartPtr& compiled : partsOf(graph, key)) {
        if (!compiled->part) {
            continue;
        }
        const auto feature =
            static_cast<std::size_t>(std::ranges::find(allFeatures(), compiled->feature) - allFeatures().begin());
        const std::vector<Moment> moments = compiled->part->events();
        for (std::size_t i = 0; i < moments.size(); ++i) {
            unsolved.events.push_back({{moments[i], feature}, actor.parts.size(), i});
        }
        actor.parts.push_back(compiled->part);
        actor.targets.insert(actor.targets.end(), compiled->targets.begin(), compiled->targets.end());
    }
    // Each event copies the actor, so this must not grow with the number of events.
    std::ranges::sort(actor.targets);
    actor.targets.erase(std::ranges::unique(actor.targets).begin(), actor.targets.end());
    std::ranges::stable_sort(unsolved.events, std::less(), &Event::order);
    return unsolved;
}

const StageActor& actorAfter(Graph& graph, const ThingKey& key, std::size_t eventCount);

StageActor solveEvent(Graph& graph, const SolvedKey& key) {
    const ThingKey thing{key.element, key.member};
    const Event& event = graph.get<assembleActor>(thing).events.at(key.eventCount - 1);
    const StageActor& before = actorAfter(graph, thing, key.eventCount - 1);
    StageView view(graph, before, event.order);
    StageActor after = before;
    if (PartPtr solved = before.parts[event.part]->solve(event.index, view)) {
        after.parts[event.part] = std::move(solved);
    }
    return after;
}

const StageActor& actorAfter(Graph& graph, const ThingKey& key, std::size_t eventCount) {
    return eventCount == 0 ? graph.get<assembleActor>(key).actor
                           : graph.get<solveEvent>({key.element, key.member, eventCount});
}

/// With the events before `order` solved, and perhaps those equal to it.
const StageActor& actorAsOf(Graph& graph, const ThingKey& key, const EventOrder& order, bool includesEqual) {
    const std::vector<Event>& events = graph.get<assembleActor>(key).events;
    const auto end = std::ranges::partition_point(
        events, [&](const Event& event) { return includesEqual ? event.order <= order : event.order < order; });
    return actorAfter(graph, key, static_cast<std::size_t>(end - events.begin()));
}

struct CarrierKey {
    std::size_t actor = 0;
    EventOrder order;

    auto operator<=>(const CarrierKey&) const = default;
};

constexpr std::array allPasses{Pass::Posed, Pass::Aimed, Pass::Reached, Pass::Looked, Pass::Pushed};

/// In each pass, as any later actor's event of that order sees it. Empty if they might see it differently.
std::vector<Transform> placeCarrier(Graph& graph, const CarrierKey& key) {
    StageView view(graph, actorAsOf(graph, actorKeyAt(graph, key.actor), key.order, true), key.order);
    Evaluator evaluator = view.at(key.order.moment.time);
    std::optional<Anchor> above = view.self().carrierAt(evaluator.time());
    while (above && !view.recallCarrier(evaluator, above->actor)) {
        above = view.actor(above->actor).carrierAt(evaluator.time());
    }
    std::vector<Transform> worlds;
    worlds.reserve(allPasses.size());
    for (const Pass pass : allPasses) {
        worlds.push_back(evaluator.worldOf(key.actor, pass));
    }
    return view.hasSeenLaterActor() ? std::vector<Transform>() : worlds;
}

constexpr EventOrder afterDrafts{{Moment::Phase::Draft, infinity}};
constexpr EventOrder afterAllEvents{{Moment::Phase::Final, infinity}};

/// It has no value but its problems.
WholeScene runChecks(Graph& graph, const ThingKey& key) {
    const StageActor& actor = finishedActor(graph, key);
    StageView view(graph, actor, afterAllEvents);
    for (const PartPtr& part : actor.parts) {
        part->check(view);
    }
    return {};
}

double findLastTime(Graph& graph, const ThingKey& key) {
    double last = 0;
    for (const CompiledPartPtr& compiled : partsOf(graph, key)) {
        last = std::max(last, compiled->part ? compiled->part->lastTime() : 0);
        for (const auto& [element, span] : compiled->times) {
            last = std::max(last, span.end < infinity ? span.end : 0);
        }
    }
    if (isKindOf(kindsIn(graph, key.element).front(), kinds::actor)) {
        for (const PartPtr& drafted : actorAsOf(graph, key, afterDrafts, false).parts) {
            last = std::max(last, drafted->lastTime());
        }
    }
    return last;
}

double findDuration(Graph& graph, const WholeScene& /*key*/) {
    const Element& root = sceneAttributesOf(graph);
    if (const std::optional<double> written = resolveTime(graph, root, prop::duration)) {
        if (*written > 0) {
            return *written;
        }
        graph.report(errorAt(root, "bad-value", "the scene's duration must be above 0"));
    }
    double last = 0;
    for (const Listing& listing : rosterOf(graph)) {
        for (std::size_t member = 0; member < std::max<std::size_t>(listing.actorCount, 1); ++member) {
            last = std::max(last, graph.get<findLastTime>({listing.element, member}));
        }
    }
    constexpr double whenNothingIsTimed = 10;
    return last > 0 ? last : whenNothingIsTimed;
}

} // namespace

std::size_t StageView::index() {
    if (!m_index) {
        m_index = actorIndexOf(m_graph, m_self.element) + m_self.member;
    }
    return *m_index;
}

const StageActor& StageView::actor(std::size_t other) {
    if (other == index()) {
        return m_self;
    }
    const StageActor*& seen = m_seen[other];
    if (!seen) {
        seen = &actorAsOf(m_graph, actorKeyAt(m_graph, other), m_order, other < index());
    }
    return *seen;
}

bool StageView::recallCarrier(Evaluator& evaluator, std::size_t carrier) {
    if (carrier >= index() ||
        !std::ranges::binary_search(m_graph.get<assembleActor>(actorKeyAt(m_graph, carrier)).events, m_order,
                                    std::less(), &Event::order)) {
        return false;
    }
    const std::vector<Transform>& worlds = m_graph.get<placeCarrier>({carrier, m_order});
    for (std::size_t i = 0; i < worlds.size(); ++i) {
        evaluator.assume(carrier, allPasses[i], worlds[i]);
    }
    return !worlds.empty();
}

bool StageView::hasSeenLaterActor() {
    return std::ranges::any_of(m_seen, [&](const auto& seen) { return seen.first > index(); });
}

StageView viewBefore(Graph& graph, const ThingKey& key, const Moment& moment) {
    const EventOrder order{moment};
    return {graph, actorAsOf(graph, key, order, false), order};
}

const StageActor& finishedActor(Graph& graph, const ThingKey& key) {
    return actorAfter(graph, key, graph.get<assembleActor>(key).events.size());
}

void checkActor(Graph& graph, const ThingKey& key) {
    graph.get<runChecks>(key);
}

double durationOf(Graph& graph) {
    return graph.get<findDuration>();
}

} // namespace hitmark
