/// Hand props that stand on something without being its child, as when their position was typed.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// A hand prop that nothing moves or carries at that time.
bool isLooseProp(const StageActor& actor, double time);
/// The middle of the bottom of its box, where it has that frame.
Vec3 footOf(const StageActor& actor, const Transform& world);

/// The scene of `after`, in which a thing that has been moved has the props that stood on it as its children.
Scene withRestingPropsCarried(const Snapshot& before, const Snapshot& after);

} // namespace hitmark
