/// Solves a path one stretch at a time, so that a pinned time may depend on another path's earlier marks.
#pragma once

#include "motion/way.h"

#include <map>
#include <set>
#include <span>

namespace hitmark {

/// What is settled about a path before any of its times are known.
struct PathPlan {
    /// `pathSpec` needs a mark. Only the presence of its times is read; their values are given to the builder.
    explicit PathPlan(PathSpec pathSpec);

    PathSpec spec;
    std::vector<PathProblem> problems;
    Stations stations;
    std::map<std::size_t, Way> ways;      ///< By leg, for those that the set has led round or over something.
    std::set<std::size_t> promptMarks;    ///< Stops at which no spare time is spent.
    std::set<std::size_t> jumps;          ///< Legs that take no time, since something else has carried the actor there.
    std::map<std::size_t, double> accels; ///< By mark, for the leg to it, in place of the path's.
};

/// Successive legs of a path, solved.
struct PathStretch {
    std::size_t firstMark = 0;
    /// Its marks are those from `firstMark` on. The next stretch may add a wait to the last one's `leave`.
    SolvedPath solved;
    Vec3 endVelocity{0};
    double endSpeed = 0; ///< Of the last station, after any change of pace.

    std::size_t lastMark() const { return firstMark + solved.marks.size() - 1; }
    const MarkTiming& timing(std::size_t mark) const { return solved.marks.at(mark - firstMark); }
};

/// The whole path. Each stretch follows on from the one before, and the last was made by `PathBuilder::finish`.
SolvedPath joinStretches(const PathPlan& plan, std::span<const PathStretch* const> stretches);

/// Builds one stretch. It keeps a reference to the plan.
class PathBuilder {
public:
    /// From the first mark.
    PathBuilder(const PathPlan& plan, double startTime);
    /// From the last mark of `before`.
    PathBuilder(const PathPlan& plan, const PathStretch& before);

    /// Solves the legs up to `mark`, arriving at `pinnedTime` if there is one.
    void advanceTo(std::size_t mark, std::optional<double> pinnedTime);
    /// Stays at the last mark reached, which is a stop, until that time at least.
    void waitUntil(double time) { m_path.marks.back().leave = std::max(m_path.marks.back().leave, time); }
    /// Leaves the last mark reached at that time, even if that cuts its hold short.
    void leaveAt(double time) { m_path.marks.back().leave = time; }
    const MarkTiming& lastTiming() const { return m_path.marks.back(); }
    /// When it would get to `mark` at `pace` times its natural one.
    double arrivalAt(std::size_t mark, double pace) const;

    /// Promises not to add a wait at the last mark reached, so that its `leave` is final.
    void fixDeparture() { m_departureFixed = true; }

    /// What has been solved so far. Either of these uses the builder up.
    PathStretch stop();
    /// The same, after solving the rest of the path with no more pinned times.
    PathStretch finish();

private:
    struct Legs;

    /// How many marks have their arrival.
    std::size_t reached() const { return m_firstMark + m_path.marks.size(); }
    Station station(std::size_t mark) const;
    bool travels(std::size_t leg) const {
        return m_stations.ofMark[leg] != m_stations.ofMark[leg + 1] && !m_plan.jumps.contains(leg);
    }
    double holdAt(std::size_t mark) const { return mark < m_spec.marks.size() ? m_spec.marks[mark].hold : 0; }
    double accelOn(std::size_t leg) const {
        const auto own = m_plan.accels.find((leg + 1) % m_spec.marks.size());
        return own == m_plan.accels.end() ? m_spec.accel : own->second;
    }

    Legs planStretch(std::size_t last) const;
    void fitStretch(Legs& stretch, double pinnedTime);
    void changePace(Legs& stretch, double travelTime);
    void addNaturalLegs(std::size_t last, std::optional<double> pinnedTime);
    void addStrictLeg();
    void compareWithMark(std::optional<double> writtenTime);
    void standUntilDeparture();
    void arrive(double time, const Vec3& velocity, bool solved = true);

    const PathPlan& m_plan;
    const PathSpec& m_spec;
    const Stations& m_stations;
    std::map<std::size_t, double> m_changedSpeeds; ///< By station, where a pinned time has changed the pace.
    std::size_t m_firstMark = 0;
    SolvedPath m_path;
    Vec3 m_velocity{0}; ///< At the last mark reached.
    bool m_departureFixed = false;
};

} // namespace hitmark
