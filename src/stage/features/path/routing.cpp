#include "stage/features/path/routing.h"

#include "stage/compiler/figure.h"
#include "stage/features/action/staging.h"
#include "stage/features/action/written_actions.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/crowd/schema.h"
#include "stage/features/gait/gait.h"
#include "stage/features/gait/schema.h"
#include "stage/features/model/assets.h"
#include "stage/features/path/bystanders.h"
#include "stage/features/path/estimate.h"
#include "stage/features/path/schema.h"
#include "stage/features/path/trail_way.h"
#include "stage/features/path/written_path.h"
#include "stage/features/place/place.h"
#include "stage/features/set/set.h"

namespace hitmark {

namespace {

/// A mark that is as near as this to a flight counts as on it, in metres.
constexpr double stepFromStairs = 0.5;

struct TileKey {
    int x = 0;
    int z = 0;
    BodySize body;

    auto operator<=>(const TileKey&) const = default;
};

/// A tile is built again only when something near it has moved.
Ground findGroundNear(Graph& graph, const TileKey& key) {
    const Bounds reach = WalkTile::reachOf({key.x, key.z}, key.body);
    return groundOf(graph).filtered([&](const SetPiece& piece) { return piece.bounds.meets(reach); });
}

WalkTile buildTile(Graph& graph, const TileKey& key) {
    return WalkTile::of({key.x, key.z}, key.body, graph.get<findGroundNear>(key));
}

std::optional<BodySize> findRoutedBody(Graph& graph, const Uid& actor) {
    const Element& path = *required(writtenPathOf(graph, actor)).element;
    if ((!hasSet(graph) && !sceneHasActions(graph)) || required(writtenPathOf(graph, actor)).isStrict ||
        isOfSet(graph, actor) || !solvesPathInWorld(graph, actor)) {
        return std::nullopt;
    }
    const Element& element = attributesOf(graph, actor);
    const std::vector<ElementPtr>& gaits = childrenOf(graph, actor, kinds::gait);
    const bool isCrowd = element.kind == kinds::crowd;
    const AssetPtr asset = isCrowd ? assetWithId(graph, element.value(prop::crowdModel)).value_or(nullptr)
                                   : likenessOf(graph, actor).asset;
    const bool walks = isCrowd || (gaits.empty() ? asset && walksByDefault(graph, actor, *asset)
                                                 : !gaits.front()->value(prop::clips).empty());
    if (path.get(prop::route).value_or(walks ? "around" : "direct") == "direct") {
        return std::nullopt;
    }
    const double height = asset ? statureOf(graph, actor, *asset->model) : BodySize().height;
    // In steps, so that people of much the same height share their tiles.
    // A crowd's ways are long, and each agent minds its own shoulders, so coarser cells will do.
    return BodySize{std::clamp(std::ceil(height / 0.25 - 0.1) * 0.25, 0.25, 1000.0),
                    isCrowd ? 2 : BodySize().cellsInRadius};
}

WalkMap walkMapOf(Graph& graph, const BodySize& body) {
    return {body, [&graph, body](const glm::ivec2& index) -> const WalkTile& {
                return graph.get<buildTile>({index.x, index.y, body});
            }};
}

RouteFinder finderBetween(WalkMap& map, Bounds region, const Vec3& from, const Vec3& to) {
    region.add(from);
    region.add(to);
    return {map, from, to, region.grownBy(4 * map.body().radius())};
}

bool isTooFarToRoute(const Vec3& from, const Vec3& to) {
    return glm::distance(from, to) > limits::routeMetres || std::max(glm::length(from), glm::length(to)) >= 1e6;
}

class PlanRouter {
public:
    PlanRouter(Graph& graph, Uid actor, PathPlan& plan, const BodySize& body)
        : m_graph(graph), m_plan(plan), m_steps(required(writtenPathOf(graph, actor)).steps), m_ground(groundOf(graph)),
          m_setBounds(m_ground.bounds()), m_map(walkMapOf(graph, body)) {
        if (kindsIn(graph, actor).front() == kinds::actor) {
            m_bystanders = bystandersOf(graph, actor);
        }
        const WrittenPath& path = required(writtenPathOf(graph, actor));
        for (std::size_t step = 1; step < m_steps.size(); ++step) {
            if (path.marks[m_steps[step].mark]->has(prop::facing)) {
                m_sidelong[step - 1] = true;
            }
            const std::size_t mark = m_steps[step].mark;
            if (mark > 0 && m_bystanders.contains(mark) && sceneHasActions(graph) && playerOf(graph, actor) &&
                handsOnLeaving(graph, {actor, mark - 1}) != Hands()) {
                m_laden.insert(step - 1);
            }
        }
        // What an action does with the feet is already clear.
        for (std::size_t step = 1; step < m_steps.size(); ++step) {
            if (m_steps[step].mark == m_steps[step - 1].mark) {
                m_direct.insert(step - 1);
            }
        }
    }

    std::vector<BlockedLeg> route() {
        const std::size_t legs = m_plan.stations.ofMark.size() - 1;
        for (std::size_t leg = 0; leg < legs; ++leg) {
            aimAlongStairs(leg, true);
            aimAlongStairs(leg, false);
        }
        for (std::size_t leg = 0; leg < legs; ++leg) {
            findDetour(leg);
        }
        for (const auto& [leg, detour] : m_detours) {
            aimAlong(leg, detour, true);
            aimAlong(leg, detour, false);
        }
        for (std::size_t leg = 0; leg < legs; ++leg) {
            // A mark that now points another way may have bent a clear leg into something.
            if (m_turned.contains(&startOf(leg)) || m_turned.contains(&startOf(leg + 1))) {
                findDetour(leg);
            }
            addWay(leg);
        }
        joinWays(legs);
        carryPaceOverStairs();
        return std::move(m_blocked);
    }

private:
    Station& startOf(std::size_t leg) const { return m_plan.stations.places[m_plan.stations.ofMark[leg]]; }

    std::size_t markAfter(std::size_t leg) const { return m_steps[(leg + 1) % m_plan.spec.marks.size()].mark; }

    /// Not one who stands on an end of the leg, since the author has put the mark there.
    std::vector<WalkMap::Pillar> pillarsOn(std::size_t leg) const {
        const auto found = m_bystanders.find(markAfter(leg));
        std::vector<WalkMap::Pillar> pillars =
            found == m_bystanders.end() ? std::vector<WalkMap::Pillar>() : found->second;
        std::erase_if(pillars, [&](const WalkMap::Pillar& pillar) {
            return std::min(pillar.distanceTo(startOf(leg).position), pillar.distanceTo(startOf(leg + 1).position)) < 0;
        });
        constexpr double roomForLoad = 0.15;
        for (WalkMap::Pillar& pillar : pillars) {
            pillar.radius += m_laden.contains(leg) && pillar.half == Vec3(0) ? roomForLoad : 0;
        }
        return pillars;
    }

    /// False for a leg that has no way, that goes nowhere, or that is far from any of the set.
    bool meetsSet(std::size_t leg) const {
        Bounds swept;
        swept.add(startOf(leg).position);
        swept.add(startOf(leg + 1).position);
        const Bounds reach = swept.grownBy(0.6 * swept.radius() + 1);
        const auto isNear = [&](const SetPiece& piece) {
            return piece.bounds.meets({{reach.min.x, -infinity, reach.min.z}, {reach.max.x, infinity, reach.max.z}});
        };
        return swept.radius() > 1e-6 && !m_direct.contains(leg) &&
               (std::ranges::any_of(m_ground.pieces(), isNear) || !pillarsOn(leg).empty());
    }

    RouteFinder finderFor(std::size_t leg) {
        Bounds region = m_setBounds;
        std::vector<WalkMap::Pillar> pillars = pillarsOn(leg);
        for (const WalkMap::Pillar& pillar : pillars) {
            const Vec3 reach = horizontal(Vec3(glm::length(pillar.half)));
            region.add(pillar.foot - reach);
            region.add(pillar.foot + reach);
        }
        m_map.setPillars(std::move(pillars));
        RouteFinder finder = finderBetween(m_map, region, startOf(leg).position, startOf(leg + 1).position);
        if (keepsOff(leg)) {
            finder.keepOffAtEnds();
        }
        if (m_squeezed.contains(leg)) {
            finder.squeezeThrough();
        }
        if (const auto sidelong = m_sidelong.find(leg); sidelong != m_sidelong.end()) {
            finder.giveWideBerth(sidelong->second);
        }
        return finder;
    }

    bool isByAction(std::size_t leg) const {
        const auto isOfAction = [&](std::size_t step) {
            return m_steps[step % m_steps.size()].role != PathStep::Role::Plain;
        };
        return isOfAction(leg) || isOfAction(leg + 1);
    }

    /// An action stands closer to the set than an author would.
    bool keepsOff(std::size_t leg) const { return isByAction(leg) && !m_cramped.contains(leg); }

    Trail naturalTrail(std::size_t leg) const {
        const Station& from = startOf(leg);
        const Station& to = startOf(leg + 1);
        return trailAlong({from.position, from.direction, to.position, to.direction});
    }

    void noteSqueeze(std::size_t leg) {
        const auto isNoted = [&](const BlockedLeg& each) { return each.mark == markAfter(leg); };
        if (m_squeezed.contains(leg) && std::ranges::none_of(m_blocked, isNoted)) {
            m_blocked.push_back({markAfter(leg), "the set leaves no way of 0.6 m or wider", true});
        }
    }

    void findDetour(std::size_t leg) {
        if (m_detours.contains(leg) || !meetsSet(leg)) {
            return;
        }
        const char* cause = "it is too far";
        if (!isTooFarToRoute(startOf(leg).position, startOf(leg + 1).position)) {
            RouteFinder finder = finderFor(leg);
            if (finder.isClear(naturalTrail(leg))) {
                noteSqueeze(leg);
                return;
            }
            if (std::optional<Trail> trail = finder.find()) {
                m_detours[leg] = std::move(*trail);
                noteSqueeze(leg);
                return;
            }
            // It asks for less. Someone who blocks the only way is walked into, which the review reports.
            if (m_laden.erase(leg) > 0 || (m_sidelong.contains(leg) && std::exchange(m_sidelong[leg], false)) ||
                (keepsOff(leg) && m_cramped.insert(leg).second) || m_bystanders.erase(markAfter(leg)) > 0 ||
                m_squeezed.insert(leg).second) {
                findDetour(leg);
                return;
            }
            const bool isOtherLevel = std::abs(startOf(leg + 1).position.y - startOf(leg).position.y) > 0.3;
            cause = isOtherLevel ? "the set leaves no way to its level, and a step may be too high"
                                 : "the set leaves no way";
            cause = finder.hasStart() ? cause : "there is no room to stand at the mark before it";
            cause = finder.hasGoal() ? cause : "there is no room to stand there";
        }
        m_direct.insert(leg);
        m_blocked.push_back({markAfter(leg), cause});
    }

    /// Of the leg as it leaves its first mark, or as it comes to its last, seen from above.
    Vec3 bearingOf(std::size_t leg, bool atStart) const {
        const auto detour = m_detours.find(leg);
        const Trail trail =
            detour != m_detours.end() ? detour->second : Trail{startOf(leg).position, startOf(leg + 1).position};
        const std::size_t span = std::min<std::size_t>(trail.size() - 1, 6);
        return unitOr(horizontal(atStart ? trail[span] - trail.front() : trail.back() - trail[trail.size() - 1 - span]),
                      Vec3(0));
    }

    /// A mark on a flight, or a step from it, points straight up or down it, so that the turn is made on the level.
    void aimAlongStairs(std::size_t leg, bool atStart) {
        Station& station = startOf(atStart ? leg : leg + 1);
        const Vec3 chord = startOf(leg + 1).position - startOf(leg).position;
        if (station.speed == 0 || station.pinnedVelocity || std::abs(chord.y) < 0.3) {
            return;
        }
        for (const double along : {0.0, atStart ? stepFromStairs : -stepFromStairs}) {
            const Vec3 above = station.position + unitOr(horizontal(chord), Vec3(0)) * along + unitY * 0.6;
            const std::optional<Ground::Hit> tread = m_ground.hitBy({above, -unitY}, 1.2);
            if (tread && tread->owner != 0 && kindsIn(m_graph, tread->owner).front() == kinds::stairs) {
                const Vec3 upward = unitOr(horizontal(restingFrameOf(m_graph, tread->owner).rotation * unitZ), unitZ);
                station.direction = chord.y > 0 ? upward : -upward;
                m_byStairs.insert(&station);
                if (along == 0) {
                    m_onTreads.insert(&station);
                }
                return;
            }
        }
    }

    /// A mark that is passed is aimed between its two legs, unless one of those is clear as it is and the detour can
    /// be joined to it.
    void aimAlong(std::size_t leg, const Trail& detour, bool atStart) {
        Station& station = startOf(atStart ? leg : leg + 1);
        if (station.speed == 0 || station.pinnedVelocity) {
            return;
        }
        const std::optional<std::size_t> other = legBeside(leg, atStart);
        const Vec3 own = bearingOf(leg, atStart);
        if (other && !m_detours.contains(*other) && glm::dot(own, station.direction) > 0.3) {
            RouteFinder finder = finderFor(leg);
            if (joinedTo(detour, station.direction, atStart, finder)) {
                return;
            }
        }
        station.direction = unitOr(own + (other ? bearingOf(*other, !atStart) : Vec3(0)), sideways(unitOr(own, unitZ)));
        // With no room to bend the detour, the clear leg takes the whole turn.
        if (other && !m_detours.contains(*other) && glm::dot(own, station.direction) > 0.7) {
            RouteFinder finder = finderFor(leg);
            station.direction = joinedTo(detour, station.direction, atStart, finder) ? station.direction : own;
        }
        m_turned.insert(&station);
    }

    /// The one before it that goes anywhere, or the one after.
    std::optional<std::size_t> legBeside(std::size_t leg, bool before) const {
        const std::size_t legs = m_plan.stations.ofMark.size() - 1;
        for (std::size_t tried = 1; tried < legs; ++tried) {
            if (!m_plan.spec.loop && leg == (before ? 0 : legs - 1)) {
                break;
            }
            leg = (before ? leg + legs - 1 : leg + 1) % legs;
            if (&startOf(leg) != &startOf(leg + 1)) {
                return leg;
            }
        }
        return std::nullopt;
    }

    void addWay(std::size_t leg) {
        if (!meetsSet(leg)) {
            return;
        }
        const auto detour = m_detours.find(leg);
        Trail trail = detour == m_detours.end() ? naturalTrail(leg) : detour->second;
        if (detour != m_detours.end()) {
            RouteFinder finder = finderFor(leg);
            for (const bool atStart : {true, false}) {
                if (const Vec3& direction = startOf(atStart ? leg : leg + 1).direction; direction != Vec3(0)) {
                    trail = joinedTo(trail, direction, atStart, finder).value_or(trail);
                }
            }
        }
        const bool meetsStairs = m_byStairs.contains(&startOf(leg)) || m_byStairs.contains(&startOf(leg + 1));
        if (const bool isLevel = layOn(m_ground, trail); !isLevel || meetsStairs || detour != m_detours.end()) {
            m_plan.ways[leg] = wayAlong(trail, isByAction(leg), m_map.body());
        }
    }

    /// Where a way meets a mark that is passed, the mark takes its slope, and its pace unless it has one of its own.
    void joinWays(std::size_t legs) {
        for (std::size_t leg = 0; leg < legs; ++leg) {
            const auto way = m_plan.ways.find(leg);
            for (const bool atStart : {true, false}) {
                Station& station = startOf(atStart ? leg : leg + 1);
                if (way == m_plan.ways.end() || station.speed == 0 || station.pinnedVelocity) {
                    continue;
                }
                const Waypoint& end = atStart ? way->second.front() : way->second.back();
                const std::optional<std::size_t> other = legBeside(leg, atStart);
                const double rise = !other || m_plan.ways.contains(*other) ? end.direction.y : 0;
                station.direction =
                    unitOr(horizontal(station.direction), unitZ) * std::sqrt(1 - rise * rise) + unitY * rise;
                station.speed =
                    station.speedIsFree ? std::min(station.speed, end.limitFor(m_plan.spec.cruise)) : station.speed;
            }
        }
    }

    /// The speed at which the leg would be travelled on the level.
    double levelPaceOf(std::size_t leg) const {
        const double pace = std::max(startOf(leg).wish(m_plan.spec.cruise), startOf(leg + 1).wish(m_plan.spec.cruise));
        return pace > 0 ? pace : m_plan.spec.cruise;
    }

    /// Of `speed` on the level, on a flight that has a walker slow to `share`. One in a hurry loses less.
    double hurriedShare(double share, double speed) const {
        return share < 1 ? share * glm::mix(1.0, 1.2, saturate((speed / m_plan.spec.cruise - 1) / 0.25)) : share;
    }

    /// One who comes to a flight at a jog hurries up it, and the speed of a mark on it is kept up, as far as legs can.
    void carryPaceOverStairs() {
        constexpr double quickestClimb = 1.45;
        for (auto& [leg, way] : m_plan.ways) {
            const double pace = levelPaceOf(leg);
            double kept = 0;
            for (const Station* end : {&startOf(leg), &startOf(leg + 1)}) {
                if (m_onTreads.contains(end) && !end->speedIsFree) {
                    kept = std::max(kept, std::min(end->speed, quickestClimb));
                }
            }
            for (Waypoint& point : way) {
                point.paceShare = std::max(hurriedShare(point.paceShare, pace), kept / pace);
            }
        }
    }

    Graph& m_graph;
    PathPlan& m_plan;
    const std::vector<PathStep>& m_steps;
    Bystanders m_bystanders;
    const Ground& m_ground;
    Bounds m_setBounds;
    WalkMap m_map;
    std::map<std::size_t, Trail> m_detours;
    std::set<std::size_t> m_direct;   ///< The legs that have no way, or need none.
    std::set<std::size_t> m_cramped;  ///< Those that must brush the set at their ends.
    std::set<std::size_t> m_squeezed; ///< The legs that have no way with room for the shoulders.
    /// Those with a `facing`, on which knees and what is carried stick out to the side; and whether there is room for
    /// that.
    std::map<std::size_t, bool> m_sidelong;
    std::set<std::size_t> m_laden; ///< Those on which what is carried gets room beside people, if there is any.
    std::set<const Station*> m_turned;
    std::set<const Station*> m_byStairs;
    std::set<const Station*> m_onTreads; ///< Of those, the ones that are on the flight itself.
    std::vector<BlockedLeg> m_blocked;
};

} // namespace

const std::optional<BodySize>& routedBodyOf(Graph& graph, Uid actor) {
    return graph.get<findRoutedBody>(actor);
}

std::optional<Trail> trailBetween(Graph& graph, const BodySize& body, const Vec3& from, const Vec3& to,
                                  std::vector<WalkMap::Pillar> pillars) {
    if (isTooFarToRoute(from, to)) {
        return std::nullopt;
    }
    WalkMap map = walkMapOf(graph, body);
    map.setPillars(std::move(pillars));
    RouteFinder finder = finderBetween(map, groundOf(graph).bounds(), from, to);
    const Trail straight = evenlySpaced({from, to});
    return finder.isClear(straight) ? straight : finder.find();
}

std::vector<BlockedLeg> routePlan(Graph& graph, Uid actor, PathPlan& plan, const BodySize& body) {
    return PlanRouter(graph, actor, plan, body).route();
}

} // namespace hitmark
