#include "edit/element_edits.h"

#include "base/numbers.h"
#include "base/text.h"
#include "builtin/builtin_models.h"
#include "edit/dialogue_edits.h"
#include "edit/mark_edits.h"
#include "edit/order_edits.h"
#include "edit/place_edits.h"
#include "edit/rename.h"
#include "edit/tidy_time.h"
#include "scene/references.h"
#include "stage/features/action/schema.h"
#include "stage/features/cue/schema.h"
#include "stage/features/dismiss/schema.h"
#include "stage/features/frame/frame.h"
#include "stage/features/frame/schema.h"
#include "stage/features/gait/schema.h"
#include "stage/features/model/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/place/place.h"
#include "stage/features/play/schema.h"
#include "stage/features/projectile/flight.h"
#include "stage/features/projectile/schema.h"
#include "stage/features/registry.h"
#include "stage/features/say/schema.h"
#include "stage/features/shot/schema.h"

namespace hitmark {

namespace {

Element actorAt(const Scene& scene, const std::string& stem, const Vec3& position) {
    HITMARK_ASSERT(!stem.empty());
    // Numbering would replace the digits at the end of a model's name.
    const std::string id =
        isDigit(stem.back()) ? freeId(scene.root(), stem + "_actor") : freeId(scene.root(), stem, true);
    Element actor = Element::make(kinds::actor).set(prop::id, id);
    if (const Vec3 rounded = roundTo(position, lengthDecimals); rounded != Vec3(0)) {
        actor.set(prop::position, rounded);
    }
    return actor;
}

/// The anchors, such as `jav.table` or `jav`, that deleting the elements takes away.
std::set<std::string> namesLost(const Scene& scene, const UidSet& elements) {
    std::set<std::string> lost;
    scene.visit([&](const Element& element, const Element& top) {
        if (!elements.contains(element.uid)) {
            return;
        }
        if (&element == &top) {
            lost.insert(element.id());
        }
        if (element.kind == kinds::say) {
            lost.insert(element.id() + ".end");
        }
        visitBelow(element, [&](const Element& below) {
            if (isKindOf(below.kind, kinds::mark)) {
                lost.insert(top.id() + "." + below.id());
            }
        });
    });
    return lost;
}

/// Whether the attribute names one actor, and that one is lost.
bool namesLostActor(const Element& element, const PropertyInfo& property, const std::set<std::string>& lost) {
    std::string actor;
    if (property.type == ValueType::ActorName) {
        actor = element.value(Property<Spot>{property}).actor;
    } else if (property.type == ValueType::Target || property.type == ValueType::Focus) {
        actor = element.value(Property<Target>{property}).actor;
    }
    return !actor.empty() && lost.contains(actor);
}

/// Whether it has no purpose once the elements are deleted: a path with no marks, or anything else without an actor
/// that it needs, such as a line's speaker.
bool isLeftIdle(const Element& element, const UidSet& deleted, const std::set<std::string>& lost) {
    if (element.kind == kinds::path) {
        const std::vector<const Element*> marks = element.all(kinds::mark);
        return !marks.empty() &&
               std::ranges::all_of(marks, [&](const Element* mark) { return deleted.contains(mark->uid); });
    }
    if (isAction(element.kind)) {
        const auto isLost = [&](const std::string& name) { return !name.empty() && lost.contains(name); };
        return isLost(targetOfAction(element).actor) || isLost(element.value(prop::item).actor);
    }
    if (const Element* frame = element.first(kinds::frame); frame && !element.first(kinds::path)) {
        // It has no place of its own to fall back on.
        return namesLostActor(*frame, prop::framedSubject, lost);
    }
    if (const TimeRef start = element.kind == kinds::shot ? element.value(prop::start) : TimeRef();
        start.isTied() && start.mark.empty() && lost.contains(start.owner + ".end")) {
        // It was the cut to a line. Left at its time, it would show the wrong person.
        return true;
    }
    if (element.kind == kinds::dismissal) {
        return std::ranges::any_of(element.value(prop::about),
                                   [&](const std::string& id) { return lost.contains(id); });
    }
    return std::ranges::any_of(element.kind->properties(), [&](const PropertyInfo* property) {
        return property->required && namesLostActor(element, *property, lost);
    });
}

/// A wide shot of someone who goes becomes one of whoever they were with, so that the scene keeps its master.
Scene keepMasters(const Snapshot& from, const UidSet& deleted) {
    Scene scene = from.scene;
    for (const StageActor& camera : from.stage->actors) {
        const FramedCast* cast = framedCastOf(camera);
        const auto goes = [&](std::size_t actor) { return deleted.contains(from.stage->actors[actor].element); };
        if (cast && cast->size == ShotSize::Wide && cast->partner && goes(cast->subject) && !goes(*cast->partner)) {
            scene = scene.update(required(from.element(camera.element).first(kinds::frame)).uid, [&](Element& frame) {
                frame.set(prop::framedSubject, {from.stage->actors[*cast->partner].id});
                frame.unset(prop::overShoulder).unset(prop::secondSubject).unset(prop::framingAngle);
            });
        }
    }
    return scene;
}

/// The step before `mark` that is not to be deleted, or else the first after it. 0 if there is none.
Uid stepInPlaceOf(const Element& path, const std::string& mark, const UidSet& deleted) {
    Uid kept = 0;
    bool isPast = false;
    for (const Element* step : path.all(kinds::mark)) {
        isPast = isPast || step->id() == mark;
        if (!deleted.contains(step->uid) && (!isPast || kept == 0)) {
            kept = step->uid;
        }
    }
    return deleted.contains(path.uid) ? 0 : kept;
}

/// Those who were to meet someone at a mark that goes meet them at its neighbour, so that taking one blow out of a
/// fight leaves the rest.
Scene keepMeetings(const Scene& before, const UidSet& deleted, const std::set<std::string>& lost) {
    Scene scene = before;
    before.visit([&](const Element& action, const Element& /*top*/) {
        const Spot was = isAction(action.kind) && !deleted.contains(action.uid) ? targetOfAction(action) : Spot();
        const Element* partner =
            !was.mark.empty() && lost.contains(was.text()) ? before.withId(kinds::actor, was.actor) : nullptr;
        if (const Element* path = partner ? partner->first(kinds::path) : nullptr) {
            const Uid step = stepInPlaceOf(*path, was.mark, deleted);
            const Spot now{was.actor, step == 0 ? "" : anchorOf(scene, step).mark};
            scene = scene.update(action.uid, [&](Element& edited) { edited.set(prop::partner, now); });
        }
    });
    return scene;
}

/// Where its thrower or its target is lost, puts the point where that was.
void keepArc(Element& projectile, const Flight& flight, const std::set<std::string>& lost) {
    const auto fix = [&](const Property<Target>& end, double time) {
        if (const std::string actor = projectile.value(end).actor; !actor.empty() && lost.contains(actor)) {
            projectile.set(end, {.point = roundTo(flight.frameAt(time).position, lengthDecimals)});
        }
    };
    fix(prop::origin, flight.launch);
    fix(prop::aim, flight.hit.value_or(flight.launch));
}

/// Takes out the names of what is lost, and makes the times that were tied to it plain.
void forgetLost(Element& element, const Stage& stage, const std::set<std::string>& lost) {
    for (const PropertyInfo* property : element.kind->properties()) {
        if (property->type != ValueType::Target && namesLostActor(element, *property, lost)) {
            element.unset(*property);
        }
    }
    rewriteAttributes<Names>(element, {ValueType::ActorNames, ValueType::CurveNames}, [&](Names names) {
        const std::size_t erased = std::erase_if(names, [&](const std::string& name) { return lost.contains(name); });
        return erased > 0 ? std::optional(names) : std::nullopt;
    });
    rewriteAttributes<TimeRef>(element, {ValueType::Time}, [&](const TimeRef& time) -> std::optional<TimeRef> {
        const bool orphaned = time.isTied() && lost.contains(TimeRef{time.owner, time.mark}.anchor());
        const std::optional<double> seconds = orphaned ? stage.resolve(time) : std::nullopt;
        return seconds ? std::optional(tidyTime({}, *seconds, stage.fps)) : std::nullopt;
    });
}

/// Null if there is none, or it could not be read.
AssetPtr assetNamed(const Stage& stage, const std::string& id) {
    const auto found = stage.assets.find(id);
    return found == stage.assets.end() ? nullptr : found->second;
}

} // namespace

std::string nextColor(const Scene& scene) {
    constexpr std::array palette{"#4f8fe0", "#e8714a", "#52b788", "#e9b949",
                                 "#b07ae0", "#e0639b", "#3fb8c9", "#a3b84a"};
    const std::vector<ElementPtr> things = scene.things();
    const auto uses = [&](const char* color) {
        return std::ranges::count_if(things, [&](const ElementPtr& thing) {
            const std::string* written = thing->text(prop::color.name);
            return written && *written == color;
        });
    };
    return std::ranges::min(palette, {}, uses);
}

Edit addActor(const Snapshot& from, const std::string& model, const Vec3& position) {
    const AssetPtr asset = assetNamed(*from.stage, model);
    // A rigged model stands on its own zero, wherever its bind pose reaches.
    const double lowest = asset && !asset->model->isSkinned() ? asset->model->bounds.min.y : 0;
    const bool isCharacter = isCharacterModel(model);
    std::string stem = model;
    if (model.empty()) {
        stem = "handle";
    } else if (isCharacter) {
        stem = "actor";
    }
    Element actor = actorAt(from.scene, stem, position - unitY * lowest);
    if (!model.empty()) {
        actor.set(prop::model, model);
    }
    if (isCharacter) {
        actor.setText(prop::color.name, nextColor(from.scene));
    }
    const auto isSolidTwin = [&](const Element* other) {
        return other->value(prop::model) == model && other->get(prop::inSet).value_or(false);
    };
    if (isImported(asset) && std::ranges::any_of(from.scene.all(kinds::actor), isSolidTwin)) {
        actor.set(prop::inSet, true);
    }
    return withThing(from.scene, actor);
}

Edit addModelAndActor(const Scene& scene, const Element& model, const std::string& actorId, const Names& gaitClips,
                      const Vec3& position, bool isSolid) {
    const Scene declared = scene.add(model);
    Element actor = actorAt(declared, actorId, position).set(prop::id, actorId).set(prop::model, model.id());
    if (isSolid) {
        actor.set(prop::inSet, true);
    }
    if (!gaitClips.empty()) {
        actor.add(Element::make(kinds::gait).set(prop::clips, gaitClips));
    }
    return withThing(declared, actor);
}

Edit addClip(const Scene& scene, const std::string& modelId, Element clip) {
    Scene declared = scene;
    if (!scene.withId(kinds::model, modelId)) {
        declared = scene.add(Element::make(kinds::model).set(prop::id, modelId));
    }
    const Element& model = required(declared.withId(kinds::model, modelId));
    if (const std::string* id = clip.text(prop::id.name)) {
        clip.set(prop::id, freeId(model, *id));
    }
    return withChild(declared, model.uid, clip);
}

Edit addClipToEach(const Scene& scene, const Names& modelIds, const Element& clip) {
    Edit edit(scene);
    for (const std::string& model : modelIds) {
        Edit added = addClip(edit.scene, model, freshCopy(clip));
        edit.scene = added.scene;
        edit.made.merge(added.made);
    }
    return edit;
}

void giveGait(Element& actor, const StageActor* staged) {
    const Asset* asset = staged && actor.kind == kinds::actor ? staged->asset.get() : nullptr;
    if (!asset || !asset->model->skeleton.isHumanoid || asset->hasDefaultGait() || actor.first(kinds::gait)) {
        return;
    }
    if (const Names clips = asset->guessGaitClips(); !clips.empty()) {
        actor.add(Element::make(kinds::gait).set(prop::clips, clips));
    }
}

Edit addStrip(const Snapshot& from, Uid actor, const std::string& clip, const TimeRef& start) {
    const Element strip =
        Element::make(kinds::play).set(prop::clip, clip).set(prop::start, shiftedTime(start, 0, from.stage->fps));
    const StageActor* staged = from.stage->actor(actor);
    const ClipPtr played = staged && staged->asset ? staged->asset->clip(clip) : nullptr;
    // Without a gait, whatever a mask leaves out would stay in a T-pose.
    const bool isPartial = played && !played->animation().defaultMask.empty();
    return withChild(isPartial ? from.scene.update(actor, [&](Element& edited) { giveGait(edited, staged); })
                               : from.scene,
                     actor, strip);
}

Edit addGait(const Snapshot& from, Uid actor) {
    const StageActor& staged = from.actor(actor);
    if (const Element* existing = from.element(actor).first(kinds::gait)) {
        return {from.scene, {existing->uid}};
    }
    Names all = staged.asset ? staged.asset->clipNames() : Names();
    const Names guessed = staged.asset ? staged.asset->guessGaitClips() : Names();
    all.resize(std::min<std::size_t>(all.size(), 3));
    return withChild(from.scene, actor, Element::make(kinds::gait).set(prop::clips, guessed.empty() ? all : guessed));
}

Edit addCue(const Snapshot& from) {
    Scene scene = from.scene;
    const TimeRef time = timeAtPlayhead(scene, from);
    return withThing(scene,
                     Element::make(kinds::cue).set(prop::id, freeId(scene.root(), "cue", true)).set(prop::time, time));
}

Scene deleteElements(const Snapshot& from, const UidSet& elements) {
    UidSet heads;
    for (const Element* actor : from.scene.all(kinds::actor)) {
        if (elements.contains(actor->uid) &&
            (isGroup(*actor) || (actor->kind != kinds::actor && actor->kind->has(prop::inSet)))) {
            heads.insert(actor->uid);
        }
    }
    UidSet all = familyOf(from.scene, heads);
    all.insert(elements.begin(), elements.end());
    return deleteAlone({keepMasters(from, all), from.stage, from.time}, all);
}

Scene deleteAlone(const Snapshot& from, const UidSet& elements) {
    UidSet doomed = elements;
    for (const ElementPtr& thing : from.scene.root().children) {
        for (const Element* held :
             elements.contains(thing->uid) ? thing->all(kinds::actor) : std::vector<const Element*>()) {
            doomed.insert(held->uid);
        }
    }
    doomed.erase(from.scene.root().uid);
    // An action that goes may leave its path empty in turn.
    std::set<std::string> lost;
    for (std::size_t count = 0; std::exchange(count, doomed.size()) < doomed.size();) {
        lost = namesLost(from.scene, doomed);
        from.scene.visit([&](const Element& element, const Element& /*top*/) {
            if (isLeftIdle(element, doomed, lost)) {
                doomed.insert(element.uid);
            }
        });
    }
    const Scene kept = handOnStarts(keepMeetings(freedFrom(from, doomed), doomed, lost), doomed);
    return kept.remove(doomed).updateWhere(anyElement, [&](Element& element) {
        const StageActor* thrown = element.kind == kinds::projectile ? from.stage->actor(element.uid) : nullptr;
        if (const Flight* flight = thrown ? flightOf(*thrown) : nullptr) {
            keepArc(element, *flight, lost);
        }
        forgetLost(element, *from.stage, lost);
    });
}

Element freshCopy(const Element& element) {
    Element copy = element;
    copy.uid = Element::make(element.kind).uid;
    copy.line = 0;
    for (ElementPtr& child : copy.children) {
        child = freshCopy(*child).share();
    }
    return copy;
}

Result<Scene> renameElement(const Snapshot& from, Uid element, const std::string& id) {
    const Element* model = from.scene.enclosing(element, kinds::model);
    const AssetPtr asset = model && model->uid != element ? assetNamed(*from.stage, model->id()) : nullptr;
    const auto keepSource = [&](Element& clip) {
        const ClipPtr bound = asset ? asset->clip(clip.id()) : nullptr;
        if (bound && bound->animation().name == clip.id() && clip.id() != id) {
            clip.set(prop::source, clip.id());
        }
    };
    return renameId(from.scene.update(element, keepSource), element, id);
}

Scene applyFix(const Scene& scene, const Fix& fix) {
    Scene fixed = scene;
    for (const Fix::Change& change : fix.changes) {
        // A change that names no attribute removes the element.
        if (change.attribute.empty()) {
            fixed = fixed.remove({change.element});
            continue;
        }
        fixed = fixed.update(change.element, [&](Element& element) {
            if (change.text) {
                element.setText(change.attribute, *change.text);
            } else {
                element.unset(change.attribute);
            }
        });
    }
    if (const std::optional<Fix::Insertion>& insertion = fix.insertion; insertion && fixed.find(insertion->before)) {
        const std::vector<const Element*> lineage = fixed.lineage(insertion->before);
        const Element& holder = *lineage.at(lineage.size() - 2);
        Element added =
            Element::make(childKind(holder.kind, insertion->tag)).setText(insertion->attribute, insertion->text);
        for (const auto& [name, text] : insertion->moreAttributes) {
            added.setText(name, text);
        }
        const std::string nameOfMark = added.has(prop::v0) ? "via" : "stop";
        added.set(prop::markId, freeId(holder, added.kind == kinds::mark ? nameOfMark : insertion->tag));
        fixed = fixed.update(holder.uid, [&](Element& edited) {
            const auto place = std::ranges::find(edited.children, insertion->before, &Element::uid);
            edited.children.insert(insertion->goesAfter ? place + 1 : place, added.share());
        });
    }
    return moveThings(fixed, fix.moves);
}

} // namespace hitmark
