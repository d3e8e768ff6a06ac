#include "stage/span_index.h"

#include <bit>

namespace hitmark {

SpanIndex::SpanIndex(const std::vector<TimeSpan>& spans)
    : m_hulls(2 * std::bit_ceil(spans.size()), {infinity, -infinity}) {
    std::ranges::copy(spans, m_hulls.begin() + std::ssize(m_hulls) / 2);
    for (std::size_t node = m_hulls.size() / 2 - 1; node > 0; --node) {
        const TimeSpan& first = m_hulls[2 * node];
        const TimeSpan& second = m_hulls[2 * node + 1];
        m_hulls[node] = {std::min(first.start, second.start), std::max(first.end, second.end)};
    }
}

std::vector<std::size_t> SpanIndex::during(const TimeSpan& span) const {
    std::vector<std::size_t> found;
    if (!m_hulls.empty()) {
        collect(1, span, found);
    }
    return found;
}

void SpanIndex::collect(std::size_t node, const TimeSpan& span, std::vector<std::size_t>& found) const {
    const TimeSpan& hull = m_hulls[node];
    if (hull.start > span.end || hull.end < span.start || hull.start > hull.end) {
        return;
    }
    if (const std::size_t firstLeaf = m_hulls.size() / 2; node >= firstLeaf) {
        found.push_back(node - firstLeaf);
    } else {
        collect(2 * node, span, found);
        collect(2 * node + 1, span, found);
    }
}

} // namespace hitmark
