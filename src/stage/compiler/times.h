/// Turns a written time, such as `jav.table+0.5`, into seconds.
#pragma once

#include "stage/compiler/things.h"

namespace hitmark {

/// Nothing where the attribute is absent and has no default, or is wrong. Reports a name that is not known.
std::optional<double> resolveTime(Graph& graph, const Element& element, const Property<TimeRef>& property);

/// A length of time, which may be written in frames.
double secondsIn(Graph& graph, const Element& element, const Property<Duration>& property);

/// The same as `resolveTime`, for a time that others may wait for: a cue's, or a mark's pinned arrival. `name` is what
/// they call it. A circle of times is cut at one of these, which then gives nothing.
std::optional<double> resolveAwaitedTime(Graph& graph, const Element& element, const Property<TimeRef>& property,
                                         std::string name);

} // namespace hitmark
