#include "edit/turns.h"

#include "stage/features/action/schema.h"
#include "stage/features/keys/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/say/listeners.h"
#include "stage/features/say/schema.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// Someone who makes an entrance may be out of sight as the scene opens.
bool startsInPlace(const Scene& scene, const std::string& actor) {
    const Element* path = required(scene.withId(kinds::actor, actor)).first(kinds::path);
    const std::vector<const Element*> steps = path ? path->all(kinds::mark) : std::vector<const Element*>();
    return steps.size() < 2 || steps.front()->kind == kinds::sit || steps.front()->kind == kinds::lie ||
           steps.front()->has(prop::until);
}

/// Whether the actor stands at it to talk: they are seen to, or a line starts with it, or it waits for one.
bool isTalkedAt(const Scene& scene, const CoverageHints& hints, const std::string& actor, const Element& mark,
                bool isLast) {
    const bool startsLine = std::ranges::any_of(scene.all(kinds::say), [&](const Element* line) {
        const TimeRef start = line->value(prop::start);
        return start.owner == actor && !start.mark.empty() && start.mark == mark.id();
    });
    const std::optional<TimeRef> until = mark.get(prop::until);
    const bool isStop = isLast || until || mark.has(prop::hold);
    return hints.talkingMarks.contains(mark.uid) || (startsLine && isStop) ||
           (until && scene.withId(kinds::say, until->owner));
}

/// The actor's mark, if there is just one at which they talk. To face that is right even before they have come.
Spot placeOfTalker(const Scene& scene, const CoverageHints& hints, const std::string& actor) {
    const Element* path = required(scene.withId(kinds::actor, actor)).first(kinds::path);
    std::vector<const Element*> marks = path ? path->all(kinds::mark) : std::vector<const Element*>();
    const Element* last = marks.empty() ? nullptr : marks.back();
    std::erase_if(marks, [&](const Element* mark) { return !isTalkedAt(scene, hints, actor, *mark, mark == last); });
    const bool isOnePlace = marks.size() == 1 && marks.front()->kind == kinds::mark;
    return {actor, isOnePlace ? marks.front()->id() : ""};
}

} // namespace

Scene withLineIds(const Scene& scene) {
    std::set<std::string> taken;
    for (const ElementPtr& thing : scene.things()) {
        taken.insert(thing->id());
    }
    int number = 0;
    return scene.updateWhere([](const Element& each) { return each.kind == kinds::say && each.id().empty(); },
                             [&](Element& line) {
                                 while (taken.contains(fmt::format("line{}", ++number))) {
                                 }
                                 line.setText(prop::id.name, fmt::format("line{}", number));
                             });
}

std::vector<Turn> turnsOf(const Scene& scene) {
    std::set<std::string> actors;
    for (const Element* actor : scene.all(kinds::actor)) {
        actors.insert(actor->kind == kinds::actor && actor->has(prop::model) ? actor->id() : "");
    }
    actors.erase("");
    std::vector<Turn> turns;
    for (const Element* line : scene.all(kinds::say)) {
        Turn turn{line->id(), line->value(prop::speaker).actor, line->value(prop::listener).actor};
        if (!actors.contains(turn.listener) || turn.listener == turn.speaker) {
            turn.listener.clear();
        }
        turn.element = line->uid;
        turn.isAddressed = !turn.listener.empty();
        const TimeRef start = line->value(prop::start);
        turn.overlaps = !turns.empty() && start.owner == turns.back().line && start.mark.empty() && start.seconds < 1;
        if (actors.contains(turn.speaker)) {
            turns.push_back(turn);
        }
    }
    inferListeners(turns);
    return turns;
}

std::string firstInPlace(const Scene& scene, const Turn& turn, const CoverageHints& hints) {
    const auto metresToGo = [&](const std::string& actor) {
        const auto known = hints.metresToGo.find(actor);
        return known != hints.metresToGo.end() ? known->second : (startsInPlace(scene, actor) ? 0 : infinity);
    };
    return !turn.listener.empty() && metresToGo(turn.speaker) > metresToGo(turn.listener) + 1 ? turn.listener
                                                                                              : turn.speaker;
}

Scene facingEachOther(Scene scene, const std::vector<Turn>& turns, const CoverageHints& hints) {
    std::map<std::string, std::string> firstPartners;
    for (const Turn& turn : turns) {
        if (!turn.listener.empty()) {
            firstPartners.emplace(turn.speaker, turn.listener);
            firstPartners.emplace(turn.listener, turn.speaker);
        }
    }
    for (const auto& [id, partner] : firstPartners) {
        const Element actor = required(scene.withId(kinds::actor, id));
        const Element* path = actor.first(kinds::path);
        const std::vector<const Element*> marks = path ? path->all(kinds::mark) : std::vector<const Element*>();
        if (actor.value(prop::euler) != Vec3(0) || actor.has(prop::rotation) || actor.first(kinds::key) ||
            actor.has(prop::parentThing)) {
            continue;
        }
        const Spot faced = placeOfTalker(scene, hints, partner);
        if (!path) {
            Element stand = Element::make(kinds::path);
            stand.add(Element::make(kinds::mark).set(prop::p0, actor.value(prop::position)).set(prop::toward, faced));
            scene =
                scene.update(actor.uid, [](Element& edited) { edited.unset(prop::position); }).add(actor.uid, stand);
        }
        for (const Element* mark : marks) {
            // A mark that is put down on a thing is turned to it unasked.
            const bool facesElsewhere =
                mark->has(prop::toward) && mark->value(prop::toward).text() != mark->value(prop::at).text();
            const bool isTurned = mark->has(prop::heading) || facesElsewhere || mark->has(prop::facing);
            if (mark->kind == kinds::mark && !isTurned &&
                (marks.size() == 1 || isTalkedAt(scene, hints, id, *mark, mark == marks.back()))) {
                scene = scene.update(mark->uid, [&](Element& turned) { turned.set(prop::toward, faced); });
            }
        }
    }
    return scene;
}

} // namespace hitmark
