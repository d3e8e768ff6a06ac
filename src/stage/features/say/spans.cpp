#include "stage/features/say/spans.h"

namespace hitmark {

SoftSpans::SoftSpans(std::vector<TimeSpan> spans, double easing) : m_easing(easing) {
    std::ranges::sort(spans, {}, &TimeSpan::start);
    for (const TimeSpan& span : spans) {
        if (!m_spans.empty() && span.start < m_spans.back().end + 2 * easing) {
            m_spans.back().end = std::max(m_spans.back().end, span.end);
        } else {
            m_spans.push_back(span);
        }
    }
}

double SoftSpans::weightAt(double time) const {
    const auto span = std::ranges::lower_bound(m_spans, time - m_easing, {}, &TimeSpan::end);
    return span == m_spans.end() ? 0 : easeInOut(1 - std::max(span->start - time, time - span->end) / m_easing);
}

bool SoftSpans::overlaps(const TimeSpan& span) const {
    const auto next = std::ranges::lower_bound(m_spans, span.start, {}, &TimeSpan::end);
    return next != m_spans.end() && next->start <= span.end;
}

} // namespace hitmark
