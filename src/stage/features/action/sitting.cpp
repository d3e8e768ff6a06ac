// Stages `sit`, `lie` and `stand`.

#include "stage/compiler/figure.h"
#include "stage/features/action/carrying.h"
#include "stage/features/action/clutter.h"
#include "stage/features/action/descent.h"
#include "stage/features/action/meeting.h"
#include "stage/features/action/reaching.h"
#include "stage/features/action/way_out.h"
#include "stage/features/path/bystanders.h"
#include "stage/features/path/estimate.h"
#include "stage/features/place/place.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// The seats of the thing that others have at about the same time, and those that they have at all.
struct TakenSeats {
    std::vector<Vec3> meanwhile;
    std::vector<Vec3> ever;
};

constexpr double costOfGoingThrough = 20;

/// Whoever comes first chooses first.
TakenSeats seatsTakenOn(const ActionSite& site, Uid thing) {
    Graph& graph = site.graph;
    TakenSeats taken;
    for (const WrittenAction& other : actionsNaming(graph, thing)) {
        if ((other.kind != kinds::sit && other.kind != kinds::lie) || other.mark.element == site.mark.element ||
            roughOrderOf(graph, other.mark) > roughOrderOf(graph, site.mark)) {
            continue;
        }
        const Staging& staging = stagingOf(graph, other.mark);
        if (!staging.seat || staging.seat->thing != thing) {
            continue;
        }
        const Transform root =
            staging.seat->thingFrame.rigidInverse() * staging.stance.frame() * rootOf(staging.seat->pose());
        const bool isMeanwhile = roughSittingAt(graph, other.mark).end > roughSittingAt(graph, site.mark).start;
        for (const double along : staging.seat->lies ? std::vector{-0.7, -0.35, 0.0, 0.35, 0.7} : std::vector{0.0}) {
            (isMeanwhile ? taken.meanwhile : taken.ever).push_back(root.apply(unitZ * along));
        }
    }
    return taken;
}

/// One on each long side, level with where the hips will lie.
std::vector<Seat> edgesOf(const Berth& berth, const Player& player) {
    const double toHips =
        std::min(player.height() - player.size * player.rig->hipCenter().y + 0.1, 0.55 * berth.length);
    std::vector<Seat> edges;
    for (const double side : {1.0, -1.0}) {
        edges.push_back(
            {.edge = berth.head * Transform{{side * berth.width / 2, 0, toHips}, yawRotation(side * pi / 2)},
             .depth = berth.width,
             .toSides = {infinity, infinity}});
    }
    return edges;
}

/// Of a table that a sitter's hands would meet, in the scene.
double tableTopAt(const Room& room, const Transform& edge) {
    double top = -infinity;
    for (const double ahead : {0.05, 0.25}) {
        const double height = room.ground().heightAt(edge.apply(unitZ * ahead), 0.6);
        top = height > edge.position.y + 0.1 ? std::max(top, height) : top;
    }
    return top;
}

/// On a chair that is pushed in, the lap is under the table. The hands are on their places there only while the sitter
/// faces it, since one of those is behind the back of someone who sits sideways.
void restHandsOnTable(Descent& descent, const Player& player, const Room& room, const Seat& seat, double enteredSide) {
    const double top = tableTopAt(room, seat.edge);
    if (top == -infinity) {
        return;
    }
    double rim = -seat.depth;
    while (rim < 0.25 && room.ground().heightAt(seat.edge.apply(unitZ * rim), 0.6) < top - 0.01) {
        rim += 0.02;
    }
    // The arms would be at full stretch, so the hands stay in the lap.
    if (rim > 0.19) {
        return;
    }
    const double start = descent.moves.firstStart();
    for (std::size_t side = 0; side < 2; ++side) {
        const double sign = signOfSide(side);
        Transform wrist = seat.edge * Transform{{0.3 * sign * player.arm(), 0, rim + 0.03},
                                                handFrame(side, Vec3(-0.55 * sign, -0.12, 1), -unitY)};
        wrist.position.y = top + player.size * player.rig->palmDepth + 0.014;
        HandPose onTable = handAt(wrist, 0.15);
        onTable.elbowOut = 0.5;
        HandPose raised = handInFront(side, handFrame(side, Vec3(-0.5 * sign, 0, 1), -unitY), 0.2);
        raised.wrist.position.z = 0.3;
        raised.lowest = (wrist.position.y - room.floorUnder(seat.edge.position, 0).y + 0.03) / player.size;
        Moves<HandPose>& hand = descent.moves.resting[side];
        if (sign != enteredSide && rim < -0.04) {
            // With no room between the hip and the table, the nearer hand takes some weight on it, ahead of the body.
            HandPose leaning = onTable;
            leaning.elbowOut = 0.1;
            leaning.wrist = seat.edge * Transform{{0.65 * enteredSide * player.arm(), 0, rim + 0.07},
                                                  handFrame(side, Vec3(enteredSide, -0.12, 0.3), -unitY)};
            leaning.wrist.position.y = wrist.position.y;
            hand = {};
            hand.add(start - 0.2, start + 0.5, raised);
            hand.add(start + 0.3, start + 1.1, leaning);
            hand.add(-0.9, 0.1, onTable);
        } else {
            hand.add(-1.35, -0.6, raised);
            hand.add(-0.45, 0.35, onTable);
        }
    }
}

class SeatFinder {
public:
    SeatFinder(const ActionSite& site, Uid thing, const WayOut& wayOut)
        : m_site(site), m_thing(thing), m_tops(site.graph, thing, site.frameOfThing(thing)),
          m_berth(site.element.kind == kinds::lie ? m_tops.berth() : std::nullopt), m_room(roomAround()),
          m_clutter(clutterAround(site, thing)), m_wayOut(wayOut) {}

    Staging stage() {
        const Player& player = m_site.player();
        const std::string name = m_site.nameOf(m_thing);
        if (!m_berth && m_site.element.kind == kinds::lie) {
            return m_site.missed(fmt::format("{} has no level place to lie on", name));
        }
        if (m_berth && m_berth->length < 0.8 * player.height()) {
            return m_site.missed(
                fmt::format("{} is {:.2f} m too short to lie on", name, 0.8 * player.height() - m_berth->length));
        }
        const std::vector<Seat> seats = m_berth ? edgesOf(*m_berth, player) : m_tops.seats();
        const TakenSeats taken = seatsTakenOn(m_site, m_thing);
        std::string why = fmt::format("{} has no level place to sit on; give it a <seat>", name);
        for (const Seat& seat : seats) {
            const auto isOnIt = [&](const Vec3& other) {
                return glm::length(horizontal(other - seat.edge.apply(-unitZ * 0.25))) < 0.42;
            };
            if (std::ranges::any_of(taken.meanwhile, isOnIt)) {
                why = fmt::format("every place on {} is taken", name);
                continue;
            }
            if (const Uid left = thingLeftOn(seat); left != 0) {
                why = fmt::format("{} is on it", m_site.nameOf(left));
                continue;
            }
            // People take the ends of a sofa first.
            const bool isInMiddle = seats.size() == 3 && std::abs(seat.edge.position.x) < 0.2;
            const double excess = addWaysOnto(seat, (std::ranges::any_of(taken.ever, isOnIt) ? 3 : 0) +
                                                        (isInMiddle ? 1 : 0) + costOfFacing(seat));
            why = excess > 0 ? fmt::format("{} is {:.2f} m too high to get on to", name, excess)
                             : fmt::format("there is no room to stand by {}", name);
        }
        if (m_ways.empty()) {
            return m_site.missed(why);
        }
        return m_site.firstThatWorks(m_spots, name,
                                     [&](const SpotCandidate& spot) { return Attempt{0, stagingFor(spot)}; });
    }

private:
    /// The set has the thing where it starts, and it may have been driven off since.
    Room roomAround() const {
        std::vector<SetPiece> pieces;
        for (const SetPiece& piece : m_site.room.ground().pieces()) {
            if (piece.owner != m_thing) {
                pieces.push_back(piece);
            }
        }
        pieces.push_back(m_tops.pieceInScene());
        return m_site.room.withGround(Ground(m_site.room.ground().level(), std::move(pieces)));
    }

    /// A stool may be sat on any way round. One faces the table or the fire that it is drawn up to, or else whoever
    /// comes to talk.
    double costOfFacing(const Seat& seat) const {
        constexpr double widestStool = 0.8;
        const Vec3 size = m_tops.pieceInScene().bounds.size();
        if (seat.hasBack || std::max(size.x, size.z) > widestStool || m_site.element.has(prop::standingAngle)) {
            return 0;
        }
        const Transform& frame = m_tops.frame();
        double least = 1.3;
        Vec3 way(0);
        for (const SetPiece& piece : m_room.ground().pieces()) {
            const Vec3 offset = glm::clamp(frame.position, piece.bounds.min, piece.bounds.max) - frame.position;
            const bool isLowThing =
                kindsIn(m_site.graph, piece.owner).front() == kinds::actor && piece.bounds.size().y < 1.25 &&
                likenessOf(m_site.graph, piece.owner).model != likenessOf(m_site.graph, m_thing).model;
            if (isLowThing && glm::length(offset) < least && glm::length(horizontal(offset)) > 0) {
                least = glm::length(offset);
                way = horizontal(offset);
            }
        }
        const Vec3 front = frame.rotation * seat.edge.rotation * unitZ;
        constexpr double talkingDistance = 4;
        constexpr double drawnUp = 0.6;
        const std::optional<Vec3> other = nearestStanding(m_site.graph, roughSittingAt(m_site.graph, m_site.mark),
                                                          m_site.mark.element, frame.position);
        const Vec3 toOther = horizontal(other.value_or(frame.position) - frame.position);
        if (other && glm::length(toOther) < talkingDistance && least > drawnUp &&
            (way == Vec3(0) || angleBetween(way, toOther) > pi / 2)) {
            return 1.5 * costOfWrongSide * angleBetween(toOther, front);
        }
        return way == Vec3(0) ? 0 : 1.5 * angleBetween(way, front);
    }

    /// 0 for none. What no action handles, such as a cushion, is meant to be there.
    Uid thingLeftOn(const Seat& seat) const {
        const Vec3 middle = m_tops.frame().apply(seat.edge.apply(-unitZ * std::min(seat.depth / 2, 0.25)));
        const Bounds taken{middle + Vec3(-0.2, 0.005, -0.2), middle + Vec3(0.2, 0.1, 0.2)};
        const auto found = std::ranges::find_if(m_clutter, [&](const Clutter& each) {
            return isHandled(m_site.graph, each.thing) && each.bounds.meets(taken);
        });
        return found == m_clutter.end() ? 0 : found->thing;
    }

    /// One gets up the same way, and would rather not do so into someone who has come to stand there meanwhile.
    double costOfLeavingBy(const Stance& stance) const {
        const double time = roughSittingAt(m_site.graph, m_site.mark).end;
        double cost = 0;
        for (const WalkMap::Pillar& other : peopleStandingAt(m_site.graph, time, m_site.mark.element)) {
            cost += 3 * std::max(0.8 - other.distanceTo(stance.position), 0.0);
        }
        return cost;
    }

    /// How far the goal is to the seat's left. A bed or a wall can make the other side the shorter way, and that is
    /// then where it counts as being.
    double asideOfGoal(const Seat& seat) const {
        constexpr double worthwhile = 0.8;
        const double aside = seat.edge.unapply(m_wayOut.goal).x;
        if (m_wayOut.weight < costOfWrongSide || seat.isInCab || seat.toSides[0] + seat.toSides[1] > 1) {
            return aside;
        }
        const auto metresFrom = [&](double side) {
            const Vec3 beside = seat.edge.apply({0.55 * side, -0.1, -seat.depth / 2});
            return m_site.metresToWalk(m_room.floorUnder(beside, 0), m_wayOut.goal);
        };
        const double left = metresFrom(1);
        const double right = metresFrom(-1);
        return left + worthwhile < right ? 1 : (right + worthwhile < left ? -1 : aside);
    }

    /// Whether anyone but the goal is within so many metres on that side, by the time that the sitter gets up.
    bool standsOnSide(const Seat& seat, double side, double metres) const {
        const auto isThere = [&](const WalkMap::Pillar& other) {
            const bool isGoal = other.distanceTo(m_wayOut.goal) < 0.1;
            return !isGoal && other.distanceTo(seat.edge.position) < metres &&
                   side * seat.edge.unapply(other.foot).x > 0;
        };
        const TimeSpan sitting = roughSittingAt(m_site.graph, m_site.mark);
        return std::ranges::any_of(peopleStandingAt(m_site.graph, sitting.end, m_site.mark.element), isThere);
    }

    /// Of having to walk round the seat afterwards. That is no fault if someone stands on the other side by then.
    double costOfSide(const Seat& seat, double side, double goalAside) const {
        constexpr double inTheWay = 1.3;
        const double aside = side * goalAside;
        if (aside >= 0 || m_wayOut.weight == 0 || standsOnSide(seat, -side, inTheWay)) {
            return 0;
        }
        return m_wayOut.weight * saturate(-aside / 0.15);
    }

    /// A brush with the furniture is avoided, and going through it far more so.
    double costOfIntruding(const Descent& descent, const Stance& stance, bool isFromSide) const {
        constexpr double deep = 0.022;
        const Player& player = m_site.player();
        const auto timeAt = [&](double step) {
            return glm::mix(descent.moves.firstStart(), descent.settled, 0.09 + 0.065 * step);
        };
        int brushes = 0;
        for (int step = 0; step <= 14; ++step) {
            brushes += m_room.intrusionsAt(player, descent.moves, stance, timeAt(step), false);
        }
        // A foot can pass through a table's leg between two of those moments.
        int passes = 0;
        const long ticks = isFromSide ? std::lround(28 * (descent.settled - timeAt(0))) : 0;
        for (long tick = 0; tick < ticks; ++tick) {
            const double time = timeAt(0) + static_cast<double>(tick) / 28;
            const Transform frame = player.frameAt(stance) * descent.moves.rootAt(time);
            passes += m_room.intrusionsOf(player, player.postureIn(descent.moves, stance, time), frame, deep, false);
        }
        return 1.2 * brushes + (passes > 0 ? costOfGoingThrough + 0.1 * passes : 0);
    }

    /// Returns by how much the seat is too high, if it is.
    double addWaysOnto(const Seat& seat, double cost) {
        const Player& player = m_site.player();
        Seat placed = seat;
        placed.edge = m_tops.frame() * seat.edge;
        const double goalAside = asideOfGoal(placed);
        double excess = 0;
        double leastCost = infinity;
        for (const SeatEntry& entry : entriesOf(player, placed)) {
            if (entry.swivels && leastCost < entry.cost + costOfSide(placed, entry.side, goalAside)) {
                continue;
            }
            const Vec3 over = entry.stance.position;
            const Stance stance{m_room.floorUnder(over - unitY * 0.1, 0), entry.stance.heading};
            // A vehicle has a sill and a frame to climb by.
            const double inHipHeights = seat.isInCab ? 1.9 : 1.25;
            excess = over.y - stance.position.y - inHipHeights * player.size * player.rig->hipCenter().y;
            if (excess > 0 || !m_room.fits(player, stance, -0.005)) {
                continue;
            }
            // It has to turn round there, which needs room of anything but the seat.
            const bool canTurn =
                m_room.without(m_thing).fits(player, {stance.position, stance.heading + pi / 2}, 0.05) &&
                m_room.without(m_thing).fits(player, {stance.position, stance.heading - pi / 2}, 0.05);
            if (!canTurn && entry.side == 0 && seat.toSides[0] + seat.toSides[1] < infinity) {
                continue;
            }
            Descent descent =
                descentOnto(player, m_room, placed, {.stance = stance, .side = entry.side, .swivels = entry.swivels});
            if (m_berth) {
                addLyingDown(descent, player, m_tops, *m_berth, placed, stance);
            }
            if (entry.swivels && isStill(m_site.graph, m_thing)) {
                restHandsOnTable(descent, player, m_room.without(m_thing), placed, entry.side);
            }
            // Into a cab, every way goes through the bodywork.
            const double intruding = seat.isInCab ? 0 : costOfIntruding(descent, stance, entry.side != 0);
            // From beside the seat, a hop would have to carry one sideways through the air.
            const double ownCost = entry.cost + intruding + costOfSide(placed, entry.side, goalAside) +
                                   (descent.hops && entry.side != 0 ? 4 : 0);
            // A frame may stand out beyond the cushion, and catch a heel in the turn.
            const bool isTight =
                entry.side == 0 && !m_room.fits(player, {stance.position, stance.heading + pi}, 0.13 * player.leg());
            m_spots.push_back({stance,
                               cost + ownCost + (canTurn ? 0 : 1.5) + (isTight ? 0.2 : 0) +
                                   m_site.costOf(stance, m_tops.frame()) + costOfLeavingBy(stance),
                               static_cast<int>(m_ways.size())});
            leastCost = std::min(leastCost, ownCost);
            m_ways.push_back({std::move(descent), tableTopAt(m_room.without(m_thing), placed.edge)});
            // The others from this side are only for where this one does not fit.
            if (intruding == 0 && !isTight && entry.side == 0 && !m_site.element.has(prop::standingAngle)) {
                break;
            }
        }
        return excess;
    }

    Staging stagingFor(const SpotCandidate& spot) const {
        const Player& player = m_site.player();
        const WayOn& way = m_ways[static_cast<std::size_t>(spot.variant)];
        const double pace = m_site.element.value(prop::pace);
        auto seated =
            std::make_shared<Seated>(Seated{.thing = m_thing,
                                            .thingFrame = m_site.frameOfThing(m_thing),
                                            .lies = m_berth.has_value(),
                                            .descent = way.descent.moves,
                                            .settled = way.descent.settled,
                                            .tableTop = (way.tableTop - spot.stance.position.y) / player.size});
        const auto [rise, riseSeconds] = riseFrom(way.descent);
        seated->rise.append(rise, [&](double time) { return time / pace; });
        seated->riseSeconds = riseSeconds / pace;

        Staging staging = m_site.stagingAt(spot);
        staging.keepsFacing = false;
        staging.moves = way.descent.moves;
        const double start = staging.moves.firstStart();
        addCarryingAt(staging.moves, start, start + 0.6, player, staging.hands, seated.get());
        if (m_site.origin) {
            // Slow, and only part of the way: the seat is at the sitter's feet, and a full glance would be a jerk.
            const Vec3 seat = player.frameAt(spot.stance).apply(seated->pose().shift + player.rig->hipCenter());
            staging.moves.gaze.add(start - 1.9, start - 1.2, {seat, 0.5});
            staging.moves.gaze.add(start - 0.9, start - 0.1, {});
        }
        staging.lead = way.descent.pause - start;
        staging.follow = 0.7 * way.descent.settled;
        staging.seat = std::move(seated);
        return staging;
    }

    struct WayOn {
        Descent descent;
        double tableTop = 0;
    };

    const ActionSite& m_site;
    Uid m_thing;
    Tops m_tops;
    std::optional<Berth> m_berth;
    Room m_room;
    std::vector<Clutter> m_clutter;
    WayOut m_wayOut;
    std::vector<SpotCandidate> m_spots;
    std::vector<WayOn> m_ways;
};

} // namespace

Staging stageSit(const ActionSite& site, Uid thing) {
    const std::shared_ptr<const Seated>& seat = site.self.seat;
    if (seat && seat->thing == thing && seat->lies == (site.element.kind == kinds::lie) &&
        !site.element.has(prop::standingAngle)) {
        return site.unmoved();
    }
    constexpr double fewSteps = 1.2;
    Staging usual = SeatFinder(site, thing, wayOutOf(site)).stage();
    const bool isFree = !site.origin && usual.seat && !site.element.has(prop::standingAngle) &&
                        solvesPathInWorld(site.graph, site.mark.element);
    const double metres = isFree ? metresToFetch(site, usual) : 0;
    if (metres < fewSteps) {
        return usual;
    }
    // A child has to get down for what an adult would reach, and the chair's other side may be nearer to that.
    const Transform sitter = usual.end.frame() * rootOf(usual.seat->pose());
    const Vec3 otherSide = sitter.apply(sitter.unapply(usual.stance.position) * Vec3(-1, 1, 1));
    Staging other = SeatFinder(site, thing, {otherSide, costOfWrongSide}).stage();
    return other.seat && metresToFetch(site, other) < metres - 0.5 ? other : usual;
}

Staging stageStand(const ActionSite& site) {
    Staging staging = site.unmoved();
    if (staging.seat) {
        staging.stance = staging.end = standingPlaceAfter(site.graph, {site.mark.element, site.mark.mark - 1});
        staging.seat = nullptr;
    }
    return staging;
}

} // namespace hitmark
