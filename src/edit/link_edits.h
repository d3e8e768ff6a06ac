/// Links between actors: looks, reaches and attachments.
///
/// Each starts at the playhead, tied to the mark at which the actor stands, so that it survives later edits.
/// A subject with no bone uses its head or its right hand.
#pragma once

#include "edit/key_edits.h"

namespace hitmark {

Edit addLook(const Snapshot& from, const Subject& who, Uid target);
/// Nothing if the actor has no hand that is known by name.
std::optional<Edit> addReach(const Snapshot& from, const Subject& who, Uid target);
/// Reaches for the prop and attaches it. Whoever holds it then holds it out.
std::optional<Edit> addPickUp(const Snapshot& from, const Subject& who, Uid prop);
/// Ends an `attach`. Nothing if the actor neither holds anything by one, nor is held.
std::optional<Edit> putDown(const Snapshot& from, Uid actor);
Edit addAttach(const Snapshot& from, Uid actor, Uid carrier);

/// The name of the actor's bone for a part of the mannequin, such as `hand_r`. Empty if it has none.
std::string humanoidBoneOf(const StageActor& actor, std::string_view part);

} // namespace hitmark
