#pragma once

#include "stage/evaluate.h"

#include <hwy/targets.h>

namespace hitmark::test {

/// Equal in every number, with no tolerance.
inline bool isSame(const Frame& a, const Frame& b) {
    return std::ranges::equal(a.actors, b.actors, [](const ActorFrame& x, const ActorFrame& y) {
        return x.world == y.world && x.posture.pose() == y.posture.pose() &&
               x.posture.matrices() == y.posture.matrices() && x.morphWeights == y.morphWeights;
    });
}

/// Runs `work` with each set of vector instructions that this processor has, the widest first.
template <class Work>
void onEachVectorTarget(const Work& work) {
    struct Restore {
        ~Restore() { hwy::SetSupportedTargetsForTest(0); }
    } restore;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        work(hwy::TargetName(target));
    }
}

} // namespace hitmark::test
