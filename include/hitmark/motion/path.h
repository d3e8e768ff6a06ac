#pragma once

#include <hitmark/base/vectors.h>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace hitmark {

/// A place that a path passes through.
struct Mark {
    Vec3 position{0};
    /// Not negative. Without it: the length of `velocity`, else 0 at the two ends and the cruise speed between.
    std::optional<double> speed;
    std::optional<Vec3> velocity;
    /// Pins the arrival. On the first mark it starts the path, at 0 by default.
    std::optional<double> time;
    /// Seconds spent standing here.
    double hold = 0;
    /// The facing while standing here, in radians about +Y from +Z.
    std::optional<double> heading;
};

enum class Solver {
    Natural, ///< As many arcs as each leg needs. Always solves.
    Strict,  ///< One arc a leg, which may have no solution.
};

struct PathSpec {
    std::vector<Mark> marks;
    Solver solver = Solver::Natural;
    double cruise = 1.4; ///< m/s, above 0.
    double accel = 1.5;  ///< m/s², above 0.
    bool loop = false;   ///< Adds a leg from the last mark back to the first.
};

/// From `time` until the next point, with τ = t − time: p = p0 + v0·τ + ½·a0·τ².
struct AccelerationPoint {
    double time = 0;
    Vec3 p0{0};
    Vec3 v0{0};
    Vec3 a0{0};

    Vec3 positionAfter(double seconds) const { return p0 + (v0 + a0 * (seconds / 2)) * seconds; }
    Vec3 velocityAfter(double seconds) const { return v0 + a0 * seconds; }
};

struct MarkTiming {
    double arrive = 0;
    double leave = 0;
    /// False where the strict solver found no arc to this mark; a straight leg stands in for it.
    bool solved = true;
};

struct PathProblem {
    enum class Kind {
        NoArc,         ///< An error: a strict leg has no solution.
        NoTime,        ///< An error: a pinned time leaves no time to travel, and was ignored.
        SpeedConflict, ///< A warning: two speeds were given for one place.
        Recomputed,    ///< A warning: the strict solver gives another time or velocity than the mark's.
    };
    Kind kind = Kind::NoArc;
    std::size_t mark = 0;
    std::string cause;

    bool isError() const { return kind == Kind::NoArc || kind == Kind::NoTime; }
};

struct SolvedPath {
    /// In time order. The last one ends the path and has no acceleration.
    std::vector<AccelerationPoint> points;
    /// One for each mark of the spec.
    std::vector<MarkTiming> marks;
    std::vector<PathProblem> problems;
};

/// Always returns a path through every mark; see `problems` for what it could not honour.
/// All numbers in `spec` must be finite.
SolvedPath solvePath(const PathSpec& spec);

} // namespace hitmark
