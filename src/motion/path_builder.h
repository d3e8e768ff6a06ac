/// The path solvers, natural and strict, in a form that can stop at any mark and go on later.
#pragma once

#include "motion/guide_curve.h"
#include "motion/stations.h"

namespace hitmark {

/// Solves a path one stretch at a time, so that a pinned time may depend on another path's earlier marks.
class PathBuilder {
public:
    /// `spec` needs a mark. Only the presence of its times is read; their values come through the calls below.
    explicit PathBuilder(PathSpec spec);

    /// Call it first, and once.
    void start(double time);
    /// Solves the legs up to `mark`, arriving at `pinnedTime` if there is one.
    void advanceTo(std::size_t mark, std::optional<double> pinnedTime);
    /// Promises not to add a wait at the last mark reached, so that its `leave` is final.
    void fixDeparture() { m_departureFixed = true; }
    /// Solves what is left, with no more pinned times.
    SolvedPath finish();

    /// How many marks have their arrival.
    std::size_t reached() const { return m_path.marks.size(); }
    const MarkTiming& timing(std::size_t mark) const { return m_path.marks[mark]; }
    /// Whether the mark's `leave` is final.
    bool departureIsKnown(std::size_t mark) const;

private:
    struct Stretch;

    Station& station(std::size_t mark) { return m_stations.places[m_stations.ofMark[mark]]; }
    const Station& station(std::size_t mark) const { return m_stations.places[m_stations.ofMark[mark]]; }
    bool travels(std::size_t leg) const { return m_stations.ofMark[leg] != m_stations.ofMark[leg + 1]; }
    double holdAt(std::size_t mark) const { return mark < m_spec.marks.size() ? m_spec.marks[mark].hold : 0; }

    Stretch planStretch(std::size_t last) const;
    void fitStretch(Stretch& stretch, double pinnedTime);
    void changePace(Stretch& stretch, double travelTime);
    void addNaturalLegs(std::size_t last, std::optional<double> pinnedTime);
    void addStrictLeg();
    void compareWithMark(std::optional<double> writtenTime);
    void standUntilDeparture();
    void arrive(double time, const Vec3& velocity, bool solved = true);

    PathSpec m_spec;
    SolvedPath m_path;
    Stations m_stations;
    Vec3 m_velocity{0}; ///< At the last mark reached.
    bool m_departureFixed = false;
};

} // namespace hitmark
