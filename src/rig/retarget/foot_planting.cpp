#include "rig/retarget/foot_planting.h"
#include "rig/clips/animation.h"

#include <functional>

namespace hitmark {

namespace {

/// Follows `values` forward and backward, and takes the mean, which has no lag. `shareOf(i)` is how far it catches up
/// between the samples i - 1 and i.
template <class T>
std::vector<T> followed(const std::vector<T>& values, const std::function<double(std::size_t)>& shareOf) {
    std::vector<T> forward = values;
    std::vector<T> backward = values;
    for (std::size_t i = 1, j = values.size() - 1; i < values.size(); ++i, --j) {
        forward[i] = glm::mix(forward[i - 1], values[i], shareOf(i));
        backward[j - 1] = glm::mix(backward[j], values[j - 1], shareOf(j));
    }
    std::ranges::transform(forward, backward, forward.begin(), [](const T& a, const T& b) { return (a + b) / 2.0; });
    return forward;
}

/// Capture sinks a little into the floor, which the target need not. What goes far below it is meant to.
double withoutSinking(double height, double legLength) {
    return height >= 0 ? height : std::min(height + 0.08 * legLength, 0.0);
}

/// The foot's height whenever it rests, for longer than the top of a hop, and is not the higher of the two by much.
Channel<double> restingHeights(const std::vector<double>& times, const std::vector<std::array<FootSample, 2>>& samples,
                               std::size_t side, double legLength) {
    constexpr double shortestRest = 0.08;
    const auto restsOver = [&](std::size_t from, std::size_t to) {
        const auto travelOf = [&](std::size_t foot, std::size_t until) {
            return glm::distance(samples[from][foot].sourceBall, samples[until][foot].sourceBall);
        };
        // The faster the capture, the more its planted foot slips.
        const double mostSlip = 0.35 * legLength * (times[to] - times[from]) + 0.15 * travelOf(1 - side, to);
        for (std::size_t i = from; i <= to; ++i) {
            const FootSample& foot = samples[i][side];
            if (travelOf(side, i) > mostSlip || std::abs(foot.sourceHeight) > 0.1 * legLength ||
                foot.sourceHeight > samples[i][1 - side].sourceHeight + 0.04 * legLength) {
                return false;
            }
        }
        return true;
    };
    Channel<double> heights;
    for (std::size_t from = 0, to = 0; from < times.size(); from += 1 + (to - from) / 4) {
        while (to < times.size() && times[to] < times[from] + shortestRest) {
            ++to;
        }
        if (to < times.size() && restsOver(from, to)) {
            heights.add(times[(from + to) / 2], samples[(from + to) / 2][side].sourceHeight);
        }
    }
    return heights;
}

} // namespace

void levelFloor(const std::vector<double>& times, std::vector<std::array<FootSample, 2>>& samples, double legLength) {
    const std::array floors{restingHeights(times, samples, 0, legLength), restingHeights(times, samples, 1, legLength)};
    for (std::size_t i = 0; i < samples.size(); ++i) {
        for (std::size_t side = 0; side < 2; ++side) {
            samples[i][side].sourceHeight -= floors[side].at(times[i], 0.0);
        }
    }
}

std::vector<FootCorrections> planFootCorrections(const std::vector<double>& times,
                                                 const std::vector<std::array<FootSample, 2>>& samples, const Vec3& up,
                                                 double legLength) {
    const auto goalOf = [&](const FootSample& foot) { return withoutSinking(foot.sourceHeight, legLength); };
    const auto supportOf = [&](const FootSample& foot) {
        return 1 - easeInOut((std::abs(goalOf(foot)) / legLength - 0.02) / 0.08);
    };

    // The body rises or sinks for the lower foot, since a leg that is nearly straight cannot change its length without
    // a sharp change at the knee.
    std::vector<double> lifts;
    lifts.reserve(samples.size());
    for (const auto& [left, right] : samples) {
        const double rightShare = 0.5 + 0.5 * std::tanh((goalOf(left) - goalOf(right)) / (0.04 * legLength));
        lifts.push_back(glm::mix(goalOf(left) - left.height, goalOf(right) - right.height, rightShare));
    }
    lifts = followed(lifts, [&](std::size_t i) { return 1 - std::exp((times[i - 1] - times[i]) / 0.03); });

    std::vector<FootCorrections> plan(samples.size());
    for (std::size_t side = 0; side < 2; ++side) {
        // The gap between the two feet may change only while the source's is on its way.
        std::vector<Vec3> gaps;
        gaps.reserve(samples.size());
        for (const auto& feet : samples) {
            gaps.push_back(across(feet[side].ball - feet[side].sourceBall, up));
        }
        const std::vector<Vec3> held = followed(gaps, [&](std::size_t i) {
            const double moved =
                glm::distance(samples[i - 1][side].sourceBall, samples[i][side].sourceBall) / legLength;
            const double airborne = (times[i] - times[i - 1]) * (1 - supportOf(samples[i][side]));
            return 1 - std::exp(-moved / 0.15 - airborne / 0.05);
        });
        for (std::size_t i = 0; i < samples.size(); ++i) {
            const FootSample& foot = samples[i][side];
            const double height = foot.height + lifts[i];
            const double wanted =
                std::max(glm::mix(height, goalOf(foot), supportOf(foot)), std::min(goalOf(foot), 0.02 * legLength));
            plan[i].lift = lifts[i];
            plan[i].shifts[side] = held[i] - gaps[i] + up * (wanted - height);
            plan[i].support[side] = supportOf(foot);
        }
    }
    return plan;
}

} // namespace hitmark
