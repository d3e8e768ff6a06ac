#include "stage/features/frame/operating.h"

#include "stage/features/frame/aim_ranges.h"
#include "stage/features/frame/composition.h"
#include "stage/features/frame/smoothing.h"

namespace hitmark {

namespace {

/// Off air, it matters little what the subject does.
auto weightsOf(const Shoot& shoot) {
    return [&shoot](std::size_t sample) { return shoot.isLive[sample] ? 1.0 : 0.02; };
}

std::vector<Vec2> exactAims(const Shoot& shoot, const std::vector<Vec3>& positions) {
    const auto shownAt = [&](std::size_t sample) {
        return shoot.intention.follow == Follow::None ? shoot.framedSample : sample;
    };
    std::vector<Vec2> places;
    places.reserve(positions.size());
    for (std::size_t i = 0; i < positions.size(); ++i) {
        places.push_back(placeInPicture(shoot, shownAt(i), positions[i]));
    }
    // The room to look into changes sides slowly, and not for a glance. Two subjects must both be kept, though.
    places = blurred(places, (shoot.intention.cast.with ? 0.5 : 1.5) / shoot.sampling.step, weightsOf(shoot));
    std::vector<Vec2> aims;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        const Vec2 half = shoot.halfPicture(shownAt(i));
        Vec2 aim = aimThatShows(shoot.subject(shownAt(i)).eyes - positions[i], Vec3(places[i] * half, -1));
        aim.x = aims.empty() ? aim.x : aims.back().x + wrapAngle(aim.x - aims.back().x);
        aims.push_back(aim);
    }
    return aims;
}

/// The calmest aim that keeps within its ranges. Each round mends, with a quicker move, what the last lost.
std::vector<Vec2> calmed(const Shoot& shoot, const std::vector<AimRange>& ranges) {
    std::vector<Vec2> aims(ranges.size());
    std::ranges::transform(ranges, aims.begin(), &AimRange::best);
    for (const double seconds : {1.6, 1.0, 0.7, 0.5, 0.36, 0.26, 0.2}) {
        for (std::size_t i = 0; i < aims.size(); ++i) {
            aims[i] = glm::clamp(aims[i], ranges[i].least, ranges[i].most);
        }
        aims = blurred(aims, seconds / shoot.sampling.step, weightsOf(shoot));
    }
    return aims;
}

class RateLimit {
public:
    explicit RateLimit(const Shoot& shoot) {
        for (std::size_t i = 0; i < shoot.sampling.count; ++i) {
            double turn = fastestAim * shoot.sampling.step;
            for (const CameraMove& move : shoot.moves) {
                turn += std::abs(move.orbit) *
                        (move.progressAt(shoot.sampling.timeOf(i + 1)) - move.progressAt(shoot.sampling.timeOf(i)));
            }
            m_turns.push_back(turn);
        }
    }

    /// Goes from one sample to another, either way, and holds each back to what can be reached from the one before.
    void chase(std::vector<Vec2>& aims, std::size_t from, std::size_t to) const {
        for (std::size_t i = from; i != to;) {
            const std::size_t next = to > from ? i + 1 : i - 1;
            const Vec2 turn = aims[next] - aims[i];
            if (const double most = m_turns[std::min(i, next)]; glm::length(turn) > most) {
                aims[next] = aims[i] + glm::normalize(turn) * most;
            }
            i = next;
        }
    }

private:
    std::vector<double> m_turns; ///< From each sample to the next.
};

/// In a shot, it is as much early as late for what is too fast. Between shots, it is sure to be ready for the next.
void limitRate(const Shoot& shoot, std::vector<Vec2>& aims) {
    const RateLimit limit(shoot);
    std::vector<Vec2> early = aims;
    for (const SampleSpan& span : shoot.airtime) {
        limit.chase(aims, span.first, span.last);
        limit.chase(early, span.last, span.first);
    }
    std::ranges::transform(aims, early, aims.begin(), [](const Vec2& a, const Vec2& b) { return (a + b) / 2.0; });
    limit.chase(aims, shoot.airtime.front().first, 0);
    limit.chase(aims, shoot.airtime.back().last, aims.size() - 1);
    for (std::size_t i = 1; i < shoot.airtime.size(); ++i) {
        const std::size_t off = shoot.airtime[i - 1].last;
        const std::size_t on = shoot.airtime[i].first;
        limit.chase(aims, off, on - 1);
        limit.chase(aims, on, off + 1);
    }
}

} // namespace

std::vector<Vec2> operate(const Shoot& shoot, const std::vector<Vec3>& positions) {
    std::vector<Vec2> aims = exactAims(shoot, positions);
    if (shoot.intention.follow != Follow::None) {
        aims = calmed(shoot, rangesOfAims(shoot, positions, aims));
    }
    limitRate(shoot, aims);
    // Rounds the corners that the limit leaves.
    aims = blurred(aims, 0.8);
    for (Vec2& aim : aims) {
        aim += shoot.intention.trim;
    }
    return aims;
}

} // namespace hitmark
