#include "edit/rename.h"

#include "edit/choices.h"
#include "scene/references.h"
#include "stage/features/model/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/pose/schema.h"
#include "stage/features/surface/schema.h"
#include "stage/features/tentacle/schema.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// Of a thing or of a mark, in times and in places.
void renameInTies(Element& element, const TimeRef& from, const TimeRef& to) {
    rewriteAttributes<Spot>(element, {ValueType::ActorName, ValueType::Spot},
                            [&](const Spot& spot) -> std::optional<Spot> {
                                if (spot.actor != from.owner || (!from.mark.empty() && spot.mark != from.mark)) {
                                    return std::nullopt;
                                }
                                return Spot{to.owner, from.mark.empty() ? spot.mark : to.mark};
                            });
    rewriteAttributes<TimeRef>(element, {ValueType::Time}, [&](TimeRef time) -> std::optional<TimeRef> {
        if (time.owner != from.owner || (!from.mark.empty() && time.mark != from.mark)) {
            return std::nullopt;
        }
        time.owner = to.owner;
        time.mark = from.mark.empty() ? time.mark : to.mark;
        return time;
    });
}

/// In the attributes of type `one`, and in the lists of the types in `many`.
void renameWordIn(Element& element, std::initializer_list<ValueType> one, std::initializer_list<ValueType> many,
                  const std::string& from, const std::string& to) {
    rewriteAttributes<std::string>(
        element, one, [&](const std::string& name) { return name == from ? std::optional(to) : std::nullopt; });
    rewriteAttributes<Names>(element, many, [&](Names names) {
        const bool named = std::ranges::count(names, from) > 0;
        std::ranges::replace(names, from, to);
        return named ? std::optional(names) : std::nullopt;
    });
}

/// A tentacle's bones are named after it.
Scene renameBones(const Scene& scene, const Element& actor, const Element& tentacle, const std::string& to) {
    UidSet own;
    visitBelow(actor, [&](const Element& element) { own.insert(element.uid); });
    return scene.updateWhere(anyElement, [&](Element& element) {
        for (int i = 1; i <= tentacle.value(prop::count); ++i) {
            const Target before{actor.id(), fmt::format("{}_{}", tentacle.id(), i)};
            const Target after{actor.id(), fmt::format("{}_{}", to, i)};
            rewriteAttributes<Target>(element, {ValueType::Target, ValueType::Place, ValueType::Focus},
                                      [&](const Target& target) {
                                          return target.text() == before.text() ? std::optional(after) : std::nullopt;
                                      });
            if (own.contains(element.uid)) {
                renameWordIn(element, {ValueType::BoneName}, {ValueType::BoneNames}, before.bone, after.bone);
            }
        }
    });
}

Scene renameClipUses(const Scene& scene, const Element& model, const std::string& from, const std::string& to) {
    UidSet users;
    scene.visit([&](const Element& element, const Element& thing) {
        if (modelIdOf(thing) == model.id()) {
            users.insert(element.uid);
        }
    });
    return scene.update(users, [&](Element& element) {
        renameWordIn(element, {ValueType::ClipName}, {ValueType::ClipNames}, from, to);
    });
}

Scene renameThingUses(const Scene& scene, const Element& thing, const std::string& to) {
    const std::string from = thing.id();
    return scene.updateWhere(anyElement, [&](Element& element) {
        renameInTies(element, {from}, {to});
        rewriteAttributes<Target>(
            element, {ValueType::Target, ValueType::Place, ValueType::Focus}, [&](const Target& target) {
                return target.actor == from ? std::optional(Target{to, target.bone}) : std::nullopt;
            });
        renameWordIn(element, {}, {ValueType::ActorNames, ValueType::CurveNames}, from, to);
        if (thing.kind == kinds::pose) {
            renameWordIn(element, {ValueType::ClipName}, {ValueType::ClipNames}, from, to);
        }
        if (thing.kind == kinds::model || thing.kind == kinds::surface) {
            renameWordIn(element, {ValueType::ModelName}, {}, from, to);
        }
    });
}

/// `thing` is the renamed element, or holds it.
Scene renameUses(const Scene& scene, const Element& thing, const Element& renamed, const std::string& to) {
    const std::string from = renamed.id();
    if (from.empty()) {
        return scene;
    }
    if (&renamed == &thing) {
        return renameThingUses(scene, thing, to);
    }
    if (renamed.kind == kinds::tentacle) {
        return renameBones(scene, thing, renamed, to);
    }
    if (renamed.kind == kinds::clip) {
        return renameClipUses(scene, thing, from, to);
    }
    if (isKindOf(renamed.kind, kinds::mark)) {
        return scene.updateWhere(
            anyElement, [&](Element& element) { renameInTies(element, {thing.id(), from}, {thing.id(), to}); });
    }
    return scene;
}

/// Things share the scene's ids; anything else shares them with the other children of its parent.
bool isIdTaken(const Scene& scene, Uid element, const std::string& id) {
    const std::vector<const Element*> lineage = scene.lineage(element);
    const Element& parent = *lineage.at(lineage.size() - 2);
    return std::ranges::count(parent.kind->holdsThings ? scene.things() : parent.children, id, &Element::id) > 0;
}

} // namespace

Result<Scene> renameId(const Scene& scene, Uid element, const std::string& newId) {
    const Element* renamed = scene.find(element);
    const Element* thing = scene.thingAround(element);
    if (!renamed || !thing || renamed->id() == newId) {
        return scene;
    }
    if (std::string problem = problemWith(prop::id, newId); !problem.empty()) {
        return Refusal{std::move(problem)};
    }
    if (isIdTaken(scene, element, newId)) {
        return Refusal{fmt::format("the id '{}' is taken", newId)};
    }
    return renameUses(scene, *thing, *renamed, newId).update(element, [&](Element& edited) {
        edited.set(prop::id, newId);
    });
}

} // namespace hitmark
