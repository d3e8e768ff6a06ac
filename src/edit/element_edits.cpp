#include "edit/element_edits.h"

#include "base/numbers.h"
#include "base/text.h"
#include "builtin/builtin_models.h"
#include "edit/rename.h"
#include "scene/references.h"
#include "stage/features/attach/schema.h"
#include "stage/features/cue/schema.h"
#include "stage/features/gait/schema.h"
#include "stage/features/model/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/play/schema.h"
#include "stage/features/projectile/schema.h"
#include "stage/features/shot/schema.h"

namespace hitmark {

namespace {

Element actorAt(const Element& root, const std::string& id, const Vec3& position) {
    Element actor = Element::make(kinds::actor)
                        .set(prop::id, freeId(root, isDigit(id.back()) ? id + "_actor" : id, !isDigit(id.back())));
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
        visitBelow(element, [&](const Element& below) {
            if (below.kind == kinds::mark) {
                lost.insert(top.id() + "." + below.id());
            }
        });
    });
    return lost;
}

} // namespace

std::string nextColor(const Element& root) {
    constexpr std::array palette{"#4f8fe0", "#e8714a", "#52b788", "#e9b949",
                                 "#b07ae0", "#e0639b", "#3fb8c9", "#a3b84a"};
    const auto uses = [&](const char* color) {
        return std::ranges::count_if(root.children, [&](const ElementPtr& child) {
            const std::string* written = child->text(prop::color.name);
            return written && *written == color;
        });
    };
    return std::ranges::min(palette, {}, uses);
}

Edit addActor(const Snapshot& from, const std::string& model, const Vec3& position) {
    const auto asset = from.stage->assets.find(model);
    const double lowest = asset != from.stage->assets.end() && asset->second ? asset->second->model->bounds.min.y : 0;
    const bool isCharacter = model == mannequinName;
    const bool isRigged = asset != from.stage->assets.end() && asset->second && asset->second->model->isSkinned();
    Element actor = actorAt(from.scene.root(), model.empty() ? "handle" : (isCharacter ? "actor" : model),
                            position - unitY * (isRigged ? 0 : lowest));
    if (!model.empty()) {
        actor.set(prop::model, model);
    }
    if (isCharacter) {
        actor.setText(prop::color.name, nextColor(from.scene.root()));
    }
    return withChild(from.scene, from.scene.root().uid, actor);
}

Edit addModelAndActor(const Scene& scene, const Element& model, const Names& clipNames, const Vec3& position) {
    const Scene declared = scene.add(model);
    Element actor = actorAt(declared.root(), model.id(), position).set(prop::model, model.id());
    if (const Names clips = guessGaitClips(clipNames); !clips.empty()) {
        actor.add(Element::make(kinds::gait).set(prop::clips, clips));
    }
    return withChild(declared, declared.root().uid, actor);
}

Edit addClip(const Scene& scene, const std::string& modelId, Element clip) {
    Scene declared = scene;
    if (!scene.withId(kinds::model, modelId)) {
        declared = scene.add(Element::make(kinds::model).set(prop::id, modelId));
    }
    const Element& model = *declared.withId(kinds::model, modelId);
    return withChild(declared, model.uid, clip.set(prop::id, freeId(model, *clip.text(prop::id.name))));
}

Edit addStrip(const Snapshot& from, Uid actor, const std::string& clip, const TimeRef& start) {
    return withChild(from.scene, actor, Element::make(kinds::play).set(prop::clip, clip).set(prop::start, start));
}

Edit addGait(const Snapshot& from, Uid actor) {
    const StageActor* staged = from.stage->actor(actor);
    if (const Element* existing = from.scene.find(actor)->first(kinds::gait)) {
        return {from.scene, {existing->uid}};
    }
    Names all = staged->asset ? staged->asset->clipNames() : Names();
    const Names guessed = guessGaitClips(all);
    all.resize(std::min<std::size_t>(all.size(), 3));
    return withChild(from.scene, actor, Element::make(kinds::gait).set(prop::clips, guessed.empty() ? all : guessed));
}

Edit addCue(const Snapshot& from) {
    const Element& root = from.scene.root();
    return withChild(from.scene, root.uid,
                     Element::make(kinds::cue)
                         .set(prop::id, freeId(root, "cue", true))
                         .set(prop::time, TimeRef().withOffset(from.time, from.stage->fps)));
}

Scene deleteElements(const Snapshot& from, const UidSet& elements) {
    const std::set<std::string> lost = namesLost(from.scene, elements);
    UidSet doomed = elements;
    doomed.erase(from.scene.root().uid);
    from.scene.visit([&](const Element& element, const Element& /*top*/) {
        const auto goes = [&](const ElementPtr& child) {
            return child->kind != kinds::mark || elements.contains(child->uid);
        };
        const auto aimsAtLost = [&](const Property<Target>& property) {
            return element.kind->property(property.name) == &property &&
                   lost.contains(element.get(property).value_or(Target{"?"}).actor);
        };
        const bool emptied =
            element.kind == kinds::path && element.first(kinds::mark) && std::ranges::all_of(element.children, goes);
        if (emptied || aimsAtLost(prop::target) || aimsAtLost(prop::carrier) || aimsAtLost(prop::shotCamera)) {
            doomed.insert(element.uid);
        }
    });
    return from.scene.remove(doomed).updateWhere(anyElement, [&](Element& element) {
        const StageActor* thrown = element.kind == kinds::projectile ? from.stage->actor(element.uid) : nullptr;
        for (const Property<Target>* end : {&prop::origin, &prop::aim}) {
            // It keeps its arc.
            if (thrown && thrown->flight && !element.value(*end).actor.empty() &&
                lost.contains(element.value(*end).actor)) {
                const Flight& flight = *thrown->flight;
                element.set(*end,
                            {.point = roundTo(
                                 flight.frameAt(end == &prop::aim ? flight.hit.value_or(flight.launch) : flight.launch)
                                     .position,
                                 lengthDecimals)});
            }
        }
        rewriteAttributes<Names>(element, {ValueType::ActorNames, ValueType::CurveNames}, [&](Names names) {
            return std::erase_if(names, [&](const std::string& name) { return lost.contains(name); }) > 0
                       ? std::optional(names)
                       : std::nullopt;
        });
        rewriteAttributes<TimeRef>(element, {ValueType::Time}, [&](const TimeRef& time) -> std::optional<TimeRef> {
            const bool orphaned = time.isTied() && lost.contains(TimeRef{time.owner, time.mark}.anchor());
            const std::optional<double> seconds = orphaned ? from.stage->resolve(time) : std::nullopt;
            return seconds ? std::optional(TimeRef().withOffset(*seconds, from.stage->fps)) : std::nullopt;
        });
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

Edit duplicateActors(const Scene& scene, const UidSet& actors) {
    Edit edit(scene);
    for (const Uid uid : actors) {
        const Element& original = *scene.find(uid);
        // Renamed in a scene of its own, so that only the copy's ties to itself follow the new id.
        const Element copy = freshCopy(original);
        Scene alone;
        alone = alone.add(copy);
        alone = *renameId(alone, copy.uid, freeId(edit.scene.root(), original.id(), true));
        alone = alone.updateWhere(anyElement, [&](Element& element) {
            if (element.kind == kinds::mark) {
                element.set(prop::p0, roundTo(element.value(prop::p0) + unitX, lengthDecimals));
            } else if (element.uid == copy.uid && element.kind != kinds::projectile && !element.first(kinds::path)) {
                element.set(prop::position, roundTo(element.value(prop::position) + unitX, lengthDecimals));
            }
            if (element.uid == copy.uid && element.value(prop::model) == mannequinName) {
                element.setText(prop::color.name, nextColor(edit.scene.root()));
            }
        });
        edit.scene = edit.scene.add(*alone.find(copy.uid));
        edit.made.insert(copy.uid);
    }
    return edit;
}

Result<Scene> renameElement(const Snapshot& from, Uid element, const std::string& id) {
    const Element* model = from.scene.enclosing(element, kinds::model);
    const AssetPtr asset = model && model->uid != element ? from.stage->assets.at(model->id()) : nullptr;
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
        fixed = fixed.update(change.element, [&](Element& element) {
            change.text ? element.setText(change.attribute, *change.text) : element.unset(change.attribute);
        });
    }
    return fixed;
}

} // namespace hitmark
