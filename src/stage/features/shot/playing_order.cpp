#include "stage/features/shot/playing_order.h"

#include "base/math.h"

#include <algorithm>
#include <numeric>

namespace hitmark {

std::vector<Fix::Move> movesIntoPlayingOrder(const std::vector<WrittenShot>& shots) {
    std::vector<bool> isAstray(shots.size());
    double latest = -infinity;
    double earliest = infinity;
    for (std::size_t i = 0; i < shots.size(); ++i) {
        const std::size_t back = shots.size() - 1 - i;
        isAstray[i] = isAstray[i] || shots[i].start < latest;
        isAstray[back] = isAstray[back] || shots[back].start > earliest;
        latest = std::max(latest, shots[i].start);
        earliest = std::min(earliest, shots[back].start);
    }
    std::vector<std::size_t> playing(shots.size());
    std::iota(playing.begin(), playing.end(), 0);
    std::ranges::stable_sort(playing, {}, [&](std::size_t each) { return shots[each].start; });
    std::vector<Fix::Move> moves;
    Uid previous = 0;
    for (const std::size_t each : playing) {
        if (shots[each].mayMove && isAstray[each]) {
            moves.push_back({shots[each].element, previous});
        }
        previous = shots[each].element;
    }
    return moves;
}

} // namespace hitmark
