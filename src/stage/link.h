/// What looks and reaches have in common.
#pragma once

#include "rig/skeleton/skeleton.h"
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
    /// Set where later links have ended it: the seconds, up to its end, over which the last of those eases in.
    std::optional<double> burial;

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

/// Calls `play(posture, kept)` with the links, of those in `current`, that it is to apply. One that is being buried is
/// let go by blending the outcomes with it and without it, since a part of a turn can leave the later ones askew.
template <class AnyLink, class Play>
void playLinks(const std::vector<AnyLink>& links, const std::vector<std::size_t>& current, double time,
               Posture& posture, const Play& play) {
    const auto isGoing = [&](std::size_t i) {
        return links[i].burial && time > links[i].span.end - *links[i].burial && time < links[i].span.end;
    };
    if (std::ranges::none_of(current, isGoing)) {
        play(posture, current);
        return;
    }
    const auto keptFrom = [&](std::size_t oldest) {
        std::vector<std::size_t> kept = current;
        std::erase_if(kept, [&](std::size_t i) { return i < oldest && isGoing(i); });
        return kept;
    };
    const Posture before = posture;
    play(posture, keptFrom(links.size()));
    Pose pose = posture.releasePose();
    for (auto i = current.rbegin(); i != current.rend(); ++i) {
        if (isGoing(*i)) {
            Posture with = before;
            play(with, keptFrom(*i));
            blendPoses(pose, with.pose(), easeInOut((links[*i].span.end - time) / *links[*i].burial));
        }
    }
    posture.repose(before.skeleton(), std::move(pose));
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

/// Those of the links that their index has at that time.
template <class AnyLink>
std::vector<const AnyLink*> linksAround(const std::vector<AnyLink>& links, const SpanIndex& index, double time) {
    std::vector<const AnyLink*> found;
    for (const std::size_t i : index.at(time)) {
        found.push_back(&links[i]);
    }
    return found;
}

} // namespace hitmark
