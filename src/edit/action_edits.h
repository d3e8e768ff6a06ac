/// Adding actions, and changing their order, their targets and where they are done from.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// Something that an actor can do with a target.
struct Verb {
    Kind kind;
    std::string move; ///< Of a `greet` or a `strike`; empty for the usual one.
    Uid item = 0;     ///< That is put or given.
};

/// Who is to do an action, and where in their path: after the step `after`, or with 0 at the end.
struct Doer {
    Uid actor = 0;
    Uid after = 0;
};

bool canAct(const StageActor& actor);

/// Just those that make sense, given what the doer holds by then and how a door stands.
std::vector<Verb> verbsFor(const Snapshot& from, const Doer& doer, Uid target);
/// "Sit on chair", "Give mug to ben", or with the items that others bring, "Put mug and book on table".
std::string describe(const Snapshot& from, const Verb& verb, Uid target, const std::vector<Uid>& otherItems = {});
/// What the doer holds by then.
std::vector<Uid> itemsHeldBy(const Snapshot& from, const Doer& doer);

/// A `target` of 0 is the floor, for a `put`. To take what another holds is to have them give it.
Edit addAction(const Snapshot& from, const Doer& doer, const Verb& verb, Uid target);

/// Gives someone who has no path one that starts with the `sit` or the `lie`, so that the scene finds them there.
Edit startAtRest(const Snapshot& from, Uid actor, Kind sitOrLie, Uid target);

/// Adds a `stand`: before the doer's step if that is done from a seat, and otherwise straight after the `sit` or the
/// `lie` that was last begun by that step, or with no step by the playhead.
Result<Edit> standUp(const Snapshot& from, const Doer& doer);

/// Has those of the elements that are actions done again, unpinned.
Edit repeatActions(const Scene& scene, const UidSet& elements);

/// Makes it the step at `index` of its path, and unpins it.
Scene reorderStep(const Scene& scene, Uid step, std::size_t index);
/// Its place among the steps of its path, and how many those are.
std::pair<std::size_t, std::size_t> placeInPath(const Scene& scene, Uid step);

/// Nothing if the action cannot be done with that thing, or has it as its target already.
std::optional<Scene> retarget(const Snapshot& from, Uid action, Uid target);
/// Has it done from the side of its target on which `point` is.
Scene standToward(const Snapshot& from, Uid action, const Vec3& point);

} // namespace hitmark
