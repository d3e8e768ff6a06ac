/// How hard a corner pulls sideways, and how hard it would at another speed.
#pragma once

#include "stage/features/path/path_plan.h"

namespace hitmark {

struct CornerPull {
    double pull = 0; ///< m/s².
    double time = 0;
};

/// The hardest, from half way along the leg before a mark to half way along the one after. Where there is no such leg,
/// give the mark's own times as `leftLast` or `reachesNext`.
CornerPull pullAround(const std::vector<AccelerationPoint>& points, double leftLast, const MarkTiming& mark,
                      double reachesNext, bool isRouted);

/// Solves the legs about a mark again with another speed there. The pull does not simply go with the square of that,
/// since much of the bend is taken at the speeds of the marks beside it.
class CornerTrials {
public:
    /// The actor has a path, with the natural solver.
    CornerTrials(Graph& graph, Uid actor);

    /// `mark` is a plain one that is passed, and `speed` is above 0.
    double pullAt(std::size_t mark, double speed);

private:
    bool isPin(std::size_t step) const { return step == 0 || std::ranges::binary_search(m_written.pins, step); }
    /// The step that ends the stretch with the leg to `step`, if its time is pinned.
    std::optional<std::size_t> timedPinFrom(std::size_t step) const;
    PathStretch solveBetween(std::size_t first, std::size_t last, bool isTimed) const;

    Graph& m_graph;
    Uid m_actor;
    const WrittenPath& m_written;
    PathPlan m_plan;
    SolvedPath m_solved; ///< By step, as it is written.
    bool m_isRouted;
};

} // namespace hitmark
