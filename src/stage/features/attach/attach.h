/// An actor's attachments, by which it rides on another with no jump at the pick-up or the release.
#pragma once

#include "stage/stage.h"

namespace hitmark {

/// While it lasts, an actor's own motion is carried by a rigid transform. Afterwards that stays as it was left.
struct Attachment {
    Uid element = 0;
    Anchor carrier;
    Transform grip;     ///< The carrying transform in the carrier's frame.
    Transform pickedUp; ///< Where the actor was at the start, in the frame of the carrying actor.
};

/// The one that holds the actor just then, or null.
const Attachment* heldAt(const StageActor& actor, double time);
/// Whether it rides on `carrier` at any time in `during`, not counting its ends.
bool ridesOn(const StageActor& actor, std::size_t carrier, const TimeSpan& during);

} // namespace hitmark
