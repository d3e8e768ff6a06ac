#include "stage/features/frame/setups.h"

namespace hitmark {

namespace {

/// The curve through the samples reaches this far to either side, so a camera keeps still for as long round a cut.
constexpr std::size_t handleSamples = 2;

} // namespace

bool leavesTimeToMove(const std::vector<SampleSpan>& these, const std::vector<SampleSpan>& those) {
    return std::ranges::all_of(these, [&](const SampleSpan& one) {
        return std::ranges::all_of(those, [&](const SampleSpan& other) {
            return one.last + 2 * handleSamples < other.first || other.last + 2 * handleSamples < one.first;
        });
    });
}

Setup spliced(const std::vector<Setup>& setups) {
    std::map<std::size_t, std::pair<SampleSpan, const Setup*>> shots;
    for (const Setup& setup : setups) {
        for (const SampleSpan& span : setup.airtime) {
            shots[span.first] = {span, &setup};
        }
    }
    const Setup* current = shots.begin()->second.second;
    Setup whole{.positions = current->positions, .aims = current->aims};
    for (const auto& [first, shot] : shots) {
        const auto [span, setup] = shot;
        if (std::exchange(current, setup) != setup) {
            const std::size_t off = whole.airtime.back().last;
            const std::size_t handle = std::min(handleSamples, (first - off - 1) / 2);
            const double turn = setup->aims[first].x - whole.aims[first].x;
            const Vec2 wholeTurns(turn - wrapAngle(turn), 0);
            for (std::size_t i = off + handle; i < whole.aims.size(); ++i) {
                const double share =
                    easeInOut(static_cast<double>(i - off - handle) / static_cast<double>(first - off - 2 * handle));
                whole.positions[i] = glm::mix(whole.positions[i], setup->positions[i], share);
                whole.aims[i] = glm::mix(whole.aims[i], setup->aims[i] - wholeTurns, share);
            }
        }
        whole.airtime.push_back(span);
    }
    return whole;
}

} // namespace hitmark
