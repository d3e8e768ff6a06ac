#include "edit/key_edits.h"

#include "base/numbers.h"
#include "edit/element_edits.h"
#include "stage/features/keys/keys.h"
#include "stage/features/keys/schema.h"

namespace hitmark {

namespace {

std::vector<Keyable> heldBy(const Element& key) {
    std::vector<Keyable> held;
    std::ranges::copy_if(allKeyables(), std::back_inserter(held), [&](Keyable each) { return keyHolds(key, each); });
    return held;
}

/// Whether the key holds another property whose handles are the same attributes, as those of single numbers are.
bool sharesHandles(const Element& key, Keyable keyable) {
    return std::ranges::any_of(heldBy(key), [&](Keyable other) {
        return other != keyable && other.handleIn().name == keyable.handleIn().name;
    });
}

/// Takes one property out of a key, with the attributes that only it needs.
void unkey(Element& key, Keyable keyable) {
    key.unset(*keyable);
    if (keyable == prop::euler) {
        key.unset(prop::rotation);
    } else if (keyable == prop::weight) {
        key.unset(prop::morph);
    }
    if (!sharesHandles(key, keyable)) {
        key.unset(keyable.handleIn()).unset(keyable.handleOut());
    }
    if (std::ranges::none_of(heldBy(key), [](Keyable each) { return each.width() == 3; })) {
        key.unset(prop::bone);
    }
}

/// Leaves only `keyable` in the key, which keeps its uid. The rest go to a new key, so no curve changes.
Scene isolateInKey(const Scene& scene, Uid owner, const Element& key, Keyable keyable) {
    if (heldBy(key).size() == 1) {
        return scene;
    }
    Element alone = key;
    for (const Keyable other : heldBy(key)) {
        if (other != keyable) {
            unkey(alone, other);
        }
    }
    Element rest = freshCopy(key);
    unkey(rest, keyable);
    return scene.update(owner, [&](Element& holder) {
        // Next to each other, since the order of keys at one time matters.
        const auto place = std::ranges::find(holder.children, key.uid, &Element::uid);
        HITMARK_ASSERT(place != holder.children.end());
        *place = rest.share();
        holder.children.insert(place, alone.share());
    });
}

} // namespace

const VectorTrack* trackOf(const Stage& stage, const Subject& subject, Keyable keyable) {
    const auto found = stage.tracks.find({subject.owner, subject.part, keyable});
    return found == stage.tracks.end() ? nullptr : &found->second;
}

std::vector<const Element*> keysOf(const Snapshot& from, const Subject& subject, Keyable keyable) {
    using TimedKey = std::pair<double, const Element*>;
    std::vector<TimedKey> timed;
    for (const Element* key : from.element(subject.owner).all(kinds::key)) {
        const std::optional<TimeSpan> span = from.stage->timeOf(key->uid);
        if (span && keyHolds(*key, keyable) && partKeyedBy(*key, keyable) == subject.part) {
            timed.emplace_back(span->start, key);
        }
    }
    std::ranges::stable_sort(timed, {}, &TimedKey::first);
    std::vector<const Element*> keys(timed.size());
    std::ranges::transform(timed, keys.begin(), &TimedKey::second);
    return keys;
}

const Element* keyAtPlayhead(const Snapshot& from, const Subject& subject, Keyable keyable) {
    // The track knows at once whether it is worth going through them.
    const VectorTrack* track = trackOf(*from.stage, subject, keyable);
    if (track) {
        const auto next = std::ranges::lower_bound(track->keys(), from.time, {}, &VectorKey::time);
        if ((next == track->keys().end() || !from.isAtPlayhead(next->time)) &&
            (next == track->keys().begin() || !from.isAtPlayhead(next[-1].time))) {
            return nullptr;
        }
    }
    const std::vector<const Element*> keys = from.element(subject.owner).all(kinds::key);
    const auto found = std::find_if(keys.rbegin(), keys.rend(), [&](const Element* key) {
        const std::optional<TimeSpan> span = from.stage->timeOf(key->uid);
        return span && from.isAtPlayhead(span->start) && partKeyedBy(*key, keyable) == subject.part &&
               keyHolds(*key, keyable);
    });
    return found == keys.rend() ? nullptr : *found;
}

Vec3 valueOf(const Snapshot& from, const Subject& subject, Keyable keyable) {
    const VectorTrack* track = trackOf(*from.stage, subject, keyable);
    if (!track) {
        // A bone or a morph target has no attributes of its own.
        const Element none;
        return unkeyedValue(subject.part.empty() ? from.element(subject.owner) : none, keyable);
    }
    if (keyable->type == ValueType::Choice) {
        // Between two keys, the numbers would pass through other choices.
        return std::ranges::min(track->keys(), {}, [&](const VectorKey& key) { return std::abs(key.time - from.time); })
            .value;
    }
    if (keyable != prop::euler) {
        return track->at(from.time);
    }
    const StageActor& actor = from.actor(subject.owner);
    const TransformTracks& tracks = subject.part.empty()
                                        ? keyTracksOf(actor).own
                                        : keyTracksOf(actor).bones.at(actor.skeleton().find(subject.part));
    return tracks.rotation.anglesAt(from.time);
}

void writeValue(Element& element, Keyable keyable, const Vec3& value) {
    if (keyable == prop::euler) {
        element.unset(prop::rotation);
    }
    if (const PropertyInfo& property = *keyable; element.kind->property(property.name)) {
        element.setText(property.name, formatComponents(property, roundTo(value, lengthDecimals)));
    }
}

Scene setKey(const Snapshot& from, const Subject& subject, Keyable keyable, const Vec3& value) {
    if (const Element* existing = keyAtPlayhead(from, subject, keyable)) {
        return from.scene.update(existing->uid, [&](Element& key) { writeValue(key, keyable, value); });
    }
    Element key = Element::make(kinds::key).set(prop::time, from.playhead(subject.owner)).set(prop::ease, "smooth");
    if (!subject.part.empty()) {
        key.set(keyable == prop::weight ? prop::morph : prop::bone, subject.part);
    }
    writeValue(key, keyable, value);
    return from.scene.add(subject.owner, key);
}

bool changesMakeKeys(const Snapshot& from, const Subject& subject, Keyable keyable, bool autoKey) {
    const Kind kind = from.element(subject.owner).kind;
    // A door's keys cannot move it.
    const bool canBeKeyed = kind->holds(kinds::key) && (kind->has(*keyable) || !kind->property(keyable->name));
    return (autoKey && canBeKeyed) || !subject.part.empty() || trackOf(*from.stage, subject, keyable);
}

Scene setValue(const Snapshot& from, const Subject& subject, Keyable keyable, const Vec3& value, bool autoKey) {
    if (!changesMakeKeys(from, subject, keyable, autoKey)) {
        return from.scene.update(subject.owner, [&](Element& actor) { writeValue(actor, keyable, value); });
    }
    Snapshot next = from;
    if (autoKey && keysOf(from, subject, keyable).empty() && from.time > 0.5 / from.stage->fps) {
        // A first key alone would hold for all time, so the value it replaces is keyed at the start.
        next.scene = setKey({from.scene, from.stage, 0}, subject, keyable, valueOf(from, subject, keyable));
    }
    return setKey(next, subject, keyable, value);
}

Scene toggleKey(const Snapshot& from, const Subject& subject, Keyable keyable) {
    const Element* existing = keyAtPlayhead(from, subject, keyable);
    if (!existing) {
        return setKey(from, subject, keyable, valueOf(from, subject, keyable));
    }
    if (heldBy(*existing).size() == 1) {
        return from.scene.remove({existing->uid});
    }
    return from.scene.update(existing->uid, [&](Element& key) { unkey(key, keyable); });
}

Scene setHandle(const Snapshot& from, const Subject& subject, Keyable keyable, std::size_t key, bool outgoing,
                const Vec3& slope) {
    const std::vector<const Element*> keys = keysOf(from, subject, keyable);
    HITMARK_ASSERT(key < keys.size());
    const bool hasSpan = outgoing ? key + 1 < keys.size() : key > 0;
    if (!hasSpan) {
        return from.scene;
    }
    Scene scene = from.scene;
    if (sharesHandles(*keys[key], keyable)) {
        scene = isolateInKey(scene, subject.owner, *keys[key], keyable);
    }
    // A span's ease is on the key at its start, and governs all that the key holds.
    const Element spanStart = required(scene.find(keys[outgoing ? key : key - 1]->uid));
    if (spanStart.value(prop::ease) != "bezier") {
        scene = isolateInKey(scene, subject.owner, spanStart, keyable).update(spanStart.uid, [](Element& edited) {
            edited.set(prop::ease, "bezier");
        });
    }
    const PropertyInfo& handle = outgoing ? keyable.handleOut() : keyable.handleIn();
    return scene.update(keys[key]->uid, [&](Element& edited) {
        edited.setText(handle.name, formatComponents(handle, roundTo(slope, lengthDecimals)));
    });
}

} // namespace hitmark
