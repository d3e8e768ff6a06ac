#include "stage/link.h"

#include "stage/compiler/thing_compiler.h"

namespace hitmark {

std::optional<Link> Link::of(ThingCompiler& thing, const Element& element) {
    const std::optional<TimeSpan> span = thing.spanOf(element);
    const std::optional<Anchor> target = thing.anchorOf(element, prop::target);
    if (!span || !target) {
        return std::nullopt;
    }
    return Link{element.uid, element.line, *target, *span, secondsIn(thing.graph(), element, prop::easing)};
}

double Link::weightAt(double time) const {
    if (burial && time >= span.end) {
        return 0;
    }
    const double outside = std::max(span.start - time, time - span.end);
    if (outside <= 0) {
        return 1;
    }
    return outside < easing ? easeInOut(1 - outside / easing) : 0;
}

void endBuriedLinks(const std::vector<Link*>& links) {
    constexpr int mostLayers = 3;
    for (auto link = links.begin(); link != links.end(); ++link) {
        TimeSpan& span = (*link)->span;
        int layers = 0;
        for (auto later = link + 1; later != links.end() && (*later)->start() < span.end; ++later) {
            if ((*later)->span.end >= span.end && ++layers == mostLayers) {
                span.end = (*later)->start();
                (*link)->burial = (*later)->easing;
            }
        }
    }
}

} // namespace hitmark
