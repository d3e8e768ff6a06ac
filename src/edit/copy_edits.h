/// Copies of things, with all that is under them: within a scene, and from another.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// Copies stand a metre to the side.
Edit duplicateActors(const Scene& scene, const UidSet& actors);

/// Brings in those things of `other`, with the models that they need, under ids that are free. Its file paths are
/// already relative to `scene`. What they had tied to the rest of it becomes plain.
Edit importThings(const Scene& scene, const Snapshot& other, const UidSet& things);

} // namespace hitmark
