/// What an actor is to physics: its rag doll and its colliders.
#pragma once

#include "edit/key_edits.h"

namespace hitmark {

/// Goes limp at the playhead, or else when it is struck.
Edit setRagdoll(const Snapshot& from, Uid actor, bool atPlayhead);
/// One collider, on the subject's bone if it has one, fitted to the model.
Edit addCollider(const Snapshot& from, const Subject& subject);
/// Replaces the actor's colliders by one for each bone that moves any of its skin.
Edit fitBoneColliders(const Snapshot& from, Uid actor);
/// `volume` is in the frame of the actor or the bone.
Scene reshapeCollider(const Scene& scene, Uid collider, const Volume& volume);

} // namespace hitmark
