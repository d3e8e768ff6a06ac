#pragma once

#include "scene/scene.h"
#include "stage/route_solver.h"

namespace hitmark {

/// Solves every path and cue in the order in which their times depend on each other, mark by mark.
class Timetable {
public:
    /// Keeps references to the first two arguments. Takes what it can from `solved`, and leaves its own paths there.
    Timetable(const Scene& scene, Diagnostics& diagnostics, SolvedRoutes& solved);

    /// Nothing if the actor has no marks.
    std::optional<ActorPath> pathOf(const Element& actor) const;
    double timeOfCue(const Element& cue) const;
    /// Nothing where the attribute is absent and has no default, or is wrong. Reports unknown names.
    std::optional<double> resolve(const Element& element, const Property<TimeRef>& property);

private:
    static constexpr std::size_t none = static_cast<std::size_t>(-1);

    /// What a time is tied to: a clock (a cue), a mark of a route, or nothing.
    struct Tie {
        std::size_t clock = none;
        std::size_t route = none;
        std::size_t mark = 0;
        bool leave = false;
    };
    /// A written time that others may wait for: a cue, or a mark's pinned arrival.
    struct Clock {
        enum class State { Pending, Waiting, Done };
        const Element* element = nullptr;
        std::string name;
        State state = State::Pending;
        std::optional<Tie> tie;
        double offset = 0;
        std::optional<double> value;
    };
    struct Route {
        const Element* actor = nullptr;
        RouteSolver builder;
        std::map<std::size_t, std::size_t> clockOfMark;

        const WrittenRoute& written() const { return builder.written(); }
        bool isNatural() const { return written().path.spec.solver == Solver::Natural; }
        ActorPath solvedPath() const;
    };

    void addRoute(const Element& actor, RouteSolver builder);
    std::size_t addClock(const Element& element, std::string name);
    std::optional<Tie> findTie(const TimeRef& time, const Element& where);
    void settle(std::size_t clock);
    /// Solves as much as the tie needs, and returns the clock that must be settled first, if any.
    std::size_t blockerOf(const Tie& tie);
    std::size_t advance(Route& route);
    std::optional<double> pinnedArrival(const Tie& tie) const;
    double valueOf(const Tie& tie) const;
    bool loosen(std::span<const std::size_t> circle);
    void reportCircle(std::span<const std::size_t> circle);
    void finish(Route& route);

    const Element& m_root;
    Diagnostics& m_diagnostics;
    double m_fps;
    std::vector<Clock> m_clocks;
    std::vector<Route> m_routes;
    std::unordered_map<std::string, std::size_t> m_cueById;
    std::unordered_map<std::string, std::size_t> m_routeById;
    std::unordered_map<Uid, std::size_t> m_indexOf; ///< A cue's clock, or an actor's route.
};

} // namespace hitmark
