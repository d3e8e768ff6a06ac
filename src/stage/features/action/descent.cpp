#include "stage/features/action/descent.h"

namespace hitmark {

namespace {

/// How far in from the edge the hips go, in metres: back to the seat's back, unless the calves meet the edge first.
double insetOf(const Player& player, const Seat& seat) {
    const ActingRig& rig = *player.rig;
    const double byCalves = player.size * (rig.thighLength - 1.05 * rig.thighRadius);
    const double byBack =
        seat.hasBack ? seat.depth - player.size * rig.seatDepth : std::min(0.58 * seat.depth, 0.75 * byCalves);
    return seat.written.value_or(std::max(std::min(byCalves, byBack), 0.04));
}

FootPlace footAt(const Transform& ankle, double lift, double heel = 0) {
    return {.anchor = FootPlace::Anchor::Base, .ankle = ankle, .heel = heel, .lift = lift};
}

/// Works in the base's space, in which the sitter faces +Z.
class DescentBuilder {
public:
    /// The foot on the side `leading` comes to rest a little ahead of the other.
    DescentBuilder(const Player& player, const Room& room, const Seat& seat, const SeatEntry& entry,
                   std::size_t leading)
        : m_rig(*player.rig), m_entry(entry), m_leg(m_rig.legLength()), m_isSill(seat.isSill) {
        const Transform base = player.frameAt(entry.stance);
        m_edge = base.unapply(seat.edge.position);
        const double inset = insetOf(player, seat) / player.size;
        m_hips = m_edge + Vec3(0, m_rig.seatDrop, -inset);
        m_seated = {.shift = m_hips - m_rig.hipCenter(), .lean = 0.1, .nod = 0.03, .rested = 1};
        const double gap = seat.depth / player.size - inset - std::max(m_rig.seatDepth, m_rig.backDepth);
        if (seat.hasBack && gap > 0.03 * m_leg && gap < 0.25 * m_leg) {
            m_seated.recline = std::min(gap / (0.42 * m_leg), 0.36);
            m_seated.lean = m_seated.recline / 3;
            m_seated.nod = 0.6 * m_seated.recline;
        }
        const Vec3 footwell = base.apply(m_edge + Vec3(0, -0.1, 0.2) * m_leg);
        constexpr double depthOfCab = 0.2;
        m_floor = seat.isInCab ? m_edge.y - depthOfCab / player.size : base.unapply(room.floorUnder(footwell, 0)).y;
        placeFeet(inset, leading);
    }

    Descent build() {
        if (m_hips.y > m_rig.hipCenter().y - 0.16 * m_leg) {
            hop();
        } else {
            if (m_entry.side != 0) {
                stepIn();
            } else {
                lower();
            }
            if (m_perches) {
                slideBack();
            }
        }
        m_descent.moves.stance.add(-0.08, 0.75, m_seated);
        m_descent.settled = 0.95;
        for (Moves<HandPose>& hand : m_descent.moves.resting) {
            hand.add(m_perches ? -1.7 : -1.05, m_perches ? -0.9 : -0.25,
                     {.anchor = HandPose::Anchor::Thigh, .curl = 0.2, .elbowOut = 0.15});
        }
        return m_descent;
    }

private:
    /// Flat on the floor; or for shorter legs on their toes, or hanging.
    void placeFeet(double inset, std::size_t leading) {
        const double along = std::min(inset / m_rig.thighLength, 1.0);
        const double thighAtEdge = m_rig.thighRadius * glm::mix(1.05, 0.7, along);
        const double lowestKnee = m_hips.y - (m_rig.seatDrop - thighAtEdge + 0.004 * m_leg) / std::max(along, 0.3);
        for (std::size_t side = 0; side < 2; ++side) {
            const Transform standing = m_rig.ankleIn(m_rig.standing, side);
            const double lack = lowestKnee - (m_floor + standing.position.y + 0.99 * m_rig.shinLength);
            const double knee = std::max(lowestKnee, lowestKnee - lack);
            const double sag = std::min(std::abs(m_hips.y - knee), 0.9 * m_rig.thighLength);
            // Knees that are high go forward, and the two feet are not quite level.
            const double ahead = std::sqrt(m_rig.thighLength * m_rig.thighLength - sag * sag) +
                                 std::clamp(-lack, 0.0, 0.12 * m_leg) + (side == leading ? 0.05 : 0.01) * m_leg;
            const Vec3 ankle(m_hips.x + 1.2 * standing.position.x, m_floor + standing.position.y,
                             std::max(m_hips.z + ahead, m_edge.z + 0.9 * m_rig.thighRadius));
            const double footLength = m_rig.soles[side].ball.z;
            m_dangles = lack > 0.42 * footLength;
            m_perches = m_entry.side == 0 ? m_dangles : lack > 0.012 * m_leg;
            m_feet[side] =
                footAt({ankle, standing.rotation}, 0.035 * m_leg, std::asin(std::clamp(lack / footLength, 0.0, 0.42)));
            if (m_dangles) {
                m_feet[side] =
                    footAt({ankle + unitY * lack, glm::angleAxis(0.3, unitX) * standing.rotation}, 0.02 * m_leg);
            }
        }
    }

    /// Where the weight first comes down. Legs that are too short for the seat stay on the floor by perching.
    Vec3 landing() const {
        return m_perches ? Vec3(m_hips.x, m_hips.y, m_edge.z - 0.02 * m_leg) - m_rig.hipCenter() : m_seated.shift;
    }

    TrunkPose partWay(const Vec3& shares, double lean, double rested) const {
        return {.shift = landing() * shares, .lean = lean, .rested = rested};
    }

    /// The hips go back before they go down, and the chest stays over the feet.
    void lower() {
        Choreography& moves = m_descent.moves;
        moves.stance.add(-1.25, -0.35, partWay({1, 0.5, 0.55}, m_perches ? 0.55 : 0.85, 0.4));
        moves.stance.add(-0.75, 0, partWay(Vec3(1), m_perches ? 0.4 : 0.62, 1));
        if (!m_perches) {
            // Short shins take the heels up as the thighs meet the seat.
            for (std::size_t side = 0; side < 2 && m_feet[side].heel > 0; ++side) {
                moves.footing[side].add(-0.55, -0.05,
                                        {.anchor = FootPlace::Anchor::Below, .heel = 1.3 * m_feet[side].heel});
            }
            moves.footing[0].add(0.2, 0.58, m_feet[0]);
            moves.footing[1].add(0.55, 0.93, m_feet[1]);
        }
        m_descent.pause = 0.1;
    }

    void stepIn() {
        Choreography& moves = m_descent.moves;
        const std::size_t inner = m_entry.side > 0 ? 1 : 0;
        // Tall thighs go in low, to pass under a table.
        const double low = std::clamp(-2.4 * landing().y - 0.4, 0.4, 0.76);
        constexpr double lean = 0.4;
        TrunkPose between = partWay({0.72, low, 0}, lean, 0.4);
        between.shift.z = m_edge.z + (m_perches ? 0.09 : -0.12) * m_leg - m_rig.hipCenter().z;
        // The knees stay bent while the feet are apart.
        const double aside = std::abs(landing().x);
        TrunkPose first = partWay({0.2, 0.3 * low, 0}, 0.6 * lean, 0);
        first.shift.y = std::min(first.shift.y, -m_rig.sinkFor(0.5 * aside));
        between.shift.y = std::min({between.shift.y, first.shift.y, -m_rig.sinkFor(0.7 * aside)});
        between.shift.x *= m_perches ? 0.9 : 1;
        first.shift.z = 0.85 * std::max(between.shift.z, 0.0);
        moves.stance.add(-2.05, -1.3, first);
        moves.stance.add(-1.6, -0.65, between);
        moves.stance.add(-0.85, 0, partWay(Vec3(1), 0.9 * lean, 1));
        for (const auto& [side, start] : {std::pair(inner, -1.85), std::pair(1 - inner, -1.1)}) {
            FootPlace step = m_feet[side];
            const Transform standing = m_rig.ankleIn(m_rig.standing, side);
            if (m_perches) {
                step = footAt({{step.ankle.position.x, m_floor + standing.position.y, m_edge.z + 0.24 * m_leg},
                               standing.rotation},
                              0);
            }
            // The feet stop short, and follow once the seat has the weight.
            step.ankle.position.x -= 0.36 * landing().x;
            step.lift = 0.035 * m_leg + 0.6 * std::max(m_floor, 0.0);
            // Round the corner of the seat.
            step.bow = unitZ * (0.45 * std::max(step.ankle.position.z - standing.position.z, 0.0));
            moves.footing[side].add(start, start + 0.62, step);
        }
        if (!m_perches) {
            moves.footing[inner].add(0.05, 0.5, m_feet[inner]);
            moves.footing[1 - inner].add(0.45, 0.9, m_feet[1 - inner]);
        }
        m_descent.pause = 0.25;
    }

    /// From the perch, with the feet coming up first.
    void slideBack() {
        constexpr double seconds = 0.65;
        Choreography moves;
        moves.append(m_descent.moves, [](double time) { return time - seconds; });
        moves.stance.add(0.05 - seconds, 0, {.shift = m_seated.shift, .lean = 0.25, .rested = 1});
        moves.footing[0].add(-0.12 - seconds, -0.14, m_feet[0]);
        moves.footing[1].add(-0.06 - seconds, -0.08, m_feet[1]);
        m_descent.moves = std::move(moves);
        m_descent.landed = -seconds;
    }

    /// On to a seat that is about as high as the hips, or higher.
    void hop() {
        Choreography& moves = m_descent.moves;
        moves.stance.add(-1.35, -0.82, {.shift = Vec3(0, -0.06, 0) * m_leg, .lean = 0.4});
        TrunkPose up{.shift = m_seated.shift * Vec3(0.25, 1, 0), .lean = 0.3, .rested = 1};
        up.shift.y = std::max(up.shift.y + (m_isSill ? 0 : 0.08) * m_leg, -0.02 * m_leg);
        up.shift.z = m_edge.z + (m_isSill ? -0.14 : 0.06) * m_leg - m_rig.hipCenter().z;
        moves.stance.add(-0.92, -0.45, up);
        moves.stance.add(-0.55, 0, {.shift = m_seated.shift, .lean = 0.35, .rested = 1});
        for (std::size_t side = 0; side < 2; ++side) {
            const double late = side == 0 ? 0 : 0.05;
            FootPlace drawnUp = m_feet[side];
            drawnUp.ankle.position.x = m_rig.ankleIn(m_rig.standing, side).position.x + 0.25 * m_seated.shift.x;
            // Out of a cab, the feet hang down for the ground before the hips leave the sill.
            drawnUp.ankle.position += (m_isSill ? Vec3(0, side == 0 ? -0.25 : -0.1, 0.05) : Vec3(0, 0.06, 0.3)) * m_leg;
            drawnUp.lift = m_isSill ? 0 : 0.08 * m_leg;
            moves.footing[side].add(-0.9 + late, -0.32 + late, drawnUp);
            drawnUp.ankle = m_feet[side].ankle;
            drawnUp.lift = m_dangles ? 0 : 0.03 * m_leg;
            moves.footing[side].add(-0.5 + late, 0.1 + late, drawnUp);
        }
        m_descent.pause = 0.35;
        m_descent.hops = true;
    }

    const ActingRig& m_rig;
    const SeatEntry& m_entry;
    double m_leg;
    bool m_isSill;
    Vec3 m_edge{0};
    Vec3 m_hips{0};
    TrunkPose m_seated;
    std::array<FootPlace, 2> m_feet;
    double m_floor = 0; ///< Under the feet.
    bool m_perches = false;
    bool m_dangles = false;
    Descent m_descent;
};

/// The seat as it is sat on sideways, with the shoulder clear of its back.
Seat sideOfSeat(const Player& player, const Seat& seat, std::size_t side) {
    const double inset = std::min(insetOf(player, seat), seat.depth - 1.3 * player.size * player.rig->hipHalfWidth);
    const double sign = signOfSide(side);
    return {.edge = seat.edge * Transform{{sign * seat.toSides[side], 0, -inset}, yawRotation(sign * pi / 2)},
            .depth = seat.toSides[side],
            .toSides = {infinity, infinity},
            .isSill = seat.isInCab};
}

template <class T>
void addUpToBeat(Moves<T>& to, const Moves<T>& from, double earlier) {
    for (const Move<T>& move : from.all()) {
        if (move.start < -0.1) {
            to.add(move.start - earlier, move.end - earlier, move.to);
        }
    }
}

Descent swivelOnto(const Player& player, const Room& room, const Seat& seat, const SeatEntry& entry) {
    constexpr double seconds = 1.15;
    const std::size_t entered = entry.side > 0 ? 0 : 1;
    const Descent sideways =
        DescentBuilder(player, room, sideOfSeat(player, seat, entered), {entry.stance}, entered).build();
    const Stance front{horizontal(seat.edge.position) + unitY * entry.stance.position.y,
                       yawOf(seat.edge.rotation * unitZ)};
    const Descent facing = DescentBuilder(player, room, seat, {front}, entered).build();
    const Transform toBase{player.frameAt(entry.stance).unapply(front.position), yawRotation(-entry.side * pi / 2)};

    Descent descent{.settled = 0.6, .pause = sideways.pause, .landed = sideways.landed - seconds};
    Choreography& moves = descent.moves;
    addUpToBeat(moves.stance, sideways.moves.stance, seconds);
    TrunkPose seated = facing.moves.stanceAt(facing.settled);
    seated.shift = toBase.apply(seated.shift + player.rig->hipCenter()) - player.rig->hipCenter();
    seated.turn = -entry.side * pi / 2;
    // The knees clear the seat's corner only while the hips are near it.
    const TrunkPose perched = sideways.moves.stanceAt(sideways.settled);
    const Vec3 toCorner = Vec3(-entry.side, 0, 1) * player.rig->legLength();
    // A child's have further to go, for their length.
    const double shortness = saturate(8 * seat.toSides[entered] / (player.size * player.rig->thighLength) - 4.5);
    const Vec3 slide = glm::mix(Vec3(0.13, 0, 0.05), Vec3(0.18, 0, 0.15), shortness);
    moves.stance.add(-seconds - 0.1, -0.55, perched);
    moves.stance.add(0.1 - seconds, -0.1,
                     {.shift = seated.shift + toCorner * slide, .turn = seated.turn, .lean = 0.05, .rested = 1});
    moves.stance.add(-0.2, descent.settled, seated);
    for (std::size_t side = 0; side < 2; ++side) {
        addUpToBeat(moves.resting[side], sideways.moves.resting[side], seconds);
        addUpToBeat(moves.footing[side], sideways.moves.footing[side], seconds);
        FootPlace step = facing.moves.footing[side].all().back().to;
        step.ankle = toBase * step.ankle;
        step.lift = 0.05 * player.rig->legLength();
        // Round the seat's corner.
        step.bow = toCorner * (0.17 + 0.09 * shortness);
        const double start = (side == entered ? 0.25 - 0.12 * shortness : 0.02) - seconds;
        moves.footing[side].add(start, start + 1.05, step);
    }
    return descent;
}

/// Each move goes back to where the one before it led.
template <class T>
void addReversed(Moves<T>& reversed, const Moves<T>& moves, double end) {
    const std::span<const Move<T>> all = moves.all();
    for (std::size_t i = all.size(); i-- > 0;) {
        T to = i > 0 ? all[i - 1].to : T();
        if constexpr (std::same_as<T, FootPlace>) {
            to.lift = all[i].to.lift;
            to.bow = all[i].to.bow;
        }
        reversed.add(end - all[i].end, end - all[i].start, to);
    }
}

} // namespace

std::vector<SeatEntry> entriesOf(const Player& player, const Seat& seat) {
    const ActingRig& rig = *player.rig;
    const auto stanceAt = [&](double x, double z) {
        return Stance{seat.edge.apply({x, 0, z}), yawOf(seat.edge.rotation * unitZ)};
    };
    const double clear = player.size * std::max(rig.backDepth + 0.06 * rig.legLength(), 2.3 * rig.thighRadius);
    const auto standingOff = [&](const Seat& edge) {
        return std::max(clear, 0.9 * player.size * rig.thighLength - insetOf(player, edge));
    };
    const double ahead = standingOff(seat);
    std::vector<SeatEntry> entries{
        {stanceAt(0, ahead)}, {stanceAt(0, ahead + 0.05), 0, 0.05}, {stanceAt(0, ahead + 0.1), 0, 0.1}};
    for (std::size_t side = 0; side < 2; ++side) {
        const double x = signOfSide(side) * (seat.toSides[side] + player.size * rig.hipHalfWidth + 0.07);
        for (const double z : {0.03, -0.04, -0.11, -0.18}) {
            if (seat.toSides[side] < infinity) {
                entries.push_back({stanceAt(x, z), signOfSide(side), 0.8 - 2 * z});
            }
        }
    }
    for (std::size_t side = 0; side < 2; ++side) {
        for (const double z : {0.0, -0.08, -0.16, -0.24}) {
            if (seat.toSides[side] < infinity) {
                const Seat sideways = sideOfSeat(player, seat, side);
                const double out = standingOff(sideways);
                entries.push_back(
                    {{sideways.edge.apply({-signOfSide(side) * z, 0, out}), yawOf(sideways.edge.rotation * unitZ)},
                     signOfSide(side),
                     1.9 - 2 * z,
                     true});
            }
        }
    }
    // A vehicle's shell may have room to stand in, but no way there.
    std::erase_if(entries, [&](const SeatEntry& entry) { return seat.isInCab && !entry.swivels; });
    return entries;
}

Descent descentOnto(const Player& player, const Room& room, const Seat& seat, const SeatEntry& entry) {
    // One side is the mirror of the other, so that neither fits better.
    return entry.swivels ? swivelOnto(player, room, seat, entry)
                         : DescentBuilder(player, room, seat, entry, entry.side < 0 ? 1 : 0).build();
}

void addLyingDown(Descent& descent, const Player& player, const Tops& tops, const Berth& berth, const Seat& edge,
                  const Stance& stance) {
    constexpr double seconds = 2.3;
    const ActingRig& rig = *player.rig;
    const double leg = rig.legLength();
    const Transform base = player.frameAt(stance);
    const Transform head = tops.frame() * berth.head;
    const double turn = wrapAngle(yawOf(head.rotation * unitZ) - stance.heading);
    const Vec3 toFeet = yawRotation(turn) * unitZ;
    const Vec3 rim = base.unapply(edge.edge.position);
    const Vec3 middle = rim - unitZ * (std::min(berth.width / 2, 0.38) / player.size);
    const auto surfaceAt = [&](const Vec3& point) {
        const Vec3 own = tops.frame().unapply(base.apply(point));
        return point.y + (tops.heightAt(own, 0.3).value_or(own.y) - own.y) / player.size;
    };
    const double toHead = rig.faceIn(rig.standing).y - rig.hipCenter().y;
    const double pillow =
        std::max(surfaceAt(middle - toFeet * toHead), surfaceAt(middle - toFeet * (0.7 * toHead))) - middle.y;
    const Vec3 hips = horizontal(middle) + unitY * (surfaceAt(middle) + rig.seatDepth);
    const TrunkPose lying{.shift = hips - rig.hipCenter(),
                          .turn = turn,
                          .recline = pi / 2 - std::clamp(1.25 * pillow / toHead, 0.0, 0.4),
                          .nod = pillow > 0 ? 0.1 : -0.1,
                          .rested = 1};

    Choreography moves;
    moves.append(descent.moves, [&](double time) { return time - seconds; });
    const Vec3 sitting = descent.moves.stanceAt(descent.settled).shift;
    moves.stance.add(0.5 - seconds, -0.7,
                     {.shift = glm::mix(sitting, lying.shift, 0.8) + unitY * (0.02 * leg),
                      .turn = 0.92 * turn,
                      .recline = 0.6,
                      .lean = 0.3,
                      .nod = 0.3,
                      .rested = 1});
    moves.stance.add(-1.15, 0, lying);
    // Legs that are too long for it stay bent.
    const double room = (berth.length - head.unapply(base.apply(hips)).z) / player.size - 0.12 * leg;
    const Quat toesUp = yawRotation(turn) * glm::angleAxis(-1.05, unitX);
    for (std::size_t side = 0; side < 2; ++side) {
        const double late = signOfSide(side) * turn > 0 ? 0 : 0.12;
        const Transform standing = rig.ankleIn(rig.standing, side);
        const Vec3 aside = yawRotation(turn) * unitX * standing.position.x;
        const Vec3 raised = rim + toFeet * (0.38 * leg) + Vec3(0, 0.24, 0.3) * leg +
                            yawRotation(turn / 2) * unitX * standing.position.x;
        Moves<FootPlace> steps;
        for (const Move<FootPlace>& step : moves.footing[side].all()) {
            if (step.start < -seconds) {
                steps.add(step.start, step.end, step.to);
            }
        }
        moves.footing[side] = steps;
        moves.footing[side].add(0.45 - seconds + late, -1.05 + late,
                                footAt({raised, yawRotation(turn / 2) * standing.rotation}, 0.04 * leg));
        const Vec3 heel = middle + toFeet * std::min(room, (side == 0 ? 0.985 : 0.965) * leg) + aside;
        moves.footing[side].add(
            -1.35 + late, -0.25 + late,
            footAt({horizontal(heel) + unitY * (surfaceAt(heel) + 0.1 * leg), toesUp * standing.rotation}, 0));
    }
    descent.moves = std::move(moves);
    descent.settled = descent.landed = 0.1;
}

std::pair<Choreography, double> riseFrom(const Descent& descent) {
    const Choreography& moves = descent.moves;
    Choreography rise;
    addReversed(rise.stance, moves.stance, descent.settled);
    // It sets off as it straightens, once its feet are its own.
    double seconds = rise.stance.all().back().end - 0.3;
    for (std::size_t side = 0; side < 2; ++side) {
        addReversed(rise.footing[side], moves.footing[side], descent.settled);
        addReversed(rise.resting[side], moves.resting[side], descent.settled);
        seconds = std::max(seconds, rise.footing[side].all().back().end);
    }
    // One sits down with care, and gets up without it. Most is saved while the seat still has the weight.
    const double onSeat = descent.settled - descent.landed;
    const auto quickened = [&](double time) {
        return 0.55 * std::min(time, onSeat) + 0.72 * std::max(time - onSeat, 0.0);
    };
    Choreography brisk;
    brisk.append(rise, quickened);
    return {brisk, quickened(seconds)};
}

} // namespace hitmark
