#include "edit/staged_coverage.h"

#include "base/numbers.h"
#include "edit/coverage.h"
#include "edit/cutaways.h"
#include "edit/cutting.h"
#include "edit/exit_watching.h"
#include "edit/mark_edits.h"
#include "edit/mark_ties.h"
#include "edit/talk_blocking.h"
#include "edit/tidy_time.h"
#include "stage/evaluate.h"
#include "stage/features/action/action.h"
#include "stage/features/action/schema.h"
#include "stage/features/frame/frame.h"
#include "stage/features/frame/schema.h"
#include "stage/features/say/say.h"

namespace hitmark {

namespace {

/// What the two do with their hands in that time, which a close shot would leave below the picture. It is by beat.
std::map<double, Uid> businessIn(const Stage& stage, const SpokenLine& line, const TimeSpan& span) {
    using cutting::roundBeat;
    std::map<double, Uid> actions;
    for (const std::size_t actor : {line.speaker, line.listener.value_or(line.speaker)}) {
        for (const Deed& deed : deedsOf(stage.actors[actor])) {
            const auto beat = stage.beats.find(deed.element);
            const bool isByHand = cutting::isHandling(deed) || needsPartner(deed.kind);
            if (isByHand && beat != stage.beats.end() && beat->second + roundBeat > span.start &&
                beat->second - roundBeat < span.end) {
                actions.emplace(beat->second, deed.element);
            }
        }
    }
    return actions;
}

Vec3 placeOf(const Stage& stage, std::size_t actor, double time) {
    return Evaluator(stage, time).worldOf(actor).position;
}

/// Whether the two of that line stay within a two-shot until `end`, with nothing to go and fetch.
bool staysClose(const Stage& stage, const SpokenLine& line, const std::map<double, Uid>& actions, double end,
                const Scene& scene) {
    const std::size_t listener = line.listener.value_or(line.speaker);
    const auto apartAt = [&](double time) {
        return glm::distance(placeOf(stage, line.speaker, time), placeOf(stage, listener, time));
    };
    const auto isFetch = [&](const auto& action) {
        const auto goesFar = [&](std::size_t actor) {
            return glm::distance(placeOf(stage, actor, line.end), placeOf(stage, actor, action.first)) >
                   cutting::shortestFetch;
        };
        return !needsPartner(required(scene.find(action.second)).kind) &&
               action.first > line.end + cutting::shortestShot && (goesFar(line.speaker) || goesFar(listener));
    };
    return std::max(apartAt(line.start), apartAt(end)) < widestTwoShot && std::ranges::none_of(actions, isFetch);
}

/// Nothing unless the action is a `take`.
std::optional<CoverageHints::Cutaway> fetchOf(const Stage& stage, Uid action, Scene& scene) {
    if (required(scene.find(action)).kind != kinds::take) {
        return std::nullopt;
    }
    const TimeRef taken = anchorOf(scene, action, MarkMoment::Beat);
    return CoverageHints::Cutaway{taken.owner, taken, shiftedTime(taken, -1, stage.fps)};
}

/// Adds the business and the pause from the start of that line to `end`.
void addGoingsOn(const Stage& stage, const std::vector<SpokenLine>& lines, std::size_t index, double end, Scene& scene,
                 CoverageHints& hints) {
    constexpr double roomForCut = 0.6;
    constexpr double reachSeconds = 0.9;
    constexpr double withdrawal = 1.3;
    constexpr double longWalk = 6;
    const SpokenLine& line = lines[index];
    TimeSpan silence{line.end, end};
    if (const std::map<double, Uid> actions = businessIn(stage, line, {line.start, end}); !actions.empty()) {
        CoverageHints::Business& business = hints.business[line.element];
        const auto& [lastBeat, last] = *actions.rbegin();
        const TimeSpan spoken{line.start, line.end + roomForCut};
        const double cut = std::max(actions.begin()->first - reachSeconds, index == 0 ? 2 : lines[index - 1].end);
        const double over = std::max(lastBeat + withdrawal, spoken.end);
        const bool hasSequel = end > over + 2;
        business.followsLine = end > spoken.end + roomForCut && businessIn(stage, line, spoken).empty();
        business.lead = std::min(roundTo(line.start - cut, 1), reachSeconds);
        business.staysClose = staysClose(stage, line, actions, hasSequel ? lastBeat : end, scene);
        const ActorPath* path = stage.actors[line.speaker].path.get();
        const std::optional<std::size_t> stood = path ? path->markStoodAt(line.start - 0.5) : std::nullopt;
        business.setsOffInLine = business.followsLine && stood && path->stayAt(*stood).end < line.end - 0.3;
        if (needsPartner(required(scene.find(last)).kind) &&
            (business.followsLine || required(stage.timeOf(last)).start > line.end + longWalk)) {
            business.meeting = shiftedTime(anchorOf(scene, last), -1, stage.fps);
        }
        if (business.staysClose && line.listener && (business.meeting || business.followsLine)) {
            business.fetch = fetchOf(stage, actions.begin()->second, scene);
        }
        if (hasSequel && line.listener && (business.staysClose || business.meeting)) {
            business.done =
                shiftedTime(anchorOf(scene, last, MarkMoment::Beat), roundTo(over - lastBeat, 1), stage.fps);
            business.afterwards = pauseAfter(stage, lines, index, {over, end}, scene);
            silence.end = over;
        }
    }
    hints.pauses[line.element] = pauseAfter(stage, lines, index, silence, scene);
}

/// Where two people are for a line, and what they have done before it.
struct Blocking {
    const SpokenLine* line = nullptr;
    std::map<std::size_t, Vec3> places;
    double listenersWalk = 0;   ///< In metres, so far. After a note, any long one may end on another side.
    std::ptrdiff_t errands = 0; ///< A child in the part may have to get up for one.

    Blocking(const Stage& stage, const SpokenLine& spoken) : line(&spoken) {
        const auto isDone = [&](const Deed& deed) {
            return (cutting::isHandling(deed) || needsPartner(deed.kind)) && deed.span.start < spoken.start;
        };
        for (const std::size_t actor : std::set{spoken.speaker, spoken.listener.value_or(spoken.speaker)}) {
            places[actor] = placeOf(stage, actor, spoken.end);
            errands += std::ranges::count_if(deedsOf(stage.actors[actor]), isDone);
        }
        const ActorPath* path = spoken.listener ? stage.actors[*spoken.listener].path.get() : nullptr;
        listenersWalk = path ? path->trajectory->distanceAt(spoken.end) : 0;
    }

    /// Of the same two.
    bool isLike(const Blocking& other) const {
        constexpr double longestStep = 0.8;
        return errands == other.errands && std::ranges::all_of(places, [&](const auto& each) {
                   return glm::distance(each.second, other.places.at(each.first)) < longestStep;
               });
    }
};

std::map<Uid, CoverageHints::Reblocking> reblockingsOf(const Stage& stage, const std::vector<SpokenLine>& lines) {
    constexpr double farthestSpeaker = 2.5;
    constexpr double longestWalk = 1.5;
    std::map<std::pair<std::size_t, std::size_t>, std::vector<Blocking>> blockings; // By speaker and listener.
    std::map<std::size_t, Vec3> firstPlaces;
    std::map<Uid, CoverageHints::Reblocking> found;
    for (const SpokenLine& line : lines) {
        const Blocking now(stage, line);
        std::vector<Blocking>& own = blockings[{line.speaker, line.listener.value_or(line.speaker)}];
        auto same = std::ranges::find_if(own, [&](const Blocking& each) {
            return each.isLike(now) && now.listenersWalk - each.listenersWalk < longestWalk;
        });
        same = same == own.end() ? own.insert(same, now) : same;
        const Vec3& place = same->places.at(line.speaker);
        const Vec3& first = firstPlaces.emplace(line.speaker, place).first->second;
        if (const bool isElsewhere = glm::distance(first, place) >= farthestSpeaker;
            isElsewhere || same != own.begin()) {
            found[line.element] = {same->line->element, isElsewhere};
        }
    }
    for (std::size_t i = 1; i < lines.size(); ++i) {
        const auto [one, other] = std::pair(found.find(lines[i - 1].element), found.find(lines[i].element));
        if (one != found.end() && other != found.end() && lines[i].listener == lines[i - 1].speaker &&
            lines[i - 1].listener == lines[i].speaker &&
            Blocking(stage, lines[i]).isLike(Blocking(stage, lines[i - 1]))) {
            one->second.reply = other->first;
            other->second.reply = one->first;
        }
    }
    return found;
}

/// The last hand-over or greeting that comes soon after the line, by its speaker or its listener; 0 if there is none.
Uid meetingAfter(const Stage& stage, const SpokenLine& line) {
    constexpr double longestSilence = 20;
    std::pair<double, Uid> last{line.end, 0};
    for (const Deed& deed : deedsOf(stage.actors[line.speaker])) {
        const auto beat = stage.beats.find(deed.element);
        if (needsPartner(deed.kind) && deed.with == line.listener && beat != stage.beats.end() &&
            beat->second < line.end + longestSilence) {
            last = std::max(last, {beat->second, deed.element});
        }
    }
    return last.second;
}

/// It gives an id in `scene` to an action that a cut is tied to.
CoverageHints hintsFrom(const Stage& stage, Scene& scene) {
    const std::vector<SpokenLine> lines = linesOf(stage);
    CoverageHints hints{.endsOnMaster = !lines.empty() && stage.duration > lines.back().end + 2};
    double lastEnd = hints.endsOnMaster ? lines.back().end : stage.duration;
    if (const Uid meeting = hints.endsOnMaster ? meetingAfter(stage, lines.back()) : 0) {
        lastEnd = required(stage.timeOf(meeting)).end;
        hints.endsOnMaster = stage.duration > lastEnd + 1.5;
        // Not by its `leave`, which a wait for the other's exit puts off.
        hints.closingCut = shiftedTime(anchorOf(scene, meeting, MarkMoment::Beat),
                                       roundTo(lastEnd - stage.beats.at(meeting), 1), stage.fps);
    }
    if (!lines.empty()) {
        for (const auto& [one, other] : talkingMarksOf(stage)) {
            hints.talkingMarks.insert({one, other});
        }
        addOuterShots(stage, lastEnd, scene, hints);
        const SpokenLine& first = lines.front();
        for (const std::size_t actor : {first.speaker, first.listener.value_or(first.speaker)}) {
            hints.metresToGo[stage.actors[actor].id] =
                glm::distance(placeOf(stage, actor, 0), placeOf(stage, actor, first.start));
        }
        hints.reblockings = reblockingsOf(stage, lines);
    }
    for (std::size_t i = 0; i < lines.size(); ++i) {
        addGoingsOn(stage, lines, i, i + 1 < lines.size() ? lines[i + 1].start : lastEnd, scene, hints);
    }
    return hints;
}

/// Null if the scene had one before.
const StageActor* newMasterIn(const Stage& stage, const Scene& before) {
    const auto found = std::ranges::find_if(stage.actors, [&](const StageActor& camera) {
        return solvedFramingOf(camera) && !before.find(camera.element) &&
               required(framedCastOf(camera)).size == ShotSize::Wide;
    });
    return found == stage.actors.end() ? nullptr : &*found;
}

/// Gives a new master a wider lens if it finds no room, as inside an imported house, or if that gets it past a parked
/// car. It also writes the side that the master takes.
Scene withMasterSettled(const Snapshot& from, const Scene& before) {
    constexpr double enoughRoom = 0.6;
    constexpr double nearerLens = 24;
    constexpr double worthwhile = 4;
    Scene scene = from.scene;
    Stage wider;
    const StageActor* master = newMasterIn(*from.stage, before);
    if (master && required(scene.find(master->element)).value(prop::lens) > indoorLens) {
        const SolvedFraming& first = required(solvedFramingOf(*master));
        const bool isCramped = first.room < enoughRoom;
        const Scene tried = scene.update(
            master->element, [&](Element& camera) { camera.set(prop::lens, isCramped ? indoorLens : nearerLens); });
        wider = from.compileAside(tried);
        const StageActor& other = required(newMasterIn(wider, before));
        if (isCramped || required(solvedFramingOf(other)).cost < first.cost - worthwhile) {
            scene = tried;
            master = &other;
        }
    }
    const std::string side(master ? required(solvedFramingOf(*master)).side : "");
    if (side.empty()) {
        return scene;
    }
    return scene.update(required(required(scene.find(master->element)).first(kinds::frame)).uid,
                        [&](Element& frame) { frame.set(prop::screenSide, side); });
}

} // namespace

Result<Edit> coverAsStaged(const Snapshot& written) {
    const Snapshot from = withGoersFaced(withTalkersPlaced(written));
    Scene named = from.scene;
    const CoverageHints hints = hintsFrom(*from.stage, named);
    Result<Edit> covered = coverConversation(named, hints);
    if (!covered) {
        return covered;
    }
    covered->scene =
        withMasterSettled(withExitWatched(restaged(from, withStartsTied(from, covered->scene))), from.scene);
    return covered;
}

} // namespace hitmark
