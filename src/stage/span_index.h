/// Finds the few of many stretches of time that hold one moment, without going through them all.
#pragma once

#include "stage/part.h"

namespace hitmark {

/// It is quickest where the spans come in about the order in which they start.
class SpanIndex {
public:
    SpanIndex() = default;
    explicit SpanIndex(const std::vector<TimeSpan>& spans);

    /// The places of those that meet `span`, in order.
    std::vector<std::size_t> during(const TimeSpan& span) const;
    std::vector<std::size_t> at(double time) const { return during({time, time}); }

private:
    void collect(std::size_t node, const TimeSpan& span, std::vector<std::size_t>& found) const;

    /// A binary tree: the second half is the spans, and node n holds nodes 2n and 2n + 1.
    std::vector<TimeSpan> m_hulls;
};

} // namespace hitmark
