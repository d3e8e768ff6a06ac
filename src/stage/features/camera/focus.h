/// What a camera keeps sharp, and how it racks from one thing to another.
#pragma once

#include "stage/evaluate.h"

namespace hitmark {

class ThingCompiler;

class FocusPull {
public:
    FocusPull() = default;
    /// From the camera's `focus`, or its keys'.
    explicit FocusPull(ThingCompiler& camera);

    /// How far ahead of `camera` the plane of focus is, at the evaluator's time. Nothing where no focus is written.
    std::optional<double> depthFrom(const Transform& camera, Evaluator& evaluator) const;

private:
    struct Stop {
        double time = 0;
        Ease ease = Ease::Linear;
        std::optional<Anchor> target;
        double metres = 0; ///< Without a target.
    };

    std::vector<Stop> m_stops;
    VectorTrack m_metres; ///< Plain distances alone are keyed as any number is.
};

/// Of the plane through what is of interest in the target.
double depthOf(const Anchor& target, const Transform& camera, Evaluator& evaluator);

} // namespace hitmark
