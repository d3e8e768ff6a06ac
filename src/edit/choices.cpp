#include "edit/choices.h"

#include "base/text.h"
#include "builtin/builtin_models.h"
#include "stage/features/actor/schema.h"
#include "stage/features/cue/schema.h"
#include "stage/features/model/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/pose/schema.h"
#include "stage/features/registry.h"
#include "stage/features/say/say.h"
#include "stage/features/surface/schema.h"

namespace hitmark {

namespace {

/// Null if there is none, or it could not be read.
AssetPtr assetAround(const Snapshot& from, Uid element) {
    const Element* thing = from.scene.thingAround(element);
    const auto found = from.stage->assets.find(thing ? modelIdOf(*thing) : "");
    return found == from.stage->assets.end() ? nullptr : found->second;
}

/// For a person, the people come first.
Names modelChoices(const Snapshot& from, Uid element) {
    Names names = sortedKeysOf(from.stage->assets);
    if (const AssetPtr own = assetAround(from, element); own && own->model->skeleton.isHumanoid) {
        std::ranges::stable_partition(names, [&](const std::string& id) { return isPersonModel(*from.stage, id); });
    }
    return names;
}

Names clipChoices(const Snapshot& from, Uid element) {
    const AssetPtr asset = assetAround(from, element);
    return asset ? asset->clipNames() : Names();
}

Names nodeChoices(const Snapshot& from, Uid element) {
    const AssetPtr asset = assetAround(from, element);
    return asset ? asset->model->partNames() : Names();
}

Names boneChoices(const Snapshot& from, Uid element) {
    // An actor may have more bones than its model, in its tentacles.
    const Element* thing = from.scene.thingAround(element);
    if (thing && thing->kind == kinds::pose) {
        return standardFigure().skeleton.names();
    }
    if (const StageActor* actor = thing ? from.stage->actor(thing->uid) : nullptr; actor && actor->model) {
        return actor->skeleton().names();
    }
    const AssetPtr asset = assetAround(from, element);
    return asset ? asset->model->skeleton.names() : Names();
}

/// Less the element's own moments and, for a step of a path, those of the steps that wait for it.
Names timeChoices(const Snapshot& from, Uid element) {
    const Stage& stage = *from.stage;
    Names names = sortedKeysOf(stage.cues);
    if (const Element* own = from.scene.find(element); own && own->kind == kinds::cue) {
        std::erase(names, own->id());
    }
    for (const SpokenLine& line : linesOf(stage)) {
        if (!line.id.empty() && line.element != element) {
            names.insert(names.end(), {line.id, line.id + ".end"});
        }
    }
    for (const StageActor& actor : stage.actors) {
        for (std::size_t i = 0; actor.path && i < actor.path->markIds.size() && actor.path->markElements[i] != element;
             ++i) {
            const std::string& mark = actor.path->markIds[i];
            if (mark.empty()) {
                continue;
            }
            names.push_back(actor.id + "." + mark);
            if (actor.path->actions.contains(i)) {
                names.push_back(actor.id + "." + mark + ".beat");
            }
            if (const MarkTiming& timing = actor.path->trajectory->solved().marks[i]; timing.leave > timing.arrive) {
                names.push_back(actor.id + "." + mark + ".leave");
            }
        }
    }
    return names;
}

/// Of the kind that the property `refersTo`, or else of the `usual` one for its type.
std::vector<const Element*> thingsNamedBy(const Scene& scene, const PropertyInfo& property, Kind usual) {
    return scene.all(property.refersTo.empty() ? usual : childKind(kinds::scene, property.refersTo));
}

Names idChoices(const Scene& scene, const PropertyInfo& property, Kind usual) {
    Names names;
    for (const Element* thing : thingsNamedBy(scene, property, usual)) {
        names.push_back(thing->id());
    }
    std::erase(names, "");
    return names;
}

Names targetChoices(const Snapshot& from, const PropertyInfo& property) {
    Names names;
    for (const Element* actor : thingsNamedBy(from.scene, property, kinds::actor)) {
        if (actor->id().empty()) {
            continue;
        }
        names.push_back(actor->id());
        const StageActor* staged = from.stage->actor(actor->uid);
        for (const std::string& bone : staged ? staged->skeleton().names() : Names()) {
            names.push_back(actor->id() + ":" + bone);
        }
    }
    return names;
}

/// The other actors, and for a spot their marks too.
Names spotChoices(const Snapshot& from, Uid element, const PropertyInfo& property) {
    const Element* own = from.scene.thingAround(element);
    Names names;
    for (const Element* actor : from.scene.all(kinds::actor)) {
        if (actor == own || actor->id().empty()) {
            continue;
        }
        names.push_back(actor->id());
        const Element* path = property.type == ValueType::Spot ? actor->first(kinds::path) : nullptr;
        for (const Element* mark : path ? path->all(kinds::mark) : std::vector<const Element*>()) {
            if (!mark->id().empty()) {
                names.push_back(actor->id() + "." + mark->id());
            }
        }
    }
    return names;
}

Names declaredChoices(const PropertyInfo& property) {
    const std::vector<std::string_view> words =
        split(property.choices.empty() ? property.examples : property.choices, " ");
    return {words.begin(), words.end()};
}

} // namespace

bool isPersonModel(const Stage& stage, const std::string& id) {
    // A built-in person has no asset until the scene has one of them.
    const auto asset = stage.assets.find(id);
    return asset != stage.assets.end() && asset->second ? asset->second->model->skeleton.isHumanoid
                                                        : isCharacterModel(id);
}

std::string modelIdOf(const Element& thing) {
    if (thing.kind == kinds::model) {
        return thing.id();
    }
    for (const PropertyInfo* property : thing.kind->properties()) {
        if (property->type == ValueType::ModelName) {
            return thing.value(Property<std::string>{*property});
        }
    }
    return {};
}

Names choicesFor(const Snapshot& from, Uid element, const PropertyInfo& property) {
    switch (property.type) {
    case ValueType::Time: return timeChoices(from, element);
    case ValueType::ModelName: return modelChoices(from, element);
    case ValueType::ClipName:
    case ValueType::ClipNames: return clipChoices(from, element);
    case ValueType::BoneName:
    case ValueType::BoneNames: return boneChoices(from, element);
    case ValueType::NodeNames: return nodeChoices(from, element);
    case ValueType::ActorNames: return idChoices(from.scene, property, kinds::actor);
    case ValueType::CurveNames: return idChoices(from.scene, property, kinds::curve);
    case ValueType::ActorName:
    case ValueType::Spot: return spotChoices(from, element, property);
    case ValueType::Place:
    case ValueType::Focus:
    case ValueType::Target: return targetChoices(from, property);
    default: return declaredChoices(property);
    }
}

} // namespace hitmark
