#include "stage/features/shot/shot_order.h"

#include "stage/compiler/things.h"
#include "stage/features/shot/playing_order.h"
#include "stage/features/shot/schema.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// One fix clears them all, so more would tell nothing.
constexpr std::size_t mostOrderWarnings = 50;

/// The fewest may move that leave the rest in order: all but a longest rising subsequence.
std::vector<WrittenShot> withStraysMarked(const std::vector<Shot>& shots) {
    std::vector<WrittenShot> written;
    std::vector<std::size_t> lastOfLength;
    std::vector<std::size_t> before;
    for (std::size_t i = 0; i < shots.size(); ++i) {
        written.push_back({shots[i].element, shots[i].start, true});
        const auto place = std::ranges::upper_bound(lastOfLength, shots[i].start, {},
                                                    [&](std::size_t each) { return shots[each].start; });
        before.push_back(place == lastOfLength.begin() ? shots.size() : *std::prev(place));
        if (place == lastOfLength.end()) {
            lastOfLength.push_back(i);
        } else {
            *place = i;
        }
    }
    for (std::size_t i = lastOfLength.back(); i < shots.size(); i = before[i]) {
        written[i].mayMove = false;
    }
    return written;
}

std::string describeStart(Graph& graph, const Shot& shot) {
    const TimeRef start = attributesOf(graph, shot.element).value(prop::start);
    return start.isTied() ? fmt::format("'{}' (tied to {}, at {:.2f} s)", shot.name, start.text(), shot.start)
                          : fmt::format("'{}' (not tied, at {:.2f} s)", shot.name, shot.start);
}

/// A number for the moment from which each start is measured.
std::vector<std::size_t> anchorsOfShots(Graph& graph, const std::vector<Shot>& shots) {
    std::map<std::string, std::size_t> numbers;
    std::vector<std::size_t> anchors;
    anchors.reserve(shots.size());
    for (const Shot& shot : shots) {
        const std::string anchor = attributesOf(graph, shot.element).value(prop::start).anchor();
        anchors.push_back(numbers.emplace(anchor, numbers.size()).first->second);
    }
    return anchors;
}

} // namespace

void checkShotOrder(Graph& graph, const std::vector<Shot>& shots) {
    if (std::ranges::is_sorted(shots, {}, &Shot::start)) {
        return;
    }
    const std::vector<std::size_t> anchors = anchorsOfShots(graph, shots);
    if (std::ranges::max(anchors) == 0) {
        return;
    }
    const std::vector<WrittenShot> written = withStraysMarked(shots);
    const Fix fix{.label = "Keep this order", .moves = movesIntoPlayingOrder(written)};
    const auto haveSwapped = [&](std::size_t first, std::size_t second) {
        return anchors[first] != anchors[second] && shots[first].start > shots[second].start + 1e-9;
    };
    std::set<std::pair<std::size_t, std::size_t>> pairs;
    for (std::size_t stray = 0; stray < shots.size() && pairs.size() < mostOrderWarnings; ++stray) {
        // Of the shots that it has passed, the one that now plays nearest to it.
        std::pair<std::size_t, std::size_t> nearest;
        double least = infinity;
        for (std::size_t other = 0; written[stray].mayMove && other < shots.size(); ++other) {
            const auto [first, second] = std::minmax(stray, other);
            if (const double gap = shots[first].start - shots[second].start;
                haveSwapped(first, second) && gap < least) {
                least = gap;
                nearest = {first, second};
            }
        }
        if (least < infinity && pairs.insert(nearest).second) {
            const Shot& late = shots[nearest.first];
            const Shot& early = shots[nearest.second];
            Diagnostic warning = warningAt(attributesOf(graph, shots[stray].element), "shot-order",
                                           fmt::format("shot {} plays before {}, but is written after it",
                                                       describeStart(graph, early), describeStart(graph, late)));
            warning.time = std::max(early.start, 0.0);
            for (const Shot* shot : {&early, &late}) {
                warning.actors.push_back(idOf(graph, actorKeyAt(graph, shot->camera).element));
            }
            warning.fix = fix;
            graph.report(std::move(warning));
        }
    }
}

} // namespace hitmark
