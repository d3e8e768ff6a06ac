#include "edit/key_edits.h"

#include "base/numbers.h"
#include "stage/features/keys/schema.h"

namespace hitmark {

const VectorTrack* trackOf(const Stage& stage, const Subject& subject, Keyable keyable) {
    const auto found = stage.tracks.find({subject.owner, subject.part, keyable});
    return found == stage.tracks.end() ? nullptr : &found->second;
}

std::vector<const Element*> keysOf(const Snapshot& from, const Subject& subject, Keyable keyable) {
    std::vector<const Element*> keys = from.scene.find(subject.owner)->all(kinds::key);
    std::erase_if(keys, [&](const Element* key) {
        return !from.stage->times.contains(key->uid) || partKeyedBy(*key, keyable) != subject.part ||
               !keyHolds(*key, keyable);
    });
    std::ranges::stable_sort(keys, {}, [&](const Element* key) { return from.stage->times.at(key->uid).start; });
    return keys;
}

const Element* keyAtPlayhead(const Snapshot& from, const Subject& subject, Keyable keyable) {
    const std::vector<const Element*> keys = from.scene.find(subject.owner)->all(kinds::key);
    const auto found = std::find_if(keys.rbegin(), keys.rend(), [&](const Element* key) {
        const std::optional<TimeSpan> span = from.stage->timeOf(key->uid);
        return span && std::abs(span->start - from.time) < 0.49 / from.stage->fps &&
               partKeyedBy(*key, keyable) == subject.part && keyHolds(*key, keyable);
    });
    return found == keys.rend() ? nullptr : *found;
}

Vec3 valueOf(const Snapshot& from, const Subject& subject, Keyable keyable) {
    const VectorTrack* track = trackOf(*from.stage, subject, keyable);
    if (!track) {
        return unkeyedValue(subject.part.empty() ? *from.scene.find(subject.owner) : Element(), keyable);
    }
    if (keyable != prop::euler) {
        return track->at(from.time);
    }
    const StageActor& actor = *from.stage->actor(subject.owner);
    return (subject.part.empty() ? actor.keys : actor.boneKeys.at(actor.skeleton().find(subject.part)))
        .rotation.anglesAt(from.time);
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
    Element key = Element::make(kinds::key)
                      .set(prop::time, TimeRef().withOffset(from.time, from.stage->fps))
                      .set(prop::ease, "smooth");
    if (!subject.part.empty()) {
        key.set(keyable == prop::weight ? prop::morph : prop::bone, subject.part);
    }
    writeValue(key, keyable, value);
    return from.scene.add(subject.owner, key);
}

bool changesMakeKeys(const Snapshot& from, const Subject& subject, Keyable keyable, bool autoKey) {
    return (autoKey && from.scene.find(subject.owner)->kind->holds(kinds::key)) || !subject.part.empty() ||
           trackOf(*from.stage, subject, keyable);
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
    if (std::ranges::count_if(allKeyables(), [&](Keyable each) { return keyHolds(*existing, each); }) == 1) {
        return from.scene.remove({existing->uid});
    }
    return from.scene.update(existing->uid, [&](Element& key) {
        writeValue(key, keyable, Vec3(0));
        key.unset(*keyable).unset(keyable.handleIn()).unset(keyable.handleOut());
    });
}

Scene setHandle(const Snapshot& from, const Subject& subject, Keyable keyable, std::size_t key, bool outgoing,
                const Vec3& slope) {
    const std::vector<const Element*> keys = keysOf(from, subject, keyable);
    if (outgoing ? key + 1 >= keys.size() : key == 0) {
        return from.scene;
    }
    return from.scene
        .update(keys[key]->uid,
                [&](Element& edited) {
                    const PropertyInfo& handle = outgoing ? keyable.handleOut() : keyable.handleIn();
                    edited.setText(handle.name, formatComponents(handle, roundTo(slope, lengthDecimals)));
                })
        .update(keys[outgoing ? key : key - 1]->uid, [](Element& edited) { edited.set(prop::ease, "bezier"); });
}

} // namespace hitmark
