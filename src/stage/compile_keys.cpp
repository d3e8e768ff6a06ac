#include "base/text.h"
#include "stage/compile_context.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// Only a rotation's keys have a quaternion.
using KeyLists = std::map<TrackId, std::vector<RotationKey>>;

Ease easeOf(const Element& key) {
    const std::string name = key.value(prop::ease);
    if (name == "linear" || name == "step") {
        return name == "step" ? Ease::Step : Ease::Linear;
    }
    return name == "smooth" ? Ease::Smooth : Ease::Bezier;
}

/// Whether the bone or morph target that the key names is there.
bool partExists(CompileContext& context, std::size_t actor, const Element& key) {
    if (const std::optional<std::string> bone = key.get(prop::bone)) {
        return context.requireBone(actor, *bone, key) != noBone;
    }
    const std::optional<std::string> morph = key.get(prop::morph);
    const ModelPtr& model = context.stage.actors[actor].model;
    const Names known = morph && model ? model->morphNames : Names();
    if (morph && std::ranges::count(known, *morph) == 0) {
        context.report(errorAt(key, "unknown-morph",
                               fmt::format("'{}' has no morph target '{}'{}", context.stage.actors[actor].id, *morph,
                                           suggestion(*morph, known))));
        return false;
    }
    return true;
}

void readKeys(CompileContext& context, std::size_t actor, const Element& owner, KeyLists& lists) {
    for (const Element* key : owner.all(Kind::Key)) {
        const std::optional<double> time = context.timetable.resolve(*key, prop::time);
        const bool usable = partExists(context, actor, *key);
        if (!time) {
            continue;
        }
        context.stage.times[key->uid] = {*time, *time};
        for (const Keyable keyable : allKeyables) {
            const KeyableInfo& info = infoOf(keyable);
            if (!usable || !keyHolds(*key, keyable)) {
                continue;
            }
            if (!isKindOf(owner.kind, info.owner)) {
                context.report(warningAt(*key, "misplaced-key",
                                         fmt::format("a key for '{}' belongs in a <{}>, so it is ignored here",
                                                     info.value.name, infoOf(info.owner).tag)));
                continue;
            }
            lists[{owner.uid, partKeyedBy(*key, keyable), keyable}].push_back(
                {{*time, componentsOf(*key, info.value).value_or(Vec3(0)), easeOf(*key), componentsOf(*key, info.in),
                  componentsOf(*key, info.out)},
                 key->get(prop::rotation)});
        }
    }
}

} // namespace

VectorTrack CompileContext::numberTrack(const Element& owner, Keyable keyable) const {
    const auto keyed = stage.tracks.find({owner.uid, "", keyable});
    return keyed != stage.tracks.end() ? keyed->second : VectorTrack({{0, unkeyedValue(owner, keyable)}});
}

void compileKeys(CompileContext& context, std::size_t actor) {
    const Element& element = *context.actorElements[actor];
    KeyLists lists;
    readKeys(context, actor, element, lists);
    for (const Element* tentacle : element.all(Kind::Tentacle)) {
        readKeys(context, actor, *tentacle, lists);
    }
    StageActor& target = context.stage.actors[actor];
    for (auto& [id, keys] : lists) {
        const auto transform = [&, &part = id.part]() -> TransformTracks& {
            return part.empty() ? target.keys : target.boneKeys[target.skeleton().find(part)];
        };
        VectorTrack& track = context.stage.tracks[id];
        if (id.keyable == Keyable::Rotation) {
            track = (transform().rotation = RotationTrack(std::move(keys))).angles();
            continue;
        }
        track = VectorTrack({keys.begin(), keys.end()});
        if (id.keyable == Keyable::Position || id.keyable == Keyable::Scale) {
            (id.keyable == Keyable::Position ? transform().position : transform().scale) = track;
        } else if (id.keyable == Keyable::Weight && !id.part.empty()) {
            const Names& names = target.model->morphNames;
            target.morphKeys[static_cast<std::size_t>(std::ranges::find(names, id.part) - names.begin())] = track;
        }
    }
    target.shape = context.numberTrack(element, Keyable::Shape);
}

} // namespace hitmark
