#pragma once

#include "motion/path_builder.h"
#include "scene/element.h"
#include "stage/stage.h"

namespace hitmark {

/// What one `path` element says, read once.
struct WrittenRoute {
    ElementPtr element;
    std::vector<const Element*> marks;
    std::unordered_map<std::string, std::size_t> markById;
    ActorPath path; ///< With no trajectory.
};

/// One path as a compile solved it: what was asked of its builder, and what came of that.
struct SolvedRoute {
    struct Request {
        enum class Kind { Start, Advance, FixDeparture };
        Kind kind = Kind::Start;
        std::size_t mark = 0;
        std::optional<double> time;

        bool operator==(const Request&) const = default;
    };
    struct Step {
        Request request;
        std::size_t reached = 0;
        bool departureIsKnown = false; ///< Of the last mark reached.
    };

    std::shared_ptr<const WrittenRoute> written;
    std::vector<Step> steps;
    std::shared_ptr<const Trajectory> trajectory;
};

/// By the uid of each `path` element.
using SolvedRoutes = std::unordered_map<Uid, SolvedRoute>;

/// A `PathBuilder` for a `path` element. While it is asked just what was asked of the same element in the compile
/// before, it gives the same answers and solves nothing.
class RouteSolver {
public:
    /// Keeps a pointer into `earlier`.
    RouteSolver(const ElementPtr& path, const SolvedRoutes& earlier);

    const WrittenRoute& written() const { return *m_route.written; }

    /// These need a mark. See `PathBuilder`.
    void start(double time) { ask({Request::Kind::Start, 0, time}); }
    void advanceTo(std::size_t mark, std::optional<double> time) { ask({Request::Kind::Advance, mark, time}); }
    void fixDeparture() { ask({Request::Kind::FixDeparture}); }
    void finish();

    std::size_t reached() const { return m_route.steps.empty() ? 0 : m_route.steps.back().reached; }
    bool departureIsKnown(std::size_t mark) const;
    /// Of a mark that has been reached. Its `leave` means nothing until its departure is known.
    const MarkTiming& timing(std::size_t mark) const;
    /// Its trajectory is null until `finish`.
    const SolvedRoute& route() const { return m_route; }

private:
    using Request = SolvedRoute::Request;

    void ask(const Request& request);
    PathBuilder& builder();

    SolvedRoute m_route;
    const SolvedRoute* m_earlier = nullptr; ///< Null once the two have parted.
    std::optional<PathBuilder> m_builder;
};

} // namespace hitmark
