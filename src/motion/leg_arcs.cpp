#include "motion/leg_arcs.h"

namespace hitmark {

namespace {

constexpr double speedTolerance = 0.008;
constexpr double sharpestArc = 15 * pi / 180;
constexpr int deepestHalving = 12;

/// Covers one phase of a speed profile with pairs of arcs, halving until each pair is true to it.
class PhaseFitter {
public:
    PhaseFitter(std::vector<AccelerationPoint>& points, const GuideCurve& guide, const SpeedProfile::Phase& phase,
                double startTime, double startDistance)
        : m_points(points), m_guide(guide), m_phase(phase), m_startTime(startTime), m_startDistance(startDistance) {}

    AccelerationPoint stateAt(double time) const {
        const double elapsed = time - m_startTime;
        const GuideCurve::Point point = m_guide.at(m_startDistance + m_phase.distanceAfter(elapsed));
        return {time, point.position, point.direction * m_phase.speedAfter(elapsed)};
    }

    /// Two arcs of equal duration join any two states; only the velocity between them is left to find.
    void fit(AccelerationPoint from, const AccelerationPoint& to, int depth = 0) {
        const double half = (to.time - from.time) / 2;
        const Vec3 join = (to.p0 - from.p0) / half - (from.v0 + to.v0) / 2.0;
        if (depth < deepestHalving && half > 1e-7 && !isFaithful(from.v0, join, to.v0)) {
            const AccelerationPoint middle = stateAt(from.time + half);
            fit(from, middle, depth + 1);
            fit(middle, to, depth + 1);
            return;
        }
        from.a0 = (join - from.v0) / half;
        const Vec3 secondAcceleration = (to.v0 - join) / half;
        if (glm::distance(from.a0, secondAcceleration) * std::max(half, half * half) < 1e-10) {
            from.a0 = (to.v0 - from.v0) / (2 * half);
            m_points.push_back(from);
            return;
        }
        m_points.push_back(from);
        m_points.push_back({from.time + half, from.positionAfter(half), join, secondAcceleration});
    }

private:
    static bool isFaithful(const Vec3& first, const Vec3& join, const Vec3& last) {
        const double low = std::min(glm::length(first), glm::length(last)) * (1 - speedTolerance);
        const double high = std::max(glm::length(first), glm::length(last)) * (1 + speedTolerance);
        const auto arcIsFaithful = [&](const Vec3& end) {
            const double slowest = glm::length(join + (end - join) * slowestMoment(join, end - join, 1));
            return end == Vec3(0) || (angleBetween(join, end) <= sharpestArc && slowest >= low);
        };
        return glm::length(join) <= high && arcIsFaithful(first) && arcIsFaithful(last);
    }

    std::vector<AccelerationPoint>& m_points;
    const GuideCurve& m_guide;
    SpeedProfile::Phase m_phase;
    double m_startTime;
    double m_startDistance;
};

} // namespace

void appendLegArcs(std::vector<AccelerationPoint>& points, const GuideCurve& guide, const SpeedProfile& profile,
                   const AccelerationPoint& from, const AccelerationPoint& to) {
    // A phase this brief would be mostly rounding error; its neighbour absorbs it.
    const double negligible = std::min(1e-6, (to.time - from.time) / 8);
    AccelerationPoint state = from;
    double time = from.time;
    double distance = 0;
    for (const SpeedProfile::Phase& phase : profile.phases) {
        PhaseFitter fitter(points, guide, phase, time, distance);
        time += phase.duration;
        distance += (phase.from + phase.to) / 2 * phase.duration;
        if (phase.duration > negligible && state.time < to.time) {
            const AccelerationPoint end = to.time - time <= 2 * negligible ? to : fitter.stateAt(time);
            if (end.time > state.time) {
                fitter.fit(state, end);
                state = end;
            }
        }
    }
}

double slowestMoment(const Vec3& velocity, const Vec3& acceleration, double duration) {
    const double squared = glm::dot(acceleration, acceleration);
    return squared > 0 ? std::clamp(-glm::dot(velocity, acceleration) / squared, 0.0, duration) : 0;
}

} // namespace hitmark
