/// Reading and writing keyable properties, as keys or as their owner's own attributes.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// Something with properties that can be keyed: an actor or a tentacle, or an actor's bone or morph target.
struct Subject {
    Uid owner = 0;
    std::string part;

    auto operator<=>(const Subject&) const = default;
};

/// Null if it has no keys. Rotations are continuous angles.
const VectorTrack* trackOf(const Stage& stage, const Subject& subject, Keyable keyable);
/// The keys of one property, in the order that its track has them.
std::vector<const Element*> keysOf(const Snapshot& from, const Subject& subject, Keyable keyable);
/// Null if the playhead is on no key.
const Element* keyAtPlayhead(const Snapshot& from, const Subject& subject, Keyable keyable);

/// At the playhead. Rotations are continuous angles in degrees.
Vec3 valueOf(const Snapshot& from, const Subject& subject, Keyable keyable);
/// Sets the attribute of a key or of its owner, unless that kind of element has none.
void writeValue(Element& element, Keyable keyable, const Vec3& value);

/// Adds a key at the playhead, or changes the one that is there.
Scene setKey(const Snapshot& from, const Subject& subject, Keyable keyable, const Vec3& value);
/// Whether changing the value makes a key: with auto-key, for a bone, and wherever keys would override the attribute.
bool changesMakeKeys(const Snapshot& from, const Subject& subject, Keyable keyable, bool autoKey);
/// Sets the key at the playhead if `changesMakeKeys`, and otherwise the attribute.
Scene setValue(const Snapshot& from, const Subject& subject, Keyable keyable, const Vec3& value, bool autoKey);
/// Adds a key of the present value, or removes the one at the playhead. What else that key holds is unchanged.
Scene toggleKey(const Snapshot& from, const Subject& subject, Keyable keyable);

/// Sets one side of a key's Bézier handle, and makes the span on that side a Bézier curve. `key` is an index into
/// `keysOf`. Other properties that would change with it are first moved to keys of their own.
Scene setHandle(const Snapshot& from, const Subject& subject, Keyable keyable, std::size_t key, bool outgoing,
                const Vec3& slope);

} // namespace hitmark
