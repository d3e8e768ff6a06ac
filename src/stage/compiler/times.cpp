#include "stage/compiler/times.h"

#include "base/text.h"
#include "stage/features/action/schema.h"
#include "stage/features/actor/schema.h"
#include "stage/features/cue/cue.h"
#include "stage/features/cue/schema.h"
#include "stage/features/path/timetable.h"
#include "stage/features/say/script.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// What a time is tied to, without its offset.
struct Tie {
    std::string owner;
    std::string mark;
    MarkMoment moment = MarkMoment::Arrival;
    bool takesPin = false; ///< See `askedTimeOfMark`.

    auto operator<=>(const Tie&) const = default;
};

Names actorsWithPaths(Graph& graph) {
    Names ids = idsOf(graph, kinds::actor);
    std::erase_if(ids, [&](const std::string& id) { return !hasPath(graph, thingNamed(graph, kinds::actor, id)); });
    return ids;
}

Names namedLines(Graph& graph) {
    Names ids = idsOf(graph, kinds::say);
    std::erase(ids, "");
    return ids;
}

Result<double> timeOfCueNamed(Graph& graph, const std::string& id) {
    if (const Uid cue = thingNamed(graph, kinds::cue, id)) {
        return timeOfCue(graph, cue);
    }
    if (const Uid actor = thingNamed(graph, kinds::actor, id); actor != 0 && hasPath(graph, actor)) {
        return Refusal{fmt::format("'{0}' is an actor; name one of its marks, as in {0}.mark", id)};
    }
    const Names lines = namedLines(graph);
    Names known = idsOf(graph, kinds::cue);
    known.insert(known.end(), lines.begin(), lines.end());
    return Refusal{fmt::format("there is no cue{} '{}'{}", lines.empty() ? "" : " or line", id, suggestion(id, known))};
}

Result<double> timeOfLine(Graph& graph, Uid line, const Tie& tie) {
    if (tie.mark.empty()) {
        return startOfLine(graph, line);
    }
    if (tie.mark != "end" || tie.moment != MarkMoment::Arrival) {
        return Refusal{fmt::format("'{0}' is a line, whose times are {0} and {0}.end", tie.owner)};
    }
    return endOfLine(graph, line);
}

Result<double> timeOfMarkNamed(Graph& graph, const Tie& tie) {
    const Uid actor = thingNamed(graph, kinds::actor, tie.owner);
    if (const Names lines = actor == 0 && tie.mark == "end" ? namedLines(graph) : Names(); !lines.empty()) {
        return Refusal{fmt::format("there is no line or actor '{}'{}", tie.owner, suggestion(tie.owner, lines))};
    }
    if (actor == 0) {
        return Refusal{
            fmt::format("there is no actor '{}'{}", tie.owner, suggestion(tie.owner, actorsWithPaths(graph)))};
    }
    const Result<MarkIndex> mark = markNamed(graph, actor, tie.mark);
    if (!mark) {
        return Refusal{mark.error()};
    }
    if (tie.moment == MarkMoment::Beat && !isAction(markElementOf(graph, *mark).kind)) {
        return Refusal{fmt::format("'{}.{}' is a plain mark, and only an action has a beat", tie.owner, tie.mark)};
    }
    return tie.takesPin ? askedTimeOfMark(graph, *mark, tie.moment) : timeOfMark(graph, *mark, tie.moment);
}

Result<double> resolveTie(Graph& graph, const Tie& tie) {
    graph.nameInCircles(TimeRef{tie.owner, tie.mark, tie.moment}.anchor());
    if (const Uid line = thingNamed(graph, kinds::say, tie.owner)) {
        return timeOfLine(graph, line, tie);
    }
    return tie.mark.empty() ? timeOfCueNamed(graph, tie.owner) : timeOfMarkNamed(graph, tie);
}

std::optional<double> secondsOf(Graph& graph, const Element& element, const Property<TimeRef>& property,
                                bool takesPin) {
    const std::optional<TimeRef> time = property.fallback.empty() ? element.get(property) : element.value(property);
    if (!time) {
        return std::nullopt;
    }
    if (const std::string problem = time->timecode ? time->timecode->problemAt(fpsOf(graph)) : ""; !problem.empty()) {
        graph.report(errorAt(element, "bad-value", fmt::format("in the time '{}': {}", time->text(), problem)));
        return std::nullopt;
    }
    const double offset = time->frames == 0 && !time->timecode ? time->seconds : time->offset(fpsOf(graph));
    if (!time->isTied()) {
        return offset;
    }
    const Result<double>& anchor = graph.get<resolveTie>(
        {time->owner, time->mark, time->moment, takesPin && time->moment != MarkMoment::Departure});
    if (!anchor) {
        graph.report(errorAt(element, "unknown-id", fmt::format("in the time '{}': {}", time->text(), anchor.error())));
        return std::nullopt;
    }
    return *anchor + offset;
}

} // namespace

std::optional<double> resolveTime(Graph& graph, const Element& element, const Property<TimeRef>& property) {
    return secondsOf(graph, element, property, false);
}

double secondsIn(Graph& graph, const Element& element, const Property<Duration>& property) {
    const Duration length = element.value(property);
    return length.frames == 0 ? length.seconds : std::min(length.at(fpsOf(graph)), property.max);
}

std::optional<double> resolveAwaitedTime(Graph& graph, const Element& element, const Property<TimeRef>& property,
                                         std::string name) {
    if (!graph.mayAsk({CircleRole::Response::Cut, std::move(name), "time", element.uid, element.line})) {
        return std::nullopt;
    }
    return secondsOf(graph, element, property, true);
}

} // namespace hitmark
