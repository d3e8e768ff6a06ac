#include "base/text.h"
#include "stage/compile_context.h"
#include "stage/features/tentacle/schema.h"

#include <fmt/format.h>

#include <utility>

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

void readKeys(CompileContext& context, std::size_t actor, const Element& owner, KeyLists& lists, KeyedTracks& keyed) {
    for (const Element* key : owner.all(kinds::key)) {
        const std::optional<double> time = context.timetable.resolve(*key, prop::time);
        const bool usable = partExists(context, actor, *key);
        if (!time) {
            continue;
        }
        keyed.times.emplace_back(key->uid, *time);
        if (key->value(prop::time).isTied()) {
            keyed.tiedKeys.emplace_back(key, *time);
        }
        for (const Keyable keyable : allKeyables()) {

            if (!usable || !keyHolds(*key, keyable)) {
                continue;
            }
            if (!isKindOf(owner.kind, keyable.owner())) {
                context.report(warningAt(*key, "misplaced-key",
                                         fmt::format("a key for '{}' belongs in a <{}>, so it is ignored here",
                                                     keyable->name, keyable.owner()->tag)));
                continue;
            }
            lists[{owner.uid, partKeyedBy(*key, keyable), keyable}].push_back(
                {{*time, componentsOf(*key, *keyable).value_or(Vec3(0)), easeOf(*key),
                  componentsOf(*key, keyable.handleIn()), componentsOf(*key, keyable.handleOut())},
                 key->get(prop::rotation)});
        }
    }
}

KeyedTracks readTracks(CompileContext& context, std::size_t actor) {
    const Element& element = *context.actorElements[actor];
    KeyedTracks keyed{.model = context.stage.actors[actor].model, .fps = context.stage.fps};
    KeyLists lists;
    readKeys(context, actor, element, lists, keyed);
    for (const Element* tentacle : element.all(kinds::tentacle)) {
        readKeys(context, actor, *tentacle, lists, keyed);
    }
    for (auto& [id, keys] : lists) {
        keyed.tracks[id] = id.keyable == prop::euler ? (keyed.rotations[id] = RotationTrack(std::move(keys))).angles()
                                                     : VectorTrack({keys.begin(), keys.end()});
    }
    return keyed;
}

bool stillHolds(CompileContext& context, std::size_t actor, const KeyedTracks& keyed) {
    const std::size_t reported = context.stage.diagnostics.size();
    const bool holds = keyed.actor.get() == context.actorElements[actor] &&
                       keyed.model == context.stage.actors[actor].model && keyed.fps == context.stage.fps &&
                       std::ranges::all_of(keyed.tiedKeys, [&](const auto& tied) {
                           return context.timetable.resolve(*tied.first, prop::time) == tied.second;
                       });
    // A tie that has broken is reported when the keys are read again.
    context.stage.diagnostics.resize(reported);
    return holds;
}

void bindTracks(CompileContext& context, std::size_t actor, const KeyedTracks& keyed) {
    for (const auto& [key, time] : keyed.times) {
        context.stage.times[key] = {time, time};
    }
    StageActor& target = context.stage.actors[actor];
    for (const auto& [id, track] : keyed.tracks) {
        const auto transform = [&, &part = id.part]() -> TransformTracks& {
            return part.empty() ? target.keys : target.boneKeys[target.skeleton().find(part)];
        };
        context.stage.tracks[id] = track;
        if (id.keyable == prop::euler) {
            transform().rotation = keyed.rotations.at(id);
        } else if (id.keyable == prop::position || id.keyable == prop::scale) {
            (id.keyable == prop::position ? transform().position : transform().scale) = track;
        } else if (id.keyable == prop::weight && !id.part.empty()) {
            const Names& names = target.model->morphNames;
            target.morphKeys[static_cast<std::size_t>(std::ranges::find(names, id.part) - names.begin())] = track;
        }
    }
    target.shape = context.numberTrack(*context.actorElements[actor], prop::shape);
}

} // namespace

VectorTrack CompileContext::numberTrack(const Element& owner, Keyable keyable) const {
    const auto keyed = stage.tracks.find({owner.uid, "", keyable});
    return keyed != stage.tracks.end() ? keyed->second : VectorTrack({{0, unkeyedValue(owner, keyable)}});
}

void compileKeys(CompileContext& context, const Element& root) {
    std::unordered_map<Uid, KeyedTracks> earlier = std::exchange(context.cache.keys(), {});
    std::size_t count = context.stage.times.size();
    for (const auto& [uid, keyed] : earlier) {
        count += keyed.times.size();
    }
    context.stage.times.reserve(count);
    // The actors are in the order of the root's children, whose pointers keep an element alive in the cache.
    auto child = root.children.begin();
    for (std::size_t actor = 0; actor < context.stage.actors.size(); ++actor) {
        const Element* element = context.actorElements[actor];
        child = std::ranges::find(child, root.children.end(), element, &ElementPtr::get);
        const std::size_t reported = context.stage.diagnostics.size();
        const auto known = earlier.find(element->uid);
        KeyedTracks keyed = known != earlier.end() && stillHolds(context, actor, known->second)
                                ? std::move(known->second)
                                : readTracks(context, actor);
        bindTracks(context, actor, keyed);
        // Faulty keys are read every time, so that their problems are reported every time.
        if (!keyed.times.empty() && context.stage.diagnostics.size() == reported && child != root.children.end()) {
            keyed.actor = *child;
            context.cache.keys().emplace(element->uid, std::move(keyed));
        }
    }
}

} // namespace hitmark
