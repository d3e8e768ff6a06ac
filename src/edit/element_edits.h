/// Adding, deleting and copying the plainer elements: actors, models, clips, strips, gaits and cues.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// Stands it with its lowest point at `position`. A built-in character gets a colour of its own. With no model it is an
/// empty handle.
Edit addActor(const Snapshot& from, const std::string& model, const Vec3& position);
/// `model` is a complete `model` element. Adds an actor of it too, with a gait if its clips' names suggest one.
Edit addModelAndActor(const Scene& scene, const Element& model, const std::string& actorId, const Names& gaitClips,
                      const Vec3& position, bool isSolid);
/// Adds a `clip` to a model, declaring the model first if it is built in.
Edit addClip(const Scene& scene, const std::string& modelId, Element clip);
Edit addClipToEach(const Scene& scene, const Names& modelIds, const Element& clip);
/// The built-in people stand and walk without being told to, and an imported one should do no less.
void giveGait(Element& actor, const StageActor* staged);
Edit addStrip(const Snapshot& from, Uid actor, const std::string& clip, const TimeRef& start);
/// Starts from a guess at the clips.
Edit addGait(const Snapshot& from, Uid actor);
Edit addCue(const Snapshot& from);

/// Times and marks that were tied to what goes become plain, and whatever aimed at a deleted actor goes with it. So
/// does all that is under a group, a wall or stairs; the children of anything else stay where they are.
Scene deleteElements(const Snapshot& from, const UidSet& elements);
/// The same, but all children stay.
Scene deleteAlone(const Snapshot& from, const UidSet& elements);
/// A deep copy in which every element has a new uid.
Element freshCopy(const Element& element);

/// As `renameId`, but a clip that found its animation by its own id goes on finding it.
Result<Scene> renameElement(const Snapshot& from, Uid element, const std::string& id);

/// Makes the changes that a diagnostic offers.
Scene applyFix(const Scene& scene, const Fix& fix);

/// The one of a palette that the scene uses least.
std::string nextColor(const Scene& scene);

} // namespace hitmark
