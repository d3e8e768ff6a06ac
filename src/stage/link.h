/// What looks and reaches have in common.
#pragma once

#include "scene/element.h"
#include "stage/span_index.h"

#include <map>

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

/// Of links on one bone, in the order in which they start. Each works on what those before it left, so one that has no
/// end would cost for ever. It is ended once three later ones lie over all the rest of it.
void endBuriedLinks(const std::vector<Link*>& links);

/// The same for each bone that `boneOf` gives.
template <class AnyLink, class BoneOf>
void endBuriedLinks(std::vector<AnyLink>& links, const BoneOf& boneOf) {
    std::map<BoneIndex, std::vector<Link*>> byBone;
    for (AnyLink& link : links) {
        byBone[boneOf(link)].push_back(&link);
    }
    for (const auto& [bone, onBone] : byBone) {
        endBuriedLinks(onBone);
    }
}

/// Of where each has any weight, and `margin` seconds either side.
template <class AnyLink>
SpanIndex indexOfLinks(const std::vector<AnyLink>& links, double margin) {
    std::vector<TimeSpan> spans;
    spans.reserve(links.size());
    for (const Link& link : links) {
        spans.push_back({link.span.start - link.easing - margin, link.span.end + link.easing + margin});
    }
    return SpanIndex(spans);
}

} // namespace hitmark
