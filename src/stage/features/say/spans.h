/// A set of stretches of time, with soft edges.
#pragma once

#include "stage/part.h"

namespace hitmark {

class SoftSpans {
public:
    SoftSpans() = default;
    /// The edges take `easing` seconds, outside the spans. Spans whose edges would meet are joined.
    SoftSpans(std::vector<TimeSpan> spans, double easing);

    /// 1 within a span, and 0 far from all.
    double weightAt(double time) const;
    /// Not counting the edges.
    bool overlaps(const TimeSpan& span) const;

private:
    std::vector<TimeSpan> m_spans; ///< In order, and apart.
    double m_easing = 1;
};

} // namespace hitmark
