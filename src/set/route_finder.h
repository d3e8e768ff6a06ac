/// The way round the set from one place to another.
#pragma once

#include "set/walk_map.h"

namespace hitmark {

/// Points about `RouteFinder::spacing` apart. The heights between its ends are rough.
using Trail = std::vector<Vec3>;

/// For one leg. Near its two ends the body may come closer to the set, since the author put it there.
class RouteFinder {
public:
    static constexpr double spacing = 0.1;

    /// Keeps a reference to the map. No route leaves `region`, seen from above.
    RouteFinder(WalkMap& map, const Vec3& from, const Vec3& to, const Bounds& region);

    /// Has it leave the set by the shortest way from its two ends, rather than along the side of it.
    void keepOffAtEnds() { m_roomGained = 0.95; }

    /// Has it keep half as far again from things: always if `insists`, and otherwise where that costs little.
    void giveWideBerth(bool insists) {
        m_comfort *= 1.5;
        m_radius *= insists ? 1.5 : 1;
    }

    /// Has it take a gap that leaves room for the hips alone.
    void squeezeThrough() { m_radius *= 0.6; }

    /// Whether there is room to stand at each end.
    bool hasStart() const { return m_start.has_value(); }
    bool hasGoal() const { return m_goal.has_value(); }

    /// Whether the body can follow `trail`, from the one end to the other. It reads only the first point's height.
    bool isClear(const Trail& trail);
    /// Near to the shortest, with its corners rounded. Nothing if there is none, or it is past the search's limit.
    std::optional<Trail> find();

private:
    using Spot = WalkMap::Spot;
    enum class Outcome { Found, NoWay, GaveUp };

    double roomNeededAt(const Vec3& point, double usual) const;
    /// Where the body gets to, in a straight line, if it has `room` all the way.
    std::optional<Spot> walk(Spot from, const Vec3& start, const Vec3& end, double room);
    Outcome search(const Spot& start, const Spot& goal, std::size_t mostSpots, std::vector<Spot>& way);
    Trail pulledTight(const std::vector<Spot>& way);
    void roundCorners(Trail& trail);

    WalkMap& m_map;
    Vec3 m_from;
    Vec3 m_to;
    Bounds m_region;
    double m_radius;
    double m_comfort;          ///< The clearance that it would rather have.
    double m_roomGained = 0.5; ///< In clearance, for each metre from an end.
    std::optional<Spot> m_start;
    std::optional<Spot> m_goal;
};

/// The same line, seen from above, with evenly spaced points. It has at least two.
Trail evenlySpaced(const Trail& line);

} // namespace hitmark
