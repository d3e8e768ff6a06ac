#include "edit/copy_edits.h"

#include "base/numbers.h"
#include "builtin/builtin_models.h"
#include "edit/choices.h"
#include "edit/element_edits.h"
#include "edit/place_edits.h"
#include "edit/rename.h"
#include "scene/references.h"
#include "stage/features/model/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/projectile/schema.h"
#include "stage/features/surface/schema.h"
#include "stage/features/surface/surface_asset.h"

namespace hitmark {

namespace {

/// Renames each of the things in `alone` whose id `scene` has. Only their ties to each other follow the new ids.
Scene withFreeIds(Scene alone, const Scene& scene) {
    std::set<std::string> taken;
    for (const ElementPtr& thing : scene.things()) {
        taken.insert(thing->id());
    }
    for (const ElementPtr& thing : alone.things()) {
        if (!thing->id().empty() && taken.contains(thing->id())) {
            Element both = scene.root();
            std::ranges::copy(alone.root().children, std::back_inserter(both.children));
            alone = renameId(alone, thing->uid, freeId(both, thing->id(), true)).value_or(alone);
        }
    }
    return alone;
}

Scene sceneFrom(Element root) {
    return Scene(Element::make(kinds::document).add(std::move(root)).share());
}

void stepAside(Element& copy) {
    const auto shift = [](Element& element, const Property<Vec3>& place, const Vec3& by) {
        element.set(place, roundTo(element.value(place) + by, lengthDecimals));
    };
    const Element* path = copy.first(kinds::path);
    if (!path && copy.kind != kinds::projectile) {
        // A door's wall may run either way.
        shift(copy, prop::position, copy.kind->has(prop::position) ? unitX : Vec3(1.3, 0, 1.3));
    }
    for (ElementPtr& child : copy.children) {
        if (child.get() == path) {
            Element moved = *path;
            for (ElementPtr& step : moved.children) {
                if (Element mark = *step; mark.kind == kinds::mark) {
                    shift(mark, prop::p0, unitX);
                    step = mark.share();
                }
            }
            child = moved.share();
        }
    }
}

/// The models, surfaces, curves and libraries of `other` that the actors need.
UidSet definitionsFor(const Snapshot& other, const UidSet& actors) {
    UidSet needed;
    for (const Uid actor : actors) {
        const std::string id = modelIdOf(other.element(actor));
        const Element* surface = other.scene.withId(kinds::surface, id);
        if (const Element* model = surface ? surface : other.scene.withId(kinds::model, id); model && !id.empty()) {
            needed.insert(model->uid);
        } else if (const auto asset = other.stage->assets.find(id);
                   asset != other.stage->assets.end() && !(asset->second && asset->second->isBuiltin)) {
            for (const Element* include : other.scene.all(kinds::include)) {
                needed.insert(include->uid);
            }
        }
        for (const std::string& name : surface ? curvesNamedBy(*surface) : Names()) {
            if (const Element* curve = other.scene.withId(kinds::curve, name)) {
                needed.insert(curve->uid);
            }
        }
    }
    return needed;
}

} // namespace

Edit duplicateActors(const Scene& scene, const UidSet& actors) {
    const UidSet family = familyOf(scene, actors);
    Element copies = Element::make(kinds::scene);
    std::vector<Uid> holders;
    Edit edit(scene);
    for (const Element* original : scene.all(kinds::actor)) {
        if (!family.contains(original->uid)) {
            continue;
        }
        const std::vector<const Element*> lineage = scene.lineage(original->uid);
        const Uid holder = lineage[lineage.size() - 2]->uid;
        const Element* parent = original->has(prop::parentThing)
                                    ? scene.withId(kinds::actor, original->value(prop::parentThing).actor)
                                    : nullptr;
        if (family.contains(holder)) {
            continue;
        }
        Element copy = freshCopy(*original);
        if (!parent || !family.contains(parent->uid)) {
            stepAside(copy);
            edit.made.insert(copy.uid);
        }
        copies.add(copy);
        holders.push_back(holder);
    }
    const Scene renamed = withFreeIds(sceneFrom(copies), scene);
    for (std::size_t i = 0; i < holders.size(); ++i) {
        Element copy = *renamed.root().children[i];
        if (isCharacterModel(copy.value(prop::model))) {
            copy.setText(prop::color.name, nextColor(edit.scene));
        }
        edit.scene = edit.scene.add(holders[i], copy);
    }
    return edit;
}

Edit importThings(const Scene& scene, const Snapshot& other, const UidSet& things) {
    UidSet kept = familyOf(other.scene, things);
    kept.merge(definitionsFor(other, kept));
    UidSet rest;
    for (const ElementPtr& thing : other.scene.root().children) {
        if (!kept.contains(thing->uid)) {
            rest.insert(thing->uid);
        }
    }
    const Scene trimmed = deleteAlone(other, rest);
    Element copies = Element::make(kinds::scene);
    Edit edit(scene);
    for (const ElementPtr& thing : trimmed.root().children) {
        const auto isAlike = [&](const Element* own) { return own->attributes == thing->attributes; };
        if (isKindOf(thing->kind, kinds::actor) || std::ranges::none_of(scene.all(thing->kind), isAlike)) {
            copies.add(freshCopy(*thing));
        }
        if (things.contains(thing->uid)) {
            edit.made.insert(copies.children.back()->uid);
        }
    }
    const Scene renamed = withFreeIds(sceneFrom(copies), scene);
    for (const ElementPtr& copy : renamed.root().children) {
        edit.scene = edit.scene.add(*copy);
    }
    return edit;
}

} // namespace hitmark
