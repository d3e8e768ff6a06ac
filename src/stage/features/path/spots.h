/// Finds the thing or the mark that an `at` or a `toward` names, and where that is.
#pragma once

#include "stage/features/path/written_path.h"
#include "stage/features/place/place.h"

namespace hitmark {

struct NamedSpot {
    Uid actor = 0;
    std::optional<std::size_t> mark;
};

/// Nothing where the attribute is absent or wrong. Reports a name that is not known.
std::optional<NamedSpot> spotNamedBy(Graph& graph, const Element& element, const Property<Spot>& property);

/// About +Y from +Z.
inline double headingOf(const Transform& frame) {
    return yawOf(frame.rotation * unitZ);
}

/// Whether it matters at what time the spot is taken, for the path of `rider`.
bool shiftsAgainstPathOf(Graph& graph, const NamedSpot& spot, Uid rider);
/// Its position and heading, in the frame in which the path of `rider` is solved.
Transform frameOfSpot(Graph& graph, const NamedSpot& spot, Uid rider, double time);

/// Where one who faces it looks, in that same frame.
Vec3 middleOfSpot(Graph& graph, const NamedSpot& spot, Uid rider, double time);

/// The way that the actor faces at the mark.
double headingAtMark(Graph& graph, const MarkIndex& key);
/// What the mark's `toward` makes its heading. Nothing if it has none, or that is in the same place. Only the
/// wait before `until` counts.
std::optional<double> headingToward(Graph& graph, const MarkIndex& mark, double until = infinity);

} // namespace hitmark
