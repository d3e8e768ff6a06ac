#include "output/happenings.h"

#include "base/text.h"
#include "stage/destination.h"
#include "stage/evaluate.h"
#include "stage/features/action/schema.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/crowd/schema.h"
#include "stage/features/say/say.h"
#include "stage/features/set/set.h"
#include "stage/vehicle.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

std::string_view withoutNumber(std::string_view id) {
    return id.substr(0, id.find_last_not_of("0123456789_") + 1);
}

} // namespace

const Deed* deedAtMark(const StageActor& actor, std::size_t mark) {
    const std::span<const Deed> deeds = deedsOf(actor);
    const auto found = std::ranges::find(deeds, actor.path->markElements[mark], &Deed::element);
    return found == deeds.end() ? nullptr : &*found;
}

bool isMadeUpId(std::string_view id) {
    return withoutNumber(id).size() < id.size();
}

std::string nounFor(const StageActor& thing) {
    if (thing.kind != kinds::actor && thing.kind != kinds::crowd) {
        return std::string(thing.kind->tag);
    }
    if (const Furnishing* furnishing = furnishingOf(thing.asset.get())) {
        return std::string(furnishing->name);
    }
    // In `f360` or `r2`, the number is most of the name.
    const std::string_view word = withoutNumber(thing.id);
    return replaceAll(word.size() < 3 ? thing.id : word, "_", " ");
}

std::size_t nextMarkOf(const ActorPath& path, double time) {
    const std::vector<MarkTiming>& marks = path.trajectory->solved().marks;
    return static_cast<std::size_t>(std::ranges::upper_bound(marks, time, {}, &MarkTiming::arrive) - marks.begin());
}

bool isOnStairs(const Stage& stage, const Vec3& feet) {
    const std::optional<Ground::Hit> hit = stage.ground.hitBy({feet + unitY * 0.4, -unitY}, 0.8);
    const StageActor* under = hit && hit->owner != 0 ? stage.actor(hit->owner) : nullptr;
    return under && under->kind == kinds::stairs;
}

std::string verbAtMark(const StageActor& actor, std::size_t mark) {
    const Deed* deed = deedAtMark(actor, mark);
    return deed ? std::string(deed->kind->tag) + "s" : "";
}

std::string Narrator::nameOf(std::size_t actor) const {
    const StageActor& each = m_stage.actors[actor];
    const bool isCharacter = each.kind == kinds::actor && each.model && each.model->isSkinned();
    const bool isNamedCrowd = each.kind == kinds::crowd && !nounFor(each).ends_with("crowd");
    return isCharacter ? m_names.of(actor) : "the " + nounFor(each) + (isNamedCrowd ? " crowd" : "");
}

std::string Narrator::actionAt(std::size_t actor, std::size_t mark) const {
    const StageActor& doer = m_stage.actors[actor];
    const Deed* deed = deedAtMark(doer, mark);
    if (!deed) {
        return nameOf(actor) + " stops";
    }
    const double beat = required(doer.path->timeAt(mark, MarkMoment::Beat));
    if (deed->kind == kinds::sit && isVehicle(m_stage.actors[deed->with])) {
        return nameOf(actor) + " gets into " + nameOf(deed->with);
    }
    if (deed->kind == kinds::sit || deed->kind == kinds::lie) {
        return nameOf(actor) + (deed->kind == kinds::sit ? " sits" : " lies down");
    }
    if (deed->kind == kinds::put) {
        return fmt::format("{} puts {} down", nameOf(actor), thingLetGo(actor, beat));
    }
    if (deed->kind == kinds::give) {
        return fmt::format("{} gives {} to {}", nameOf(actor), thingLetGo(actor, beat), nameOf(deed->with));
    }
    return fmt::format("{} {} {}", nameOf(actor), verbAtMark(doer, mark), nameOf(deed->with));
}

std::string Narrator::thingLetGo(std::size_t actor, double beat) const {
    constexpr double moment = 0.05;
    for (std::size_t thing = 0; thing < m_stage.actors.size(); ++thing) {
        const auto isHeldAt = [&](double time) {
            const std::optional<Anchor> carrier = m_stage.actors[thing].carrierAt(time);
            return carrier && carrier->actor == actor;
        };
        if (isHeldAt(beat - moment) && !isHeldAt(beat + moment)) {
            return nameOf(thing);
        }
    }
    return "it";
}

std::string Narrator::tell(const StoryBeat& beat, bool isActorSeen) const {
    const std::string name = nameOf(beat.actor);
    switch (beat.kind) {
    case StoryBeat::Kind::Rising: return name + (beat.with ? " gets out of " + nameOf(*beat.with) : " gets up");
    case StoryBeat::Kind::Backing:
        return name + (beat.with ? " backs away from " + nameOf(*beat.with) : " walks backwards");
    case StoryBeat::Kind::Sidling:
        return name + " steps sideways" + (beat.with ? ", facing " + nameOf(*beat.with) : "");
    case StoryBeat::Kind::Climbing: return name + " climbs the stairs";
    case StoryBeat::Kind::Descending: return name + " goes down the stairs";
    case StoryBeat::Kind::Action: break;
    }
    return beat.with && !isActorSeen ? nameOf(*beat.with) + " " + verbAtMark(m_stage.actors[beat.actor], beat.mark)
                                     : actionAt(beat.actor, beat.mark);
}

std::string Narrator::tell(const SeenLook& look) const {
    std::string watches = nameOf(look.actor) + " watches " + nameOf(look.target);
    switch (look.kind) {
    case SeenLook::Kind::Watching: return watches;
    case SeenLook::Kind::WatchingGo: return watches + " go";
    case SeenLook::Kind::WatchingCome: return watches + " come closer";
    case SeenLook::Kind::Turning: break;
    }
    return nameOf(look.actor) + " looks at " + nameOf(look.target);
}

std::string Narrator::namesOf(std::span<const std::size_t> actors) const {
    constexpr std::size_t mostNamed = 3;
    std::string names = nameOf(actors.front());
    if (actors.size() > mostNamed) {
        return fmt::format("{} and {} others", names, actors.size() - 1);
    }
    for (std::size_t i = 1; i < actors.size(); ++i) {
        names += (i + 1 == actors.size() ? " and " : ", ") + nameOf(actors[i]);
    }
    return names;
}

std::optional<std::size_t> Narrator::doorAhead(std::size_t actor, double time, std::size_t nextMark) const {
    const StageActor& walker = m_stage.actors[actor];
    if (!walker.model) {
        return std::nullopt;
    }
    if (!m_passages.contains(actor)) {
        m_passages[actor] = passagesOf(m_stage, actor);
    }
    const std::vector<DoorPassage>& passages = m_passages.at(actor);
    const auto next = std::ranges::upper_bound(passages, time, {}, &DoorPassage::time);
    const bool isOnThisLeg = next != passages.end() && next->time < walker.path->stayAt(nextMark).start;
    return isOnThisLeg ? std::optional(next->door) : std::nullopt;
}

std::optional<Errand> Narrator::errandAt(std::size_t actor, double time) const {
    const StageActor& walker = m_stage.actors[actor];
    std::size_t mark = walker.path ? nextMarkOf(*walker.path, time) : 0;
    // The last steps to a seat come after the path has arrived.
    if (mark > 0 && time < walker.path->timeAt(mark - 1, MarkMoment::Beat).value_or(-infinity)) {
        --mark;
    }
    if (!walker.path || mark >= walker.path->markElements.size()) {
        return std::nullopt;
    }
    if (const std::optional<std::size_t> door = doorAhead(actor, time, mark)) {
        return Errand{"to", nameOf(*door)};
    }
    const Deed* deed = deedAtMark(walker, mark);
    // One who stops by a thing to talk has come for someone else, so only a last mark after the talk counts.
    const std::vector<SpokenLine> lines = linesOf(m_stage);
    const bool isLastErrand = !deed && mark + 1 == walker.path->markElements.size() && !lines.empty() &&
                              walker.path->trajectory->solved().marks[mark].arrive > lines.back().end;
    if (const std::optional<std::size_t> thing = isLastErrand ? thingAtMark(m_stage, actor, mark) : std::nullopt) {
        return Errand{"to", nameOf(*thing)};
    }
    if (!deed || deed->kind == kinds::put) {
        return std::nullopt;
    }
    return Errand{needsPartner(deed->kind) ? "up to" : "to", nameOf(deed->with)};
}

std::string Narrator::placeAfter(std::size_t actor, const TimeSpan& span) const {
    constexpr int steps = 24;
    constexpr double near = 2;
    const auto feetAt = [&](double time) { return Evaluator(m_stage, time).worldOf(actor).position; };
    const Vec3 end = feetAt(span.end);
    if (isOnStairs(m_stage, end)) {
        return "on the stairs";
    }
    const double rise = end.y - feetAt(span.start).y;
    for (int step = 0; step < steps && std::abs(rise) > 0.1; ++step) {
        const Vec3 feet = feetAt(glm::mix(span.start, span.end, static_cast<double>(step) / steps));
        if (glm::distance(feet, end) < near && isOnStairs(m_stage, feet)) {
            return rise > 0 ? "at the top of the stairs" : "at the foot of the stairs";
        }
    }
    return "";
}

} // namespace hitmark
