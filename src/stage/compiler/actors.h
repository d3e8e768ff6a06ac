/// Puts an actor together from its parts, and solves their events: whatever has to be found by playing the stage.
#pragma once

#include "stage/compiler/thing_compiler.h"
#include "stage/evaluate.h"

namespace hitmark {

/// The place of one event among all of a scene's.
struct EventOrder {
    Moment moment;
    std::size_t feature = 0; ///< In the registry.

    auto operator<=>(const EventOrder&) const = default;
};

/// The stage as one event of one actor sees it. An actor is asked of the graph when it is first needed, so the event
/// depends only on those that it looks at.
class StageView final : public ActorSource {
public:
    /// Sees the events before `order`. Of those equal to it, it sees those of earlier actors, and those in `self`.
    StageView(Graph& graph, const StageActor& self, const EventOrder& order)
        : m_graph(graph), m_self(self), m_order(order) {}

    Graph& graph() const { return m_graph; }
    /// The actor whose event it is.
    const StageActor& self() const { return m_self; }
    std::size_t index();
    const StageActor& actor(std::size_t other) override;
    Evaluator at(double time) { return {*this, time}; }
    /// Where a chain of actors is picked up at this one moment, each link would place all those above it again. If
    /// `carrier` is such a link, and nothing that places it comes after it in the file, this tells `evaluator` where it
    /// is, and gives true. The evaluator is at the event's time.
    bool recallCarrier(Evaluator& evaluator, std::size_t carrier);
    /// Whether it has been asked for an actor that comes after its own.
    bool hasSeenLaterActor();

    void report(Diagnostic problem) const { m_graph.report(std::move(problem)); }

private:
    Graph& m_graph;
    const StageActor& m_self;
    EventOrder m_order;
    std::optional<std::size_t> m_index;
    std::unordered_map<std::size_t, const StageActor*> m_seen;
};

/// For a rule that plays one actor, as the events before `moment` left the stage.
StageView viewBefore(Graph& graph, const ThingKey& key, const Moment& moment);
/// With all its events solved.
const StageActor& finishedActor(Graph& graph, const ThingKey& key);
/// Lets each of its parts report what is wrong.
void checkActor(Graph& graph, const ThingKey& key);

/// As written, or else until the last timed thing ends.
double durationOf(Graph& graph);

} // namespace hitmark
