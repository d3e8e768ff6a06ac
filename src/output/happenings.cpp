#include "output/happenings.h"

#include "base/text.h"
#include "stage/evaluate.h"
#include "stage/features/action/action.h"
#include "stage/features/action/schema.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/crowd/schema.h"
#include "stage/features/set/set.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

std::string_view withoutNumber(std::string_view id) {
    return id.substr(0, id.find_last_not_of("0123456789_") + 1);
}

/// Null for a plain mark, and for an action that could not be staged.
const Deed* deedAtMark(const StageActor& actor, std::size_t mark) {
    const std::span<const Deed> deeds = deedsOf(actor);
    const auto found = std::ranges::find(deeds, actor.path->markElements[mark], &Deed::element);
    return found == deeds.end() ? nullptr : &*found;
}

} // namespace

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
    return replaceAll(withoutNumber(thing.id), "_", " ");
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

std::string Narrator::passageIn(std::size_t actor, const TimeSpan& span) const {
    constexpr int steps = 12;
    const auto feetAt = [&](int step) {
        return Evaluator(m_stage, glm::mix(span.start, span.end, static_cast<double>(step) / steps))
            .worldOf(actor)
            .position;
    };
    const double rise = feetAt(steps).y - feetAt(0).y;
    for (int step = 0; step <= steps && std::abs(rise) > 0.3; ++step) {
        const std::optional<Ground::Hit> hit = m_stage.ground.hitBy({feetAt(step) + unitY * 0.4, -unitY}, 0.8);
        const StageActor* under = hit && hit->owner != 0 ? m_stage.actor(hit->owner) : nullptr;
        if (under && under->kind == kinds::stairs) {
            return nameOf(actor) + (rise > 0 ? " climbs the stairs" : " goes down the stairs");
        }
    }
    const StageActor& walker = m_stage.actors[actor];
    return isSeatedAt(walker, span.start) && !isSeatedAt(walker, span.end) ? nameOf(actor) + " gets up" : "";
}

} // namespace hitmark
