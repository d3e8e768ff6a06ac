/// Adding crowds, setting them against each other, and taking agents out of them.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// Every second crowd has another model, and faces the one before it.
Edit addCrowd(const Scene& scene, const Vec3& position);
/// Each becomes the other's enemy.
Scene makeEnemies(const Scene& scene, Uid crowd, Uid other);
/// Leaves its place in the formation empty.
Scene removeAgent(const Scene& scene, Uid crowd, std::size_t agent);
/// Replaces an agent by an actor whose path goes the way it went. The stage must be simulated to its end.
Edit promoteAgent(const Snapshot& from, Uid crowd, std::size_t agent);

} // namespace hitmark
