/// The things of a scene as they stand at the playhead, seen from above.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// What a thing covers.
struct Footprint {
    Transform frame; ///< Level, and with no scale.
    Bounds box;

    /// The actor has a model.
    Footprint(const Snapshot& from, std::size_t actor);

    /// Infinite for a point on another storey.
    double distanceTo(const Vec3& point) const;
    /// In its frame: `gap` outside the side that is nearest to `point`, and facing that side.
    Transform beside(const Vec3& point, double gap) const;
};

/// The mark at which a thing with a path stands; 0 while it travels, or if it has no path.
Uid parkingOf(const Snapshot& from, const StageActor& thing);
/// A thing that one walks up to, rather than on.
bool isProp(const Snapshot& from, std::size_t index);
/// Whether one could carry a thing of that size, in metres.
bool isSizeOfHandProp(const Vec3& size);
/// A built-in one, or a small import that is neither solid nor skinned.
bool isHandProp(const StageActor& actor);
/// The nearest of those that `suits`, within `reach`.
std::optional<std::size_t> nearestThing(const Snapshot& from, const Vec3& point, double reach,
                                        const std::function<bool(std::size_t)>& suits);

} // namespace hitmark
