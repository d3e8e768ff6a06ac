#include "stage/features/keys/keys.h"

#include "base/text.h"
#include "stage/compiler/key_runs.h"
#include "stage/compiler/thing_compiler.h"
#include "stage/evaluate.h"
#include "stage/features/keys/schema.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// Only a rotation's keys have a quaternion.
using KeyLists = std::map<TrackId, std::vector<RotationKey>>;

RotationKey keyOf(const Element& key, Keyable keyable, double time) {
    return {{time, componentsOf(key, *keyable).value_or(Vec3(0)), easeOf(key), componentsOf(key, keyable.handleIn()),
             componentsOf(key, keyable.handleOut())},
            key.get(prop::rotation)};
}

bool holdsTransform(const Element& key) {
    return std::ranges::any_of(transformKeyables, [&](Keyable each) { return keyHolds(key, each); });
}

std::vector<KeyRun> findKeyRuns(Graph& graph, const Uid& thing) {
    return cutIntoRuns(wholeThing(graph, thing));
}

bool anyHolds(std::span<const ElementPtr> keys, Keyable keyable) {
    return std::ranges::any_of(keys, [&](const ElementPtr& key) { return keyHolds(*key, keyable); });
}

bool runHolds(Graph& /*graph*/, const std::pair<KeyRun, Keyable>& request) {
    return anyHolds(request.first.keys, request.second);
}

std::vector<ElementPtr> placeKeysAmong(std::span<const ElementPtr> keys) {
    std::vector<ElementPtr> found;
    std::ranges::copy_if(keys, std::back_inserter(found),
                         [](const ElementPtr& key) { return !key->has(prop::bone) && holdsTransform(*key); });
    return found;
}

std::vector<ElementPtr> findPlaceKeysOfRun(Graph& /*graph*/, const KeyRun& run) {
    return placeKeysAmong(run.keys);
}

std::vector<ElementPtr> findPlaceKeys(Graph& graph, const Uid& thing) {
    if (!kindsIn(graph, thing).front()->has(prop::position)) {
        return {};
    }
    const std::vector<KeyRun>& runs = graph.get<findKeyRuns>(thing);
    if (runs.empty()) {
        return placeKeysAmong(childrenOf(graph, thing, kinds::key));
    }
    std::vector<ElementPtr> keys;
    for (const KeyRun& run : runs) {
        std::ranges::copy(graph.get<findPlaceKeysOfRun>(run), std::back_inserter(keys));
    }
    return keys;
}

TransformTracks buildPlaceTracks(Graph& graph, const std::pair<Uid, bool>& request) {
    const auto [thing, isTimed] = request;
    std::map<Keyable, std::vector<RotationKey>> lists;
    double last = 0;
    for (const ElementPtr& key : placeKeysOf(graph, thing)) {
        const bool isGuessed = !isTimed && key->value(prop::time).isTied();
        const std::optional<double> time = isGuessed ? std::max(last, 0.0) + 1 : resolveTime(graph, *key, prop::time);
        last = time.value_or(last);
        for (const Keyable keyable : transformKeyables) {
            if (time && keyHolds(*key, keyable)) {
                lists[keyable].push_back(keyOf(*key, keyable, *time));
            }
        }
    }
    TransformTracks tracks;
    for (auto& [keyable, list] : lists) {
        if (keyable == prop::euler) {
            tracks.rotation = RotationTrack(list);
        } else {
            (keyable == prop::position ? tracks.position : tracks.scale) = VectorTrack({list.begin(), list.end()});
        }
    }
    return tracks;
}

bool namesAHandle(ThingCompiler& thing, const Element& key, BoneIndex bone) {
    if (bone != noBone && PoseHandles(thing.likeness().skeleton()).handleOf(bone)) {
        return true;
    }
    thing.report(
        errorAt(key, "bad-value",
                fmt::format("a key with 'ik' needs a 'bone' that is a hand, a foot or the hips of '{}'", thing.id())));
    return false;
}

/// Whether the bone or morph target that the key names is there.
bool partExists(ThingCompiler& thing, const Element& key) {
    if (const std::optional<std::string> name = key.get(prop::bone)) {
        const BoneIndex bone = thing.requireBone(*name, key);
        if (bone == noBone || (key.has(prop::ik) && !namesAHandle(thing, key, bone))) {
            return false;
        }
        // A turn is in its bone's own axes, so the name of a body part will not do.
        return !holdsTransform(key) ||
               boneOrError(thing.likeness().skeleton(), *name, "its model", key, thing.problems()) != noBone;
    }
    if (key.has(prop::ik)) {
        return namesAHandle(thing, key, noBone);
    }
    const std::optional<std::string> morph = key.get(prop::morph);
    if (!morph) {
        return true;
    }
    const ModelPtr& model = thing.likeness().model;
    const Names known = model ? model->morphNames : Names();
    if (std::ranges::count(known, *morph) == 0) {
        thing.report(
            errorAt(key, "unknown-morph",
                    fmt::format("'{}' has no morph target '{}'{}", thing.id(), *morph, suggestion(*morph, known))));
        return false;
    }
    return true;
}

void readKey(ThingCompiler& thing, const Element& key, Uid owner, Kind ownerKind, KeyLists& lists) {
    const std::optional<double> time = thing.timeOf(key, prop::time);
    if (!partExists(thing, key) || !time) {
        return;
    }
    for (const Keyable keyable : allKeyables()) {
        if (!keyHolds(key, keyable)) {
            continue;
        }
        // A morph's weight is no attribute of its owner, but only of the key.
        const bool isOfKeyAlone = std::ranges::count(kinds::key.attributes, &*keyable) > 0;
        if (isOfKeyAlone ? !isKindOf(ownerKind, keyable.owner()) : !ownerKind->has(*keyable)) {
            thing.report(warningAt(key, "misplaced-key",
                                   fmt::format("a key for '{}' belongs in <{}>, so it is ignored here", keyable->name,
                                               keyable.owner()->tag)));
            continue;
        }
        if (key.has(prop::bone) && !holdsTransform(key) && !key.has(prop::ik)) {
            thing.report(
                warningAt(key, "misplaced-key",
                          fmt::format("a bone has no '{}', so this key is for the whole actor", keyable->name)));
        }
        lists[{owner, partKeyedBy(key, keyable), keyable}].push_back(keyOf(key, keyable, *time));
    }
}

struct ReadRun {
    KeyLists lists;
    std::vector<std::pair<Uid, TimeSpan>> times;
};

ReadRun readRun(Graph& graph, const KeyRun& run) {
    ThingCompiler thing(graph, {run.element});
    const Kind kind = thing.kind();
    ReadRun read;
    for (const ElementPtr& key : run.keys) {
        readKey(thing, *key, run.element, kind, read.lists);
    }
    read.times = thing.finish(features::keys, nullptr).times;
    return read;
}

/// Those of its parts, and its own unless they are in runs.
KeyLists readOtherKeys(ThingCompiler& thing, bool hasRuns) {
    KeyLists lists;
    const Kind ownKind = thing.kind();
    if (!hasRuns) {
        for (const ElementPtr& key : thing.children(kinds::key)) {
            readKey(thing, *key, thing.uid(), ownKind, lists);
        }
    }
    for (const Kind kind : kindsIn(thing.graph(), thing.uid())) {
        if (kind == ownKind || !kind->holds(kinds::key)) {
            continue;
        }
        for (const ElementPtr& owner : thing.children(kind)) {
            for (const Element* key : owner->all(kinds::key)) {
                readKey(thing, *key, owner->uid, kind, lists);
            }
        }
    }
    return lists;
}

using KeyPieces = std::vector<std::span<const RotationKey>>;

/// What `take` makes of each key.
template <class Take>
auto joinedKeys(const KeyPieces& pieces, Take take) {
    std::size_t count = 0;
    for (const std::span<const RotationKey> piece : pieces) {
        count += piece.size();
    }
    std::vector<std::invoke_result_t<Take, const RotationKey&>> keys;
    keys.reserve(count);
    for (const std::span<const RotationKey> piece : pieces) {
        std::ranges::transform(piece, std::back_inserter(keys), take);
    }
    return keys;
}

void addTrack(ThingCompiler& thing, const TrackId& id, const KeyPieces& pieces, Keys& keys) {
    const auto transform = [&]() -> TransformTracks& {
        return id.part.empty() ? keys.own : keys.bones[thing.likeness().skeleton().find(id.part)];
    };
    if (id.keyable == prop::euler) {
        transform().rotation = RotationTrack::through(joinedKeys(pieces, [](const RotationKey& key) { return &key; }));
        keys.tracks[id] = transform().rotation.angles();
        return;
    }
    const VectorTrack track(joinedKeys(pieces, [](const VectorKey& key) { return key; }));
    keys.tracks[id] = track;
    if (id.keyable == prop::position) {
        transform().position = track;
    } else if (id.keyable == prop::scale) {
        transform().scale = track;
    } else if (id.keyable == prop::ik) {
        const Skeleton& skeleton = thing.likeness().skeleton();
        const BoneIndex bone = skeleton.find(id.part) != noBone ? skeleton.find(id.part) : skeleton.part(id.part);
        keys.offsets.emplace_back(required(keys.handles.emplace(skeleton).handleOf(bone)), track);
    } else if (id.keyable == prop::weight && !id.part.empty()) {
        const Names& names = required(thing.likeness().model).morphNames;
        keys.morphs[static_cast<std::size_t>(std::ranges::find(names, id.part) - names.begin())] = track;
    }
}

PartPtr compileKeys(ThingCompiler& thing) {
    std::map<TrackId, KeyPieces> tracks;
    const auto gather = [&](const KeyLists& lists) {
        for (const auto& [id, list] : lists) {
            tracks[id].emplace_back(list);
        }
    };
    const std::vector<KeyRun>& runs = thing.graph().get<findKeyRuns>(thing.uid());
    for (const KeyRun& run : runs) {
        const ReadRun& read = thing.graph().get<readRun>(run);
        gather(read.lists);
        for (const auto& [key, span] : read.times) {
            thing.noteSpan(key, span);
        }
    }
    const KeyLists others = readOtherKeys(thing, !runs.empty());
    gather(others);
    Keys keys;
    for (const auto& [id, pieces] : tracks) {
        addTrack(thing, id, pieces, keys);
    }
    return std::make_shared<const Keys>(std::move(keys));
}

/// The values that a key holds get rows of their own, with its owner's.
Inspection inspectKey(const Stage& /*stage*/, const StageActor* /*actor*/, const Element& key) {
    Inspection inspection;
    for (const PropertyInfo* property : kinds::key.properties()) {
        const bool isShown =
            property == &prop::time || property == &prop::ease || (property == &prop::euler && key.has(prop::rotation));
        if (!isShown) {
            inspection.unused.push_back(property);
        }
    }
    return inspection;
}

} // namespace

constinit const Feature features::keys{
    .kinds = {kinds::key},
    .compile = compileKeys,
    .inspect = inspectKey,
};

Part::Traits Keys::traits() const {
    return {.moves = !own.position.empty() || !own.rotation.empty() || !own.scale.empty(),
            .shifts = !own.position.empty()};
}

void Keys::place(const LayerInput& input, Placement& placement) const {
    placement.local = own.at(input.time, placement.local);
}

void Keys::turnBones(double time, Pose& pose) const {
    for (const auto& [bone, keys] : bones) {
        pose[bone] = pose[bone] * keys.at(time);
    }
}

PoseHandles::Offsets Keys::offsetsAt(double time) const {
    PoseHandles::Offsets sums = PoseHandles::noOffsets;
    for (const auto& [handle, track] : offsets) {
        sums[handle] += track.at(time);
    }
    return sums;
}

void Keys::animate(const LayerInput& input, Pose& pose, ActorFrame& frame) const {
    turnBones(input.time, pose);
    if (handles) {
        Posture posture(input.actor.skeleton(), std::move(pose));
        handles->move(posture, offsetsAt(input.time));
        pose = posture.releasePose();
    }
    for (const auto& [target, keys] : morphs) {
        // A key takes the place of the file's own weight, but adds to a shape or a clip.
        const std::vector<double>& rest = input.actor.model->restWeights;
        double& weight = frame.morphWeights[target];
        weight = (target < rest.size() && rest[target] != 0 ? 0 : weight) + keys.at(input.time).x;
    }
}

const Keys& keyTracksOf(const StageActor& actor) {
    static const Keys none;
    const auto* keys = actor.part<Keys>();
    return keys ? *keys : none;
}

bool hasKeysFor(Graph& graph, Uid thing, Keyable keyable) {
    const std::vector<KeyRun>& runs = graph.get<findKeyRuns>(thing);
    if (runs.empty()) {
        return anyHolds(childrenOf(graph, thing, kinds::key), keyable);
    }
    return std::ranges::any_of(runs, [&](const KeyRun& run) { return graph.get<runHolds>({run, keyable}); });
}

const std::vector<ElementPtr>& placeKeysOf(Graph& graph, Uid thing) {
    return graph.get<findPlaceKeys>(thing);
}

const TransformTracks& placeTracksOf(Graph& graph, Uid thing, bool isTimed) {
    return graph.get<buildPlaceTracks>({thing, isTimed});
}

VectorTrack numberTrack(ThingCompiler& thing, const Element& owner, Keyable keyable) {
    HITMARK_ASSERT(keyable.width() == 1);
    if (const Part* part = partOf(thing.graph(), features::keys, thing.uid())) {
        const std::map<TrackId, VectorTrack>& tracks = required(partAs<Keys>(*part)).tracks;
        if (const auto keyed = tracks.find({owner.uid, "", keyable}); keyed != tracks.end()) {
            return keyed->second;
        }
    }
    // An attribute that its kind does not take has been warned of, and is ignored.
    return VectorTrack({{0, owner.kind->has(*keyable) ? unkeyedValue(owner, keyable) : unkeyedValue({}, keyable)}});
}

Ease easeOf(const Element& key) {
    const std::string name = key.value(prop::ease);
    if (name == "linear") {
        return Ease::Linear;
    }
    if (name == "step") {
        return Ease::Step;
    }
    return name == "smooth" ? Ease::Smooth : Ease::Bezier;
}

} // namespace hitmark
