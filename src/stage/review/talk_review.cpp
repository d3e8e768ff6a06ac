#include "stage/review/talk_review.h"

#include "stage/evaluate.h"
#include "stage/features/path/schema.h"
#include "stage/features/say/say.h"
#include "stage/features/say/schema.h"

#include <fmt/format.h>

#include <ranges>

namespace hitmark {

namespace {

/// Of two who stand and talk, in metres.
constexpr double farthestApart = 4;

/// One person's part in the scene's talk with one other.
struct Exchange {
    std::size_t actor = 0;
    std::size_t other = 0;
    std::vector<const SpokenLine*> lines;
};

std::vector<Exchange> exchangesIn(const std::vector<SpokenLine>& lines) {
    std::map<std::pair<std::size_t, std::size_t>, std::vector<const SpokenLine*>> byPair;
    for (const SpokenLine& line : lines) {
        if (line.listener && line.listener != line.speaker) {
            byPair[{line.speaker, *line.listener}].push_back(&line);
            byPair[{*line.listener, line.speaker}].push_back(&line);
        }
    }
    std::vector<Exchange> exchanges;
    exchanges.reserve(byPair.size());
    for (auto& [pair, theirs] : byPair) {
        exchanges.push_back({pair.first, pair.second, std::move(theirs)});
    }
    return exchanges;
}

double metresApart(const Stage& stage, const Exchange& exchange, double time) {
    Evaluator evaluator(stage, time);
    return glm::distance(evaluator.worldOf(exchange.actor).position, evaluator.worldOf(exchange.other).position);
}

/// The last mark at which the actor is still standing beside the other as one of their lines starts.
std::optional<std::size_t> talkingMarkOf(const Stage& stage, const Exchange& exchange) {
    for (const SpokenLine* line : exchange.lines | std::views::reverse) {
        if (const std::optional<std::size_t> mark = stage.actors[exchange.actor].path->markStoodAt(line->start, 0.01);
            mark && metresApart(stage, exchange, line->start) < farthestApart) {
            return mark;
        }
    }
    return std::nullopt;
}

/// Whether the author has set the going and the talk against each other, and so means them to overlap.
bool isMeant(const Scene& scene, const StageActor& actor, std::size_t mark, const Exchange& exchange) {
    const ActorPath& path = *actor.path;
    for (std::size_t step = mark; step < path.markElements.size(); ++step) {
        const Element& element = required(scene.find(path.markElements[step]));
        const auto startsLine = [&](const SpokenLine* line) {
            const TimeRef start = required(scene.find(line->element)).value(prop::start);
            return start.owner == actor.id && start.mark == path.markIds[step] &&
                   (step > mark || start.moment == MarkMoment::Departure);
        };
        const auto isOnLine = [&](const Property<TimeRef>& time) {
            return element.has(time) && scene.withId(kinds::say, element.value(time).owner);
        };
        if (isOnLine(prop::until) || (step > mark && isOnLine(prop::arrival)) ||
            std::ranges::any_of(exchange.lines, startsLine)) {
            return true;
        }
    }
    return false;
}

std::optional<Diagnostic> earlyExitFrom(const Scene& scene, const Stage& stage, const Exchange& exchange) {
    constexpr double shortestExit = 1.5;
    constexpr double partingWord = 1;
    const StageActor& actor = stage.actors[exchange.actor];
    const SpokenLine& last = *exchange.lines.back();
    const std::optional<std::size_t> mark =
        actor.path && !actor.path->spec.loop ? talkingMarkOf(stage, exchange) : std::nullopt;
    if (!mark) {
        return std::nullopt;
    }
    const ActorPath& path = *actor.path;
    const double leaving = path.stayAt(*mark).end;
    if (leaving < partingWord || leaving > last.end - partingWord) {
        return std::nullopt;
    }
    // One who fetches something and comes back has not left, and nor have two who walk on together.
    const double before = metresApart(stage, exchange, leaving);
    const bool hasGone = metresApart(stage, exchange, last.end + partingWord) > before + shortestExit &&
                         metresApart(stage, exchange, stage.duration) > before + shortestExit;
    const auto placeAt = [&](double time) { return Evaluator(stage, time).worldOf(exchange.actor).position; };
    const bool isTheOneToGo = glm::distance(placeAt(leaving), placeAt(last.end + partingWord)) > shortestExit;
    if (!hasGone || !isTheOneToGo || isMeant(scene, actor, *mark, exchange)) {
        return std::nullopt;
    }
    const Element& step = required(scene.find(path.markElements[*mark]));
    Diagnostic warning = warningAt(step, "early-exit",
                                   fmt::format("'{}' walks off at {:.2f} s, with {:.1f} s of the talk with '{}' to go",
                                               actor.id, leaving, last.end - leaving, stage.actors[exchange.other].id));
    warning.time = leaving;
    warning.actors = {actor.id, stage.actors[exchange.other].id};
    if (!last.id.empty()) {
        warning.fix = Fix{"Stay until the talk ends", {{step.uid, std::string(prop::until.name), last.id + ".end"}}};
    }
    return warning;
}

} // namespace

Diagnostics reviewTalk(const Scene& scene, const Stage& stage) {
    Diagnostics found;
    UidSet steps;
    const std::vector<SpokenLine> lines = linesOf(stage);
    for (const Exchange& exchange : exchangesIn(lines)) {
        if (std::optional<Diagnostic> warning = earlyExitFrom(scene, stage, exchange);
            warning && steps.insert(warning->element).second) {
            found.push_back(std::move(*warning));
        }
    }
    return found;
}

} // namespace hitmark
