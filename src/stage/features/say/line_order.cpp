#include "stage/features/say/line_order.h"

#include "base/numbers.h"
#include "scene/references.h"
#include "stage/compiler/things.h"
#include "stage/features/path/schema.h"
#include "stage/features/path/timetable.h"
#include "stage/features/say/script.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// Each takes a search of the graph for its fix.
constexpr std::size_t mostLineWarnings = 100;

struct LineTurn {
    const SpokenLine* line = nullptr;
    std::optional<TimeRef> start; ///< Nothing if it follows the line before.
    Uid chorus = 0;               ///< The first of the lines that are each tied to the start of another of them.

    bool isPlain() const { return start && !start->isTied(); }
    bool isTiedTo(const LineTurn& other) const { return start && start->isTied() && start->owner == other.line->id; }
};

bool startsTooSoon(const SpokenLine& line, const SpokenLine& earlier) {
    if (line.speaker == earlier.speaker) {
        // Its talker warns of two at once.
        return line.start < earlier.start && line.end <= earlier.start + unnoticedOverlap;
    }
    // Times that an edit writes are rounded.
    constexpr double rounding = 0.01;
    return line.start < earlier.end - rounding || line.start < earlier.start - 1e-9;
}

bool isMeantToOverlap(const LineTurn& turn, const LineTurn& earlier) {
    return turn.chorus == earlier.chorus || turn.isTiedTo(earlier) || earlier.isTiedTo(turn) ||
           (turn.isPlain() && earlier.isPlain()) ||
           (turn.start && earlier.start && turn.start->text() == earlier.start->text());
}

std::string describeTurn(const LineTurn& turn) {
    const SpokenLine& line = *turn.line;
    const std::string name = line.id.empty() ? fmt::format("the line of {} at {:.2f} s", line.speakerName, line.start)
                                             : fmt::format("'{}' of {}", line.id, line.speakerName);
    return turn.start && turn.start->isTied() ? fmt::format("{} (tied to {})", name, turn.start->text()) : name;
}

std::optional<Fix> fixToFollow(Graph& graph, const SpokenLine& line, const SpokenLine& earlier) {
    if (endWaitsForLine(graph, earlier.element, line.element)) {
        return std::nullopt;
    }
    Fix fix{earlier.id.empty() ? "Follow that line" : "Follow " + earlier.id};
    TimeRef time{.owner = earlier.id, .mark = "end", .seconds = beatBetweenLines};
    if (earlier.id.empty()) {
        time.owner = freeId(graph.input<Scene>().root(), "line", true);
        fix.changes.push_back({earlier.element, std::string(prop::markId.name), time.owner});
    }
    fix.changes.push_back({line.element, std::string(prop::lineStart.name), time.text()});
    // An end that is not measured from its own start would be left behind.
    if (const std::optional<TimeRef> end = attributesOf(graph, line.element).get(prop::end);
        end && (!end->isTied() || end->owner != line.id)) {
        time.seconds = roundTo(time.seconds + line.end - line.start, 3);
        fix.changes.push_back({line.element, std::string(prop::end.name), time.text()});
    }
    return fix;
}

/// Where the line is tied to a step that someone starts for during the earlier line, they wait for nearer its end. The
/// line then keeps its tie.
std::optional<Fix> fixToWait(Graph& graph, const LineTurn& turn, const SpokenLine& earlier) {
    const Uid actor = turn.start && turn.start->isTied() ? thingNamed(graph, kinds::actor, turn.start->owner) : 0;
    if (actor == 0 || earlier.id.empty()) {
        return std::nullopt;
    }
    const Result<MarkIndex> tied = markNamed(graph, actor, required(turn.start).mark);
    for (std::size_t mark = tied ? tied->mark : 0; mark-- > 0;) {
        const Element& step = markElementOf(graph, {actor, mark});
        const std::optional<TimeRef> until = step.get(prop::until);
        if (until && until->owner == earlier.id) {
            const double lead = turn.line->start - timeOfMark(graph, {actor, mark}, MarkMoment::Departure);
            const TimeRef later{.owner = earlier.id, .mark = "end", .seconds = roundTo(beatBetweenLines - lead, 2)};
            return Fix{fmt::format("Have {} wait longer", idOf(graph, actor)),
                       {{step.uid, std::string(prop::until.name), later.text()}}};
        }
        if (until || step.has(prop::arrival) || markElementOf(graph, {actor, mark + 1}).has(prop::arrival)) {
            break;
        }
    }
    return std::nullopt;
}

void warnOfTurn(Graph& graph, const LineTurn& turn, const LineTurn& earlier) {
    const SpokenLine& line = *turn.line;
    Diagnostic warning = warningAt(
        attributesOf(graph, line.element), "overlapping-lines",
        line.start < earlier.line->start
            ? fmt::format("{} starts before {}, but is written after it", describeTurn(turn), describeTurn(earlier))
            : fmt::format("{} starts {:.2f} s before the end of {}", describeTurn(turn), earlier.line->end - line.start,
                          describeTurn(earlier)));
    warning.time = std::max(line.start, 0.0);
    for (const std::size_t speaker : std::set{line.speaker, earlier.line->speaker}) {
        warning.actors.push_back(idOf(graph, actorKeyAt(graph, speaker).element));
    }
    warning.fix = fixToWait(graph, turn, *earlier.line);
    if (!warning.fix) {
        warning.fix = fixToFollow(graph, line, *earlier.line);
    }
    graph.report(std::move(warning));
}

} // namespace

void checkLineOrder(Graph& graph, const std::vector<const SpokenLine*>& lines) {
    const auto overlap = [](const SpokenLine* line, const SpokenLine* next) { return next->start < line->end; };
    if (std::ranges::adjacent_find(lines, overlap) == lines.end()) {
        return;
    }
    // The last to end first. Those with plain times are kept apart, since they need not be compared with each other.
    using ByEnd = std::multimap<double, LineTurn, std::greater<>>;
    ByEnd all;
    ByEnd unplain;
    std::map<std::string, Uid> choruses;
    // What follows a line that is too soon is mended with it, and needs no warning of its own.
    std::set<std::string> hurried;
    bool wasHurried = false;
    std::size_t warnings = 0;
    for (const SpokenLine* line : lines) {
        LineTurn turn{line, attributesOf(graph, line->element).get(prop::lineStart), line->element};
        if (const auto led = turn.start && turn.start->mark.empty() ? choruses.find(turn.start->owner) : choruses.end();
            led != choruses.end()) {
            turn.chorus = led->second;
        }
        if (!line->id.empty()) {
            choruses.emplace(line->id, turn.chorus);
        }
        if (!turn.start && all.empty()) {
            turn.start = TimeRef{.seconds = line->start};
        }
        bool isHurried = turn.start ? hurried.contains(turn.start->owner) : wasHurried;
        for (const auto& [end, earlier] : turn.isPlain() ? unplain : all) {
            if (isHurried || end <= line->start || warnings == mostLineWarnings) {
                break;
            }
            if (startsTooSoon(*line, *earlier.line) && !isMeantToOverlap(turn, earlier)) {
                warnOfTurn(graph, turn, earlier);
                ++warnings;
                isHurried = true;
            }
        }
        if (isHurried && !line->id.empty()) {
            hurried.insert(line->id);
        }
        wasHurried = isHurried;
        all.emplace(line->end, turn);
        if (!turn.isPlain()) {
            unplain.emplace(line->end, turn);
        }
    }
}

} // namespace hitmark
