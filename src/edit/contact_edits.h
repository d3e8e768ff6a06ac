/// Clearing a collision between two actors, by changing the path of one.
#pragma once

#include "edit/edit.h"

namespace hitmark {

enum class Remedy { Detour, Wait };

/// Whether either of the two is on the move just then; and for a wait, whether the other may yet get out of the way.
bool mayClearContact(const Snapshot& from, const Diagnostic& collision, Remedy remedy);

/// Adds the smallest detour mark or wait that clears a `collision` and raises no new problem, found by trying them
/// out. Selects the mark. It gives up if `isOutOfTime`, which it asks before each try.
Result<Edit> clearContact(const Snapshot& from, const Diagnostic& collision, Remedy remedy,
                          const std::function<bool()>& isOutOfTime = {});

} // namespace hitmark
