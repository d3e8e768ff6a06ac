/// What looks and reaches have in common.
#pragma once

#include "scene/element.h"
#include "stage/part.h"

namespace hitmark {

class ThingCompiler;

/// Something that an actor does to a target: in full over `span`, easing in and out beyond it.
struct Link {
    Uid element = 0;
    int line = 0;
    Anchor target;
    TimeSpan span;
    double easing = 0;

    /// From `target`, `start`, `end` and `blend`. Nothing if one of them is wrong.
    static std::optional<Link> of(ThingCompiler& thing, const Element& element);

    double weightAt(double time) const;
    double start() const { return span.start; }
};

} // namespace hitmark
