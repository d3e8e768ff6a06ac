#include "edit/action_edits.h"

#include "base/numbers.h"
#include "edit/element_edits.h"
#include "edit/footprint.h"
#include "edit/mark_edits.h"
#include "edit/place_edits.h"
#include "edit/playhead_ties.h"
#include "rig/acting/acting_rig.h"
#include "scene/references.h"
#include "stage/evaluate.h"
#include "stage/features/action/action.h"
#include "stage/features/action/schema.h"
#include "stage/features/architecture/architecture.h"
#include "stage/features/attach/attach.h"
#include "stage/features/path/spots.h"
#include "stage/features/say/say.h"
#include "stage/features/set/set.h"
#include "stage/vehicle.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// When the doer would set off for the action.
double timeFor(const Snapshot& from, const Doer& doer) {
    const std::optional<TimeSpan> span = from.stage->timeOf(doer.after);
    return span ? span->end : from.stage->duration;
}

/// The person who has it in hand just then, or null.
const StageActor* holderOf(const Stage& stage, const StageActor& thing, double time) {
    const Attachment* held = heldAt(thing, time);
    return held && held->carrier.bone != noBone && canAct(stage.actors[held->carrier.actor])
               ? &stage.actors[held->carrier.actor]
               : nullptr;
}

/// What its kind or its size makes it good for. A `put` has no item yet.
std::vector<Kind> usesOf(const StageActor& thing) {
    if (const Furnishing* builtin = furnishingOf(thing.asset.get())) {
        static const std::map<std::string_view, std::vector<Kind>> uses{{"chair", {kinds::sit, kinds::put}},
                                                                        {"stool", {kinds::sit, kinds::put}},
                                                                        {"sofa", {kinds::sit, kinds::lie, kinds::put}},
                                                                        {"bed", {kinds::sit, kinds::lie, kinds::put}},
                                                                        {"table", {kinds::put}},
                                                                        {"shelf", {kinds::put}},
                                                                        {"car", {kinds::sit}}};
        const auto found = uses.find(builtin->name);
        if (builtin->isHandProp) {
            return {kinds::take};
        }
        return found == uses.end() ? std::vector<Kind>() : found->second;
    }
    const Vec3 size = glm::abs(thing.model->bounds.size() * thing.own.scale);
    const double narrow = std::min(size.x, size.z);
    const double wide = std::max(size.x, size.z);
    std::vector<Kind> uses;
    if (narrow > 0.28 && size.y > 0.2 && (size.y < 1.5 || hasCab(size, thing.path != nullptr)) && wide < 8) {
        uses.emplace_back(kinds::sit);
    }
    if (narrow > 0.45 && wide > 1.45 && size.y < 1.5 && wide < 8) {
        uses.emplace_back(kinds::lie);
    }
    if (isSizeOfHandProp(size)) {
        uses.emplace_back(kinds::take);
    }
    if (narrow > 0.2 && size.y < 2.5) {
        uses.emplace_back(kinds::put);
    }
    return uses;
}

/// Whether the two already meet at that step of the partner's, by an action of either.
bool meetAt(const Element& actor, const Element& partner, const Element& step) {
    bool meet = isAction(step.kind) && needsPartner(step.kind) && targetOfAction(step).actor == actor.id();
    visitBelow(actor, [&](const Element& own) {
        meet = meet || (isAction(own.kind) && targetOfAction(own).text() == Spot{partner.id(), step.id()}.text());
    });
    return meet;
}

/// The partner is met where they stand at the playhead, or else where their path ends. No mark before their last
/// meeting will do, since each would then wait for the other.
Spot partnerSpot(Scene& scene, const Snapshot& from, Uid actor, Uid partner) {
    const std::shared_ptr<const ActorPath>& path = from.actor(partner).path;
    if (!path) {
        return {idToUse(scene, partner)};
    }
    Uid chosen = path->markElements.back();
    for (const Uid step : path->markElements) {
        const TimeSpan span = required(from.stage->timeOf(step));
        if (from.time > 0 && span.end > span.start && from.time >= span.start && from.time <= span.end) {
            chosen = step;
        } else if (meetAt(from.element(actor), from.element(partner), from.element(step))) {
            chosen = path->markElements.back();
        }
    }
    const TimeRef anchor = anchorOf(scene, chosen);
    return {anchor.owner, anchor.mark};
}

void setTarget(Element& action, Scene& scene, const Snapshot& from, Uid actor, Uid target) {
    action.set(prop::partner,
               needsPartner(action.kind) ? partnerSpot(scene, from, actor, target) : Spot{idToUse(scene, target)});
}

/// A last mark is no longer a stop once a step comes after it. One who stood there until the typed time, or through a
/// talk, goes on doing so.
Scene withTalkKept(const Snapshot& from, const Doer& doer, const Scene& edited) {
    const std::shared_ptr<const ActorPath>& path = from.actor(doer.actor).path;
    // One who had no path has just been given a mark where they stand.
    const Element* first = required(required(edited.find(doer.actor)).first(kinds::path)).first(kinds::mark);
    const Element& step = path ? from.element(path->markElements.back()) : required(first);
    const Uid last = step.uid;
    if ((doer.after != 0 && doer.after != last) || step.has(prop::until)) {
        return edited;
    }
    const double arrival = path ? path->trajectory->solved().marks.back().arrive : 0;
    std::optional<TimeRef> until = from.time > arrival ? typedTie(from) : std::nullopt;
    const bool isOpen = path && !until && step.kind == kinds::mark && !step.has(prop::hold);
    const std::size_t index = from.actorIndex(doer.actor);
    Uid lastLine = 0;
    for (const SpokenLine& line : isOpen ? linesOf(*from.stage) : std::vector<SpokenLine>()) {
        if ((line.speaker == index || line.listener == index) && line.end > arrival) {
            lastLine = line.element;
        }
    }
    Scene named = edited;
    if (lastLine != 0) {
        until = anchorOf(named, lastLine, MarkMoment::Departure);
    }
    const Scene waiting = until ? named.update(last, [&](Element& stop) { stop.set(prop::until, *until); }) : edited;
    return !until || from.bears(waiting) ? waiting : edited;
}

std::string nameOf(const Snapshot& from, Uid thing) {
    const Element& element = from.element(thing);
    const std::string name = element.has(prop::name) ? element.value(prop::name) : element.id();
    return name.empty() ? fmt::format("the {}", element.tag()) : name;
}

} // namespace

bool canAct(const StageActor& actor) {
    return actor.kind == kinds::actor && ActingRig::suits(actor.skeleton());
}

std::vector<Uid> itemsHeldBy(const Snapshot& from, const Doer& doer) {
    std::vector<Uid> items;
    const double time = timeFor(from, doer);
    for (const StageActor& thing : from.stage->actors) {
        const StageActor* holder = holderOf(*from.stage, thing, time);
        if (holder && holder->element == doer.actor && isAction(from.element(heldAt(thing, time)->element).kind)) {
            items.push_back(thing.element);
        }
    }
    return items;
}

std::vector<Verb> verbsFor(const Snapshot& from, const Doer& doer, Uid target) {
    const StageActor* thing = from.stage->actor(target);
    if (!thing || !thing->model || target == doer.actor || !canAct(from.actor(doer.actor))) {
        return {};
    }
    if (const Opening* opening = openingOf(*thing)) {
        const bool isShut = opening->angle.at(timeFor(from, doer)).x < 45;
        return opening->shape.hasLeaf ? std::vector<Verb>{{isShut ? kinds::open : kinds::close}} : std::vector<Verb>();
    }
    const std::vector<Uid> items = itemsHeldBy(from, doer);
    std::vector<Verb> verbs;
    if (canAct(*thing)) {
        for (const Uid item : items) {
            verbs.push_back({kinds::give, "", item});
        }
        verbs.insert(verbs.end(), {{kinds::greet},
                                   {kinds::greet, "hug"},
                                   {kinds::strike},
                                   {kinds::strike, "kick"},
                                   {kinds::strike, "shove"}});
        return verbs;
    }
    if (thing->kind != kinds::actor || !thing->asset || std::ranges::count(items, target) > 0) {
        return {};
    }
    std::vector<Kind> uses = usesOf(*thing);
    for (const auto& [fitting, use] : {std::pair<Kind, Kind>(kinds::seat, kinds::sit), {kinds::grip, kinds::take}}) {
        if (from.element(target).first(fitting) && std::ranges::count(uses, use) == 0) {
            uses.insert(uses.begin(), use);
        }
    }
    for (const Kind use : uses) {
        for (const Uid item : use == kinds::put ? items : std::vector<Uid>{0}) {
            verbs.push_back({use, "", item});
        }
    }
    return verbs;
}

std::string describe(const Snapshot& from, const Verb& verb, Uid target, const std::vector<Uid>& otherItems) {
    const std::string thing = target == 0 ? "the floor" : nameOf(from, target);
    if (verb.item != 0) {
        std::string items = nameOf(from, verb.item);
        for (const Uid other : otherItems) {
            items += (other == otherItems.back() ? " and " : ", ") + nameOf(from, other);
        }
        return fmt::format("{} {} {} {}", verb.kind->label, items, verb.kind == kinds::give ? "to" : "on", thing);
    }
    if (verb.kind == kinds::sit && target != 0 && isVehicle(from.actor(target))) {
        return "Get into " + thing;
    }
    static const std::map<std::string, std::string> words{
        {"sit", "Sit on"}, {"lie", "Lie on"}, {"greet", "Shake hands with"}, {"hug", "Hug"}, {"strike", "Punch"},
        {"kick", "Kick"},  {"shove", "Shove"}};
    const auto word = words.find(verb.move.empty() ? std::string(verb.kind->tag) : verb.move);
    return fmt::format("{} {}", word == words.end() ? verb.kind->label : word->second, thing);
}

Edit addAction(const Snapshot& from, const Doer& doer, const Verb& verb, Uid target) {
    const StageActor* holder =
        verb.kind == kinds::take ? holderOf(*from.stage, from.actor(target), timeFor(from, doer)) : nullptr;
    if (holder && holder->element != doer.actor) {
        return addAction(from, {holder->element}, {kinds::give, "", target}, doer.actor);
    }
    Scene scene = from.scene;
    if (!from.actor(doer.actor).path) {
        // That starts a path where the actor stands, and the mark itself is not wanted.
        const Edit started = addMark(from, doer.actor, Vec3(0));
        scene = started.scene.remove(started.made);
    }
    Element action = Element::make(verb.kind);
    if (target != 0) {
        setTarget(action, scene, from, doer.actor, target);
    }
    if (verb.item != 0) {
        action.set(prop::item, {idToUse(scene, verb.item)});
    }
    if (!verb.move.empty()) {
        action.setText("move", verb.move);
    }
    const Element& path = required(required(scene.find(doer.actor)).first(kinds::path));
    action.set(prop::markId, freeId(path, verb.move.empty() ? verb.kind->tag : verb.move));
    const auto insert = [&](Element& edited) {
        const auto after = std::ranges::find(edited.children, doer.after, &Element::uid);
        edited.children.insert(after == edited.children.end() ? after : after + 1, action.share());
    };
    const Scene added = scene.update(path.uid, insert);
    const bool isLast = required(added.find(path.uid)).children.back()->uid == action.uid;
    return {withTalkKept(from, doer, isLast ? waitingForStop(from, doer.actor, added) : added), {action.uid}};
}

Edit startAtRest(const Snapshot& from, Uid actor, Kind sitOrLie, Uid target) {
    // With no hold they would be getting up on the first frame, and the action would have no length to be seen by.
    constexpr double firstHold = 1;
    HITMARK_ASSERT(!from.actor(actor).path);
    const Edit added = addAction(from, {actor}, {sitOrLie}, target);
    const Element& path = required(required(added.scene.find(actor)).first(kinds::path));
    const Scene walkless = deleteAlone({added.scene, from.stage, from.time}, {path.all(kinds::mark).front()->uid});
    return {setMarkHold(walkless.update(actor, [](Element& rester) { rester.unset(prop::position); }), added.made,
                        firstHold),
            added.made};
}

Result<Edit> standUp(const Snapshot& from, const Doer& doer) {
    const StageActor& actor = from.actor(doer.actor);
    const std::vector<Uid> steps = actor.path ? actor.path->markElements : std::vector<Uid>();
    const auto isRest = [&](Uid step) {
        return from.element(step).kind == kinds::sit || from.element(step).kind == kinds::lie;
    };
    const auto isOnSeat = [&](Uid step) {
        const auto beat = from.stage->beats.find(step);
        return isRest(step) || (beat != from.stage->beats.end() && from.element(step).kind != kinds::stand &&
                                isSeatedAt(actor, beat->second));
    };
    // With a typed tie they get up then, after whatever they have done in the seat by then.
    const std::optional<TimeRef> tie = typedTie(from);
    Uid after = !tie && doer.after != 0 && isOnSeat(doer.after) ? doer.after : 0;
    const double time = tie || doer.after == 0 ? from.time : required(from.stage->timeOf(doer.after)).start;
    if (after == 0) {
        for (const Uid step : steps) {
            const bool hasBegun = required(from.stage->timeOf(step)).start <= time;
            after = (isRest(step) && after == 0) || (hasBegun && (tie ? isOnSeat(step) : isRest(step))) ? step : after;
        }
    } else if (!isRest(after)) {
        // What is selected is then done standing.
        after = *std::prev(std::ranges::find(steps, after));
    }
    if (after == 0) {
        return Refusal{nameOf(from, doer.actor) + " never sits or lies down"};
    }
    if (const auto next = std::next(std::ranges::find(steps, after));
        next != steps.end() && from.element(*next).kind == kinds::stand) {
        return Refusal{nameOf(from, doer.actor) + " gets up then already"};
    }
    Result<Edit> edit = addAction(from, {doer.actor, after}, {kinds::stand}, 0);
    if (edit && tie) {
        const Scene waiting = edit->scene.update(after, [&](Element& step) { step.set(prop::until, *tie); });
        edit->scene = from.bears(waiting) ? waiting : edit->scene;
    }
    return edit;
}

Edit repeatActions(const Scene& scene, const UidSet& elements) {
    Edit edit(scene);
    scene.visit([&](const Element& action, const Element& /*top*/) {
        if (!elements.contains(action.uid) || !isAction(action.kind)) {
            return;
        }
        const Element& path = required(edit.scene.enclosing(action.uid, kinds::path));
        Element copy = freshCopy(action);
        copy.unset(prop::arrival).unset(prop::beat).unset(prop::until);
        copy.set(prop::markId, freeId(path, action.id().empty() ? action.tag() : action.id()));
        // Several are repeated as a run, after the last of them.
        const auto isChosen = [&](const ElementPtr& step) {
            return elements.contains(step->uid) || edit.made.contains(step->uid);
        };
        edit.scene = edit.scene.update(path.uid, [&](Element& edited) {
            edited.children.insert(std::find_if(edited.children.rbegin(), edited.children.rend(), isChosen).base(),
                                   copy.share());
        });
        edit.made.insert(copy.uid);
    });
    return edit;
}

std::pair<std::size_t, std::size_t> placeInPath(const Scene& scene, Uid step) {
    const std::vector<const Element*> steps = required(scene.enclosing(step, kinds::path)).all(kinds::mark);
    return {static_cast<std::size_t>(std::ranges::find(steps, step, &Element::uid) - steps.begin()), steps.size()};
}

Scene reorderStep(const Scene& scene, Uid step, std::size_t index) {
    const Element& path = required(scene.enclosing(step, kinds::path));
    const Uid displaced = path.all(kinds::mark).at(index)->uid;
    if (displaced == step) {
        return scene;
    }
    const bool goesLater = index > placeInPath(scene, step).first;
    Element moved = required(scene.find(step));
    moved.unset(prop::arrival).unset(prop::beat);
    return scene.update(path.uid, [&](Element& edited) {
        std::erase_if(edited.children, [&](const ElementPtr& child) { return child->uid == step; });
        edited.children.insert(std::ranges::find(edited.children, displaced, &Element::uid) + (goesLater ? 1 : 0),
                               moved.share());
    });
}

std::optional<Scene> retarget(const Snapshot& from, Uid action, Uid target) {
    Element edited = from.element(action);
    const StageActor* thing = from.stage->actor(target);
    const Uid actor = required(from.scene.enclosing(action, kinds::actor)).uid;
    if (!thing || !thing->model || target == actor || thing->id == targetOfAction(edited).actor ||
        thing->id == edited.value(prop::item).actor) {
        return std::nullopt;
    }
    bool suits = needsPartner(edited.kind) && canAct(*thing);
    if (const Opening* opening = openingOf(*thing)) {
        suits = opening->shape.hasLeaf && (edited.kind == kinds::open || edited.kind == kinds::close);
    } else if (thing->asset && thing->kind == kinds::actor && !canAct(*thing)) {
        suits = std::ranges::count(usesOf(*thing), edited.kind) > 0;
    }
    if (!suits) {
        return std::nullopt;
    }
    Scene scene = from.scene;
    setTarget(edited.unset(prop::standingAngle).unset(prop::restingPlace), scene, from, actor, target);
    return scene.update(action, [&](Element& element) { element = edited; });
}

Scene standToward(const Snapshot& from, Uid action, const Vec3& point) {
    const Element& element = from.element(action);
    if (element.kind == kinds::stand) {
        return from.scene;
    }
    Evaluator evaluator(*from.stage, from.stage->beats.at(action));
    const auto frameNamed = [&](const std::string& id) {
        const auto found = std::ranges::find(from.stage->actors, id, &StageActor::id);
        return found == from.stage->actors.end()
                   ? Transform()
                   : evaluator.frameOf({static_cast<std::size_t>(found - from.stage->actors.begin())});
    };
    const Transform target = frameNamed(targetOfAction(element).actor);
    const Vec3 middle =
        element.kind == kinds::put ? frameNamed(element.value(prop::item).actor).position : target.position;
    const double zero = needsPartner(element.kind) ? 0 : headingOf(target);
    return from.scene.update(action, [&](Element& edited) {
        edited.set(prop::standingAngle,
                   5 * std::round(glm::degrees(wrapAngle(yawOf(point - middle) - zero)) / 5) + 0.0);
    });
}

} // namespace hitmark
