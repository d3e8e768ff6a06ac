#include "stage/features/frame/placing.h"
#include "stage/features/frame/smoothing.h"

namespace hitmark {

namespace {

Vec3 offsetAt(const Shoot& shoot, const Standoff& standoff, std::size_t sample) {
    return offsetAfterMoves(shoot.moves, standoff.offset() * shoot.loosening(sample), shoot.sampling.timeOf(sample));
}

/// Plans a bearing and a distance for each stop along a shot, as the cheapest way through a lattice of them.
class DollyPlanner {
public:
    DollyPlanner(Shoot& shoot, const Composition& ideal, const std::vector<Vec3>& pivots)
        : m_shoot(shoot), m_ideal(ideal), m_pivots(pivots), m_bearings(shoot.intention.angle ? 1 : allBearings) {}

    /// For each sample of the span, the yaw and the distance.
    std::vector<Vec2> plan(const SampleSpan& span) {
        std::vector<std::size_t> stops;
        for (std::size_t sample = span.first; sample < span.last; sample += stride) {
            stops.push_back(sample);
        }
        stops.push_back(span.last);

        std::vector<double> totals = startingCosts(stops);
        std::vector<std::vector<std::uint8_t>> cameFrom;
        for (std::size_t stop = 0; stop < stops.size(); ++stop) {
            if (stop > 0) {
                cameFrom.push_back(advance(totals, glm::distance(m_pivots[stops[stop]], m_pivots[stops[stop - 1]])));
            }
            addCostsAt(stops[stop], stops[stop] - span.first, totals);
        }

        auto state = static_cast<std::size_t>(std::ranges::min_element(totals) - totals.begin());
        std::vector<Vec2> atStops(stops.size());
        for (std::size_t stop = stops.size(); stop-- > 0;) {
            const Standoff standoff = standoffOf(state);
            const double later = stop + 1 < stops.size() ? atStops[stop + 1].x : standoff.yaw;
            atStops[stop] = {later + wrapAngle(standoff.yaw - later), standoff.distance};
            state = stop > 0 ? cameFrom[stop - 1][state] : state;
        }
        std::vector<Vec2> plan;
        for (std::size_t sample = span.first; sample <= span.last; ++sample) {
            plan.push_back(atStops[(sample - span.first + stride - 1) / stride]);
        }
        return blurred(plan, 0.5 / m_shoot.sampling.step);
    }

private:
    static constexpr std::size_t allBearings = 40;
    static constexpr std::array<double, 5> shares{1, 0.84, 0.7, 0.57, 0.45};
    static constexpr std::size_t stride = 2;

    Standoff standoffOf(std::size_t state) const {
        const std::size_t bearing = state / shares.size();
        return {m_ideal.yaws[0] + 2 * pi * static_cast<double>(bearing) / allBearings, m_ideal.elevation,
                m_ideal.distance * shares[state % shares.size()]};
    }

    Vec3 positionOf(const Standoff& standoff, std::size_t sample) const {
        return m_pivots[sample] + offsetAt(m_shoot, standoff, sample);
    }

    /// Where the head is turned decides only where it starts, so that it does not swing round for a glance.
    std::vector<double> startingCosts(const std::vector<std::size_t>& stops) const {
        std::vector<double> costs(m_bearings * shares.size());
        for (std::size_t state = 0; state < costs.size(); state += shares.size()) {
            const Standoff standoff = standoffOf(state);
            double profile = 0;
            for (const std::size_t sample : stops) {
                profile += costOfProfile(m_shoot, sample, positionOf(standoff, sample));
            }
            // A cut to someone's back is worse than their turning away a moment later.
            const double opening = 6 * costOfProfile(m_shoot, stops.front(), positionOf(standoff, stops.front()));
            std::fill_n(costs.begin() + static_cast<std::ptrdiff_t>(state), shares.size(),
                        costOfYaw(m_ideal, standoff.yaw) + opening + 2 * profile / static_cast<double>(stops.size()));
        }
        return costs;
    }

    /// Takes each total on by one stop, and gives the state that it came from.
    std::vector<std::uint8_t> advance(std::vector<double>& totals, double travel) const {
        // A move is hidden by the subject's own, and stands out while they keep still.
        const double speed = travel / (stride * m_shoot.sampling.step);
        const double costOfSwing = glm::mix(2.4, 0.9, saturate(speed / 0.6));
        const double costOfStep = 0.8 * costOfSwing;
        const std::vector<double> before = totals;
        std::vector<std::uint8_t> from(totals.size());
        for (std::size_t state = 0; state < totals.size(); ++state) {
            const std::size_t bearing = state / shares.size();
            const std::size_t ring = state % shares.size();
            totals[state] = infinity;
            for (const std::size_t other :
                 {bearing, (bearing + 1) % m_bearings, (bearing + m_bearings - 1) % m_bearings}) {
                for (const std::size_t otherRing :
                     {ring, std::max<std::size_t>(ring, 1) - 1, std::min(ring + 1, shares.size() - 1)}) {
                    const std::size_t source = other * shares.size() + otherRing;
                    const double total =
                        before[source] + (other == bearing ? 0 : costOfSwing) + (otherRing == ring ? 0 : costOfStep);
                    if (total < totals[state]) {
                        totals[state] = total;
                        from[state] = static_cast<std::uint8_t>(source);
                    }
                }
            }
        }
        return from;
    }

    void addCostsAt(std::size_t sample, std::size_t sinceCut, std::vector<double>& totals) {
        const bool isOpening = m_shoot.sampling.timeOf(sinceCut) < 1.5;
        const double frontWeight = m_shoot.usesHands(sample) ? 24 : (isOpening ? 8 : 2);
        const std::vector<double> costs = costsAt(sample);
        // Costs are by the second, so that a swing is weighed against how long it helps.
        const double seconds = stride * m_shoot.sampling.step;
        for (std::size_t state = 0; state < totals.size(); ++state) {
            // Smoothing cuts corners, so a state suffers for its neighbours too.
            const double beside = costs[(state + shares.size()) % costs.size()] +
                                  costs[(state + costs.size() - shares.size()) % costs.size()];
            const Vec3 camera = positionOf(standoffOf(state), sample);
            totals[state] += (costs[state] + 0.15 * beside + costOfStaging(sample, camera, frontWeight)) * seconds +
                             costOfCrossings(sample, camera);
        }
    }

    /// Of seeing one person from behind, staring into the lens, or with their partner growing out of their head.
    double costOfStaging(std::size_t sample, const Vec3& camera, double frontWeight) const {
        const FramedCast& cast = m_shoot.intention.cast;
        if (!m_shoot.showsPerson() || cast.over || cast.with || m_shoot.intention.angle) {
            return 0;
        }
        const SubjectPose& subject = m_shoot.subject(sample);
        const double facing = glm::dot(subject.front, unitOr(horizontal(camera - subject.eyes), unitZ));
        const SubjectPose* partner = m_shoot.partner(sample);
        const double overlap = partner && isStill(m_shoot, sample) ? overlapOf(subject, *partner, camera) : 0;
        // One who walks toward the camera is only looking where they go.
        const double stare = isStill(m_shoot, sample) ? 1.5 * costOfStare(m_shoot, sample, camera) : 0;
        return stare + frontWeight * std::max(0.0, 0.5 - facing) + 9 * std::max(0.0, -facing) + 4 * overlap +
               0.6 * costOfUprights(m_shoot, sample, camera);
    }

    std::vector<double> costsAt(std::size_t sample) {
        const Sightlines& sightlines = sightlinesFor(m_shoot, m_ideal, sample);
        const SubjectPose& subject = m_shoot.subject(sample);
        // A shot that has widened to show the hands must not lose them again by closing in.
        const double closenessWeight = m_shoot.usesHands(sample) && m_shoot.loosening(sample) > 1.08 ? 2 : 0.5;
        std::vector<double> costs;
        while (costs.size() < m_bearings * shares.size()) {
            // One ray serves all the distances along a bearing.
            const Vec3 farthest = positionOf(standoffOf(costs.size()), sample);
            const auto clearFrom = [&](const Vec3& point) {
                const std::optional<Sightlines::Block> block = sightlines.sceneryBetween(point, farthest);
                return block ? block->distance / glm::distance(point, farthest) : infinity;
            };
            const double clearToEyes = clearFrom(subject.eyes);
            const double clearToWaist = clearFrom(subject.eyes - unitY * (0.35 * (subject.eyes.y - subject.floor)));
            for (const double share : shares) {
                const double blemishes = closenessWeight * costOfCloseness(share) + (share > clearToWaist ? 2 : 0);
                costs.push_back(blemishes +
                                (share > clearToEyes ? 200 : costOfStanding(standoffOf(costs.size()), sample)));
            }
        }
        return costs;
    }

    /// With a clear view past the set.
    double costOfStanding(const Standoff& standoff, std::size_t sample) {
        double cost =
            sightlinesFor(m_shoot, m_ideal, sample).isNearScenery(positionOf(standoff, sample), 1.6 * cameraClearance)
                ? 25
                : 0;
        // Someone may be passed in less than the time between two stops.
        for (std::size_t now = sample; now < std::min(sample + stride, m_shoot.sampling.count); ++now) {
            cost += costOfBodies(m_shoot, sightlinesFor(m_shoot, m_ideal, now), now, positionOf(standoff, now));
        }
        return cost;
    }

    /// The side is held for a while round a cut, so that smoothing cannot take it over the line.
    double costOfCrossings(std::size_t sample, const Vec3& camera) const {
        double cost = 0;
        for (const LineRule& rule : m_shoot.lineRules) {
            if (std::max(rule.sample, sample) - std::min(rule.sample, sample) <= 2 * stride &&
                !rule.isKeptBy(camera + m_pivots[rule.sample] - m_pivots[sample], 3 * onTheLine)) {
                cost += rule.cost;
            }
        }
        return cost;
    }

    Shoot& m_shoot;
    const Composition& m_ideal;
    const std::vector<Vec3>& m_pivots;
    std::size_t m_bearings;
};

/// Between its shots, it goes evenly from where one ends to where the next starts.
std::vector<Vec2> planAllShots(Shoot& shoot, const Composition& ideal, const std::vector<Vec3>& pivots) {
    DollyPlanner planner(shoot, ideal, pivots);
    std::vector<Vec2> whole;
    for (const SampleSpan& span : shoot.airtime) {
        std::vector<Vec2> plan = planner.plan(span);
        const Vec2 last = whole.empty() ? plan.front() : whole.back();
        const double turns = last.x + wrapAngle(plan.front().x - last.x) - plan.front().x;
        for (Vec2& each : plan) {
            each.x += turns;
        }
        const std::size_t gap = span.first - whole.size();
        for (std::size_t i = 0; i < gap; ++i) {
            whole.push_back(
                glm::mix(last, plan.front(), easeInOut(static_cast<double>(i + 1) / static_cast<double>(gap + 1))));
        }
        whole.insert(whole.end(), plan.begin(), plan.end());
    }
    whole.resize(shoot.sampling.count, whole.back());
    return whole;
}

/// No farther off than the roomiest bearing allows at the framed moment.
Composition fittedToRoom(Shoot& shoot, Composition ideal) {
    constexpr int bearings = 12;
    const Sightlines& sightlines = sightlinesFor(shoot, ideal, shoot.framedSample);
    double room = 0;
    for (int i = 0; i < bearings; ++i) {
        const Standoff standoff{ideal.yaws[0] + 2 * pi * i / bearings, ideal.elevation, ideal.distance};
        room = std::max(room, roomFor(sightlines, shoot.pivot(shoot.framedSample), standoff));
    }
    ideal.distance = room < leastRoomFor(shoot, ideal) ? ideal.distance : room;
    return ideal;
}

} // namespace

CameraPlacing placeDolly(Shoot& shoot, const Composition& wanted) {
    const Composition ideal = fittedToRoom(shoot, wanted);
    std::vector<Vec3> pivots;
    pivots.reserve(shoot.sampling.count);
    for (std::size_t i = 0; i < shoot.sampling.count; ++i) {
        // It rises less than one who climbs, and tilts up at them. Level with them, it would show only a wall going by.
        const double climbed = std::max(shoot.subject(i).floor - shoot.subject(shoot.framedSample).floor, 0.0);
        const double lag = shoot.intention.elevation ? 0 : std::min(0.4 * climbed, 0.3 * ideal.distance);
        pivots.push_back(shoot.pivot(i) - unitY * lag);
    }
    pivots = blurred(pivots, 0.45 / shoot.sampling.step);

    const std::vector<Vec2> plan = planAllShots(shoot, ideal, pivots);
    const auto standoffAt = [&](std::size_t sample) {
        return Standoff{plan[sample].x, ideal.elevation, plan[sample].y};
    };
    CameraPlacing placing{.standoff = standoffAt(shoot.framedSample)};
    for (std::size_t i = 0; i < shoot.sampling.count; ++i) {
        placing.positions.push_back(pivots[i] + offsetAt(shoot, standoffAt(i), i));
    }
    keepOutOfSet(shoot, ideal, pivots, placing.positions);
    return placing;
}

} // namespace hitmark
