#include "stage/features/path/path_problems.h"

#include "base/numbers.h"
#include "stage/features/path/corners.h"
#include "stage/features/path/schema.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// The fastest sprinters reach about 12 m/s.
constexpr double fastestRunner = 12;
/// What a shoe or a tyre can hold on a dry floor.
constexpr double grip = gravity;
/// A clip played at up to this multiple of its own speed still reads as itself.
constexpr double gaitHeadroom = 1.6;

struct Extreme {
    double value = 0;
    double time = 0;

    void consider(double candidate, double at) {
        if (candidate > value) {
            *this = {candidate, at};
        }
    }
};

class PlausibilityCheck {
public:
    PlausibilityCheck(const StageActor& actor, Diagnostics& diagnostics)
        : m_actor(actor), m_path(required(actor.path)), m_solved(m_path.trajectory->solved()),
          m_diagnostics(diagnostics) {}

    /// Returns whether all can be met. If not, the other warnings would only repeat it.
    bool checkPins() {
        const std::size_t reported = m_diagnostics.size();
        std::size_t stretchStart = 0;
        for (std::size_t mark = 1; mark < m_solved.marks.size(); ++mark) {
            if (m_path.spec.marks[mark].time && m_path.spec.solver == Solver::Natural) {
                checkPin(stretchStart, mark);
                stretchStart = mark;
            }
        }
        return m_diagnostics.size() == reported;
    }

    void checkCorners(Graph& graph) {
        const bool pullsHard = std::ranges::any_of(
            m_solved.points, [](const AccelerationPoint& point) { return glm::dot(point.a0, point.a0) > grip * grip; });
        if (!pullsHard || m_path.spec.solver == Solver::Strict) {
            return;
        }
        CornerTrials trials(graph, m_actor.element);
        for (std::size_t mark = 0; mark < m_solved.marks.size(); ++mark) {
            checkCorner(mark, trials);
        }
    }

    void checkGaitRange(const std::string& clip, double natural) {
        const Extreme top = topSpeed(m_path.trajectory->start(), m_path.trajectory->end());
        if (top.value <= gaitHeadroom * natural) {
            return;
        }
        const double safe = std::max(0.01, std::floor(0.95 * gaitHeadroom * natural * 100) / 100);
        Fix fix{fmt::format("Slow to {} m/s", safe)};
        if (m_path.spec.cruise > safe) {
            fix.changes.push_back({m_path.element, "cruise", formatNumber(safe)});
        }
        std::size_t nearest = 0;
        for (std::size_t mark = 0; mark < m_solved.marks.size(); ++mark) {
            if (speedAt(mark) > safe) {
                slowDown(fix, mark, safe);
            }
            if (std::abs(m_solved.marks[mark].arrive - top.time) <
                std::abs(m_solved.marks[nearest].arrive - top.time)) {
                nearest = mark;
            }
        }
        const bool pinned = std::any_of(m_path.spec.marks.begin() + 1, m_path.spec.marks.end(),
                                        [](const Mark& m) { return m.time.has_value(); });
        warn(nearest, top.time, "gait-range",
             fmt::format("{:.1f} m/s is beyond the gait, whose fastest clip '{}' moves at {:.2f} m/s", top.value, clip,
                         natural),
             pinned || fix.changes.empty() ? std::nullopt : std::optional(fix));
    }

private:
    std::span<const AccelerationPoint> pointsBetween(double from, double to) const {
        return {std::ranges::lower_bound(m_solved.points, from, {}, &AccelerationPoint::time),
                std::ranges::upper_bound(m_solved.points, to, {}, &AccelerationPoint::time)};
    }

    Extreme topSpeed(double from, double to) const {
        Extreme squared;
        for (const AccelerationPoint& point : pointsBetween(from, to)) {
            squared.consider(glm::dot(point.v0, point.v0), point.time);
        }
        return {std::sqrt(squared.value), squared.time};
    }

    double speedAt(std::size_t mark) const {
        return glm::length(m_path.trajectory->stateAt(m_solved.marks[mark].arrive).velocity);
    }

    void warn(std::size_t mark, double time, std::string code, const std::string& message, std::optional<Fix> fix) {
        const Uid element = m_path.markElements[mark];
        m_diagnostics.push_back({Severity::Warning,
                                 std::move(code),
                                 m_path.describeMark(mark, m_actor.id) + ": " + message,
                                 m_path.markLines[mark],
                                 element,
                                 time,
                                 {m_actor.id},
                                 std::move(fix)});
    }

    void slowDown(Fix& fix, std::size_t mark, double speed) const {
        const Uid element = m_path.markElements[mark];
        const std::optional<Vec3>& velocity = m_path.spec.marks[mark].velocity;
        fix.changes.push_back({element, "speed", velocity ? std::nullopt : std::optional(formatNumber(speed))});
        if (velocity) {
            fix.changes.push_back({element, "v0", formatVector(roundTo(unitOr(*velocity, unitZ) * speed, 3))});
        }
    }

    void checkPin(std::size_t first, std::size_t pinned) {
        double asked = m_path.spec.cruise;
        for (std::size_t i = first; i <= pinned; ++i) {
            const Mark& mark = m_path.spec.marks[i];
            asked = std::max({asked, mark.speed.value_or(0), glm::length(mark.velocity.value_or(Vec3(0)))});
        }
        const Extreme top = topSpeed(m_solved.marks[first].leave, m_solved.marks[pinned].arrive);
        if (top.value > std::max(fastestRunner, 2 * asked)) {

            warn(pinned, top.time, "impossible-speed",
                 fmt::format("arriving at {:.2f} s needs a speed of {:.1f} m/s ({:.0f} km/h)",
                             m_solved.marks[pinned].arrive, top.value, top.value * 3.6),
                 Fix{"Unpin the arrival",
                     {{m_path.markElements[pinned], "time", std::nullopt},
                      {m_path.markElements[pinned], "hit", std::nullopt}}});
        }
    }

    /// In tenths of a metre a second, and 0 if no speed will do.
    static double safeSpeedAt(CornerTrials& trials, std::size_t mark, double guess) {
        // With a little to spare, since the way over the set may change a little with the speed.
        const auto holds = [&](double tenths) { return trials.pullAt(mark, tenths / 10) <= 0.99 * grip; };
        double high = std::max(1.0, std::floor(guess * 10));
        if (holds(high)) {
            return high / 10;
        }
        double low = 0;
        while (high - low > 1) {
            const double middle = std::floor((low + high) / 2);
            (holds(middle) ? low : high) = middle;
        }
        return low / 10;
    }

    void checkCorner(std::size_t mark, CornerTrials& trials) {
        const double speed = speedAt(mark);
        if (speed == 0) {
            return;
        }
        const MarkTiming& here = m_solved.marks[mark];
        const CornerPull hardest = pullAround(
            m_solved.points, mark > 0 ? m_solved.marks[mark - 1].leave : here.arrive, here,
            mark + 1 < m_solved.marks.size() ? m_solved.marks[mark + 1].arrive : here.leave, m_path.isRouted);
        if (hardest.pull <= grip) {
            return;
        }
        // At one speed all round the bend, the pull goes with the square of it.
        const double safe = safeSpeedAt(trials, mark, speed * std::sqrt(0.8 * grip / hardest.pull));
        Fix fix{safe > 0 ? fmt::format("Slow to {} m/s", safe) : "Stop there"};
        slowDown(fix, mark, safe);
        warn(mark, hardest.time, "sharp-corner",
             fmt::format("the corner is too sharp to take at {:.1f} m/s without skidding; {}, or move the marks to "
                         "make a wider turn",
                         speed, safe > 0 ? fmt::format("slow to {:.1f} m/s", safe) : "stop there"),
             fix);
    }

    const StageActor& m_actor;
    const ActorPath& m_path;
    const SolvedPath& m_solved;

    Diagnostics& m_diagnostics;
};

} // namespace

void reportPathProblems(const std::string& actorId, const ActorPath& path, const std::vector<const Element*>& marks,
                        Diagnostics& diagnostics) {
    const SolvedPath& solved = path.trajectory->solved();
    for (const PathProblem& problem : solved.problems) {
        const Element& mark = *marks[problem.mark];
        const std::string name = path.describeMark(problem.mark, actorId);
        Diagnostic found = warningAt(mark, "path", name + ": " + problem.cause);
        if (problem.kind == PathProblem::Kind::NoArc) {
            found = errorAt(mark, "unsolved-leg",
                            fmt::format("the strict solver cannot reach {}: {}; solver=\"natural\" always can", name,
                                        problem.cause));
            found.fix = Fix{"Switch to natural", {{path.element, "solver", "natural"}}};
        } else if (problem.kind == PathProblem::Kind::NoTime) {
            found = errorAt(mark, "no-time", found.message);
            found.fix = Fix{"Unpin the arrival", {{mark.uid, "time", std::nullopt}}};
        }
        found.time = solved.marks[problem.mark].arrive;
        found.actors = {actorId};
        diagnostics.push_back(std::move(found));
    }
    for (std::size_t i = 1; path.spec.solver == Solver::Strict && i < marks.size(); ++i) {
        const std::optional<Vec3> written = marks[i - 1]->get(prop::a0);
        const Vec3 actual = path.trajectory->stateAt(solved.marks[i - 1].leave).acceleration;
        if (written && solved.marks[i].solved &&
            glm::distance(*written, actual) > 1e-3 * std::max(1.0, glm::length(actual))) {
            diagnostics.push_back(
                warningAt(*marks[i - 1], "path",
                          fmt::format("{}: the strict solver recomputes its a0 as {}",
                                      path.describeMark(i - 1, actorId), formatVector(roundTo(actual, 5)))));
        }
    }
}

void checkPlausibility(Graph& graph, const StageActor& actor) {
    Diagnostics diagnostics;
    if (PlausibilityCheck check(actor, diagnostics); check.checkPins()) {
        check.checkCorners(graph);
    }
    std::ranges::move(diagnostics, std::back_inserter(graph.problems()));
}

void checkGaitRange(const StageActor& actor, const std::string& clip, double clipSpeed, Diagnostics& diagnostics) {
    if (Diagnostics reportedElsewhere; PlausibilityCheck(actor, reportedElsewhere).checkPins()) {
        PlausibilityCheck(actor, diagnostics).checkGaitRange(clip, clipSpeed);
    }
}

} // namespace hitmark
