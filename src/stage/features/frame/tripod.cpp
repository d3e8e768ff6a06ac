#include "stage/features/frame/backdrop.h"
#include "stage/features/frame/operating.h"
#include "stage/features/frame/placing.h"
#include "stage/features/frame/tripod_picture.h"

namespace hitmark {

namespace {

struct TripodSpot {
    Standoff standoff;
    double cost = 0; ///< Before anything is looked at.
    bool isKept = false;
};

/// The framed moment, and then moments through the camera's shots.
std::vector<std::size_t> probesOf(const Shoot& shoot) {
    constexpr std::size_t mostProbes = 128;
    const auto live = static_cast<std::size_t>(std::count(shoot.isLive.begin(), shoot.isLive.end(), true));
    const std::size_t stride = 1 + live / mostProbes;
    std::vector<std::size_t> probes{shoot.framedSample};
    for (const SampleSpan& span : shoot.airtime) {
        for (std::size_t sample = span.first; sample < span.last; sample += stride) {
            probes.push_back(sample);
        }
        probes.push_back(span.last);
    }
    return probes;
}

class TripodSearch {
public:
    TripodSearch(Shoot& shoot, const Composition& ideal)
        : m_shoot(shoot), m_ideal(ideal), m_pivot(shoot.pivot(shoot.framedSample)), m_probes(probesOf(shoot)) {}

    /// A spot's own cost is the least that it can come to, so most are never looked through.
    TripodSpot best() {
        std::vector<TripodSpot> spots = listSpots();
        favourKeptPlace(spots);
        std::ranges::stable_sort(spots, {}, &TripodSpot::cost);
        TripodSpot best{{m_ideal.yaws[0], m_ideal.elevation, m_ideal.distance}, infinity};
        for (const TripodSpot& spot : spots) {
            if (spot.cost >= best.cost) {
                break;
            }
            if (const double cost = costOf(spot, best.cost); cost < best.cost) {
                best = {spot.standoff, cost, spot.isKept};
            }
        }
        return best;
    }

    Vec3 positionAt(const Standoff& standoff, std::size_t sample) const {
        return afterMoves(m_shoot.moves, m_pivot + standoff.offset(), m_shoot.sampling.timeOf(sample));
    }

private:
    /// The others go round from the subject's front, which does not sway as the ideal does with their idling. A spot
    /// that just clears a lamp is then still there after a note on timing.
    std::vector<double> listYaws() const {
        constexpr int steps = 120;
        if (m_shoot.intention.angle) {
            return {m_ideal.yaws[0]};
        }
        std::vector<double> yaws(m_ideal.yaws.begin(), m_ideal.yaws.end());
        for (int step = 0; step < steps; ++step) {
            yaws.push_back(yawOf(m_shoot.subject(m_shoot.framedSample).front) + 2 * pi * step / steps);
        }
        return yaws;
    }

    std::vector<TripodSpot> listSpots() {
        constexpr std::array<std::pair<double, double>, 4> lifts{{{0, 0}, {9, 3}, {22, 8}, {-9, 2.5}}};
        // One who walks off to a vehicle would be seen over the crown of whoever stays.
        const bool keepsHeight = m_shoot.intention.angle || m_shoot.intention.elevation || m_shoot.fromVehicle;
        // From above, a close-up lets in the heads of others from below, and a wide lens makes the walls lean.
        constexpr std::array weightsBySize{1.4, 1.0, 1.0, 2.0};
        const double liftWeight =
            m_shoot.showsPerson() ? weightsBySize[static_cast<std::size_t>(m_shoot.intention.cast.size)] : 1;
        // Out of doors there is room to go round, and a shot from above loses the horizon.
        const double openWeight =
            (m_shoot.showsPerson() && m_shoot.ceiling == infinity) || m_shoot.showsLargeThing() ? 2.5 : 1;
        const bool isLowAlready = m_shoot.showsPlace() || m_shoot.showsLargeThing() || m_shoot.showsFetch();
        std::vector<TripodSpot> spots;
        for (const double yaw : listYaws()) {
            for (const auto& [lift, cost] : lifts) {
                if (lift == 0 || !(keepsHeight || (lift < 0 && isLowAlready))) {
                    const Standoff standoff{yaw, m_ideal.elevation + glm::radians(lift), m_ideal.distance};
                    addSpots(standoff, (lift > 0 ? openWeight : 1) * liftWeight * cost + costOfYaw(m_ideal, yaw),
                             spots);
                }
            }
        }
        if (m_shoot.firstPlace) {
            // The audience knows where everyone is from there.
            constexpr double familiarity = 8;
            const Standoff first = standoffOf(*m_shoot.firstPlace);
            spots.push_back({first, costOfPlace(first) - familiarity});
        }
        return spots;
    }

    /// As far back as there is room for, and unless the angle is written, somewhat closer too. A company may need more.
    void addSpots(Standoff standoff, double cost, std::vector<TripodSpot>& spots) {
        const bool mayStandBack = !m_shoot.company.empty() && m_shoot.intention.distance == 1;
        standoff.distance *= mayStandBack ? farthestForCompany : 1;
        const double most = roomFor(sightlinesFor(m_shoot, m_ideal, m_shoot.framedSample), m_pivot, standoff);
        const double room = std::min(most, m_ideal.distance);
        std::vector<double> distances{room};
        if (!m_shoot.intention.angle) {
            distances.push_back(0.8 * room);
        }
        if (!m_shoot.intention.angle && m_shoot.intention.cast.size == ShotSize::Close &&
            0.66 * room > leastRoomFor(m_shoot, m_ideal)) {
            // That may get it past someone who stands at arm's length.
            distances.push_back(0.66 * room);
        }
        if (!m_shoot.intention.angle && m_shoot.showsPlace()) {
            // That may get it past a parked car.
            distances.push_back(0.66 * room);
        }
        if (!m_shoot.intention.angle && m_shoot.doorway) {
            // That may get it past whoever is left behind. The door then just fits.
            distances.push_back(std::min(room, 0.7 * m_ideal.distance));
        }
        if (most > 1.1 * room) {
            distances.insert(distances.end(), {(room + most) / 2, most});
        }
        for (const double distance : distances) {
            standoff.distance = distance;
            if (standoff.distance < leastRoomFor(m_shoot, m_ideal) || peersOverWall(standoff)) {
                return;
            }
            // Nearer, the set fills more of the picture, but that is no reason to come nearer.
            const double closeness =
                (m_shoot.showsPlace() ? 2.5 : 1) * costOfCloseness(standoff.distance / m_ideal.distance);
            const double wrongSize = standoff.distance < leastShareOfSize * m_ideal.sizeDistance ? 15 : 0;
            spots.push_back({standoff, cost + costOfPlace(standoff) + closeness + wrongSize});
        }
    }

    /// Whatever its angle and distance are.
    double costOfPlace(const Standoff& standoff) const {
        double crossings = 0;
        for (const LineRule& rule : m_shoot.lineRules) {
            crossings += rule.isKeptBy(positionAt(standoff, rule.sample), onTheLine) ? 0 : rule.cost;
        }
        const Vec3 camera = m_pivot + standoff.offset();
        return crossings + costOfJumps(standoff) + costOfBacks(camera) + costOfBackdrop(m_shoot, camera);
    }

    Standoff standoffOf(const Vec3& place) const {
        const Vec3 offset = place - m_pivot;
        return {yawOf(offset), elevationOf(offset), glm::length(offset)};
    }

    double costOfJumps(const Standoff& standoff) const {
        double worst = 0;
        for (const auto& [sample, other] : m_shoot.neighbours) {
            const Viewpoint own{positionAt(standoff, sample), m_shoot.halfPicture(sample).y};
            worst = std::max(worst, jumpOf(m_shoot.pivot(sample), own, other));
        }
        return 36 * worst;
    }

    /// A director has seen that picture, so it gives way only to a clearly better one. It must still be one of the
    /// spots, or nearly: otherwise it has the wrong size or height for the scene as it now is.
    void favourKeptPlace(std::vector<TripodSpot>& spots) const {
        constexpr double loyalty = 7;
        if (!m_shoot.keptPlace || m_shoot.intention.angle) {
            return;
        }
        const Vec3 offset = *m_shoot.keptPlace - m_pivot;
        const double leeway = 0.1 + 0.04 * glm::length(offset);
        TripodSpot kept{standoffOf(*m_shoot.keptPlace), infinity, true};
        for (TripodSpot& spot : spots) {
            // The wanted distance of a two-shot changes as one of them leans.
            const double share = spot.standoff.distance / std::max(kept.standoff.distance, 1e-6);
            if (std::abs(share - 1) < 0.15 && glm::distance(spot.standoff.offset() / share, offset) < leeway) {
                kept.cost = std::min(kept.cost, spot.cost - loyalty);
            }
            if (glm::distance(spot.standoff.offset(), offset) < leeway) {
                // These stand in for it if a sway of the subject has put a wall or a shoulder just in its way.
                spot.cost -= 0.6 * loyalty;
                spot.isKept = true;
            }
        }
        spots.push_back(kept);
    }

    /// A master sets the side of the line for the shots after it, so it takes the one that the two are turned toward.
    double costOfBacks(const Vec3& camera) const {
        if (m_shoot.company.empty()) {
            return 0;
        }
        // One who has only just arrived has yet to turn.
        const std::size_t settled = m_shoot.sampling.nearest(m_shoot.intention.time + 1.5);
        const SubjectPose& one = m_shoot.subject(settled);
        const Member& member = m_shoot.company[1];
        const SubjectPose& other = member.track->poses[settled];
        const Vec3 normal = sideways(other.eyes - one.eyes);
        const double openness = glm::dot(one.front + other.front, normal);
        const double side = glm::dot(camera - one.eyes, normal) < 0 ? -1 : 1;
        return 24 * member.presence[m_shoot.framedSample] * saturate(-side * openness - 0.3);
    }

    bool peersOverWall(const Standoff& standoff) const {
        return standoff.elevation > m_ideal.elevation &&
               m_pivot.y + standoff.offset().y > m_shoot.ceiling - cameraClearance;
    }

    /// It gives up once it is past `limit`.
    double costOf(const TripodSpot& spot, double limit) {
        // The worst moment counts too, since a face that is hidden for one second spoils a long shot.
        // For a kept place it counts little: whether a probe falls on a brief fault changes with each note on timing.
        const double weightOfWorst = spot.isKept ? 0.06 : 0.3;
        double sum = 0;
        double worst = 0;
        double cost = spot.cost;
        for (std::size_t i = 0; i < m_probes.size() && cost < limit; ++i) {
            const double now = costAt(spot.standoff, m_probes[i]);
            sum += now;
            worst = std::max(worst, i == 0 ? 2 * now : now);
            cost = spot.cost + sum / static_cast<double>(m_probes.size()) + weightOfWorst * worst;
        }
        return cost;
    }

    double costAt(const Standoff& standoff, std::size_t sample) {
        const Sightlines& sightlines = sightlinesFor(m_shoot, m_ideal, sample);
        const Vec3 camera = positionAt(standoff, sample);
        double cost = costOfTripodPicture(m_shoot, sightlines, sample, camera);
        const Vec3 sight = m_shoot.subject(sample).eyes - camera;
        const Vec3 next = m_shoot.subject(std::min(sample + 1, m_shoot.sampling.count - 1)).eyes - camera;
        cost += 60 * std::max(0.0, angleBetween(sight, next) / m_shoot.sampling.step / fastestAim - 0.8);
        if (m_shoot.moves.empty()) {
            // One who walks up to the camera outgrows the shot.
            const bool isFull = m_shoot.intention.cast.size == ShotSize::Full && m_shoot.showsPerson();
            const double share = std::clamp(glm::length(sight) / standoff.distance, 0.05, 1.0);
            cost += isFull ? 1.5 * costOfCloseness(share) + 200 * saturate((0.5 - share) / 0.2)
                           : 0.5 * costOfCloseness(share);
        }
        return cost;
    }

    Shoot& m_shoot;
    const Composition& m_ideal;
    Vec3 m_pivot;
    std::vector<std::size_t> m_probes;
};

} // namespace

CameraPlacing placeTripod(Shoot& shoot, const Composition& ideal) {
    TripodSearch search(shoot, ideal);
    const TripodSpot best = search.best();
    CameraPlacing placing{.standoff = best.standoff, .cost = best.cost, .isKept = best.isKept};
    for (std::size_t i = 0; i < shoot.sampling.count; ++i) {
        placing.positions.push_back(search.positionAt(placing.standoff, i));
    }
    if (!shoot.moves.empty()) {
        keepOutOfSet(shoot, ideal, std::vector(shoot.sampling.count, shoot.pivot(shoot.framedSample)),
                     placing.positions);
    }
    return placing;
}

bool standInForShoulder(Shoot& shoot, Composition& ideal, CameraPlacing& placing) {
    constexpr double poor = 10;
    // The place that it is to keep may be a single's.
    if (placing.isKept || (placing.cost < poor && !shoot.keptPlace) || !shoot.mayLoseShoulder()) {
        return false;
    }
    Shoot single = shoot;
    single.lookPastArm();
    const Composition nearer = compose(single);
    CameraPlacing other = placeTripod(single, nearer);
    if (other.isKept ? other.cost >= placing.cost : placing.cost < poor || other.cost >= 0.6 * placing.cost) {
        return false;
    }
    shoot.lookPastArm();
    ideal = nearer;
    placing = std::move(other);
    return true;
}

} // namespace hitmark
