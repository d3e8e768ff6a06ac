#include "motion/time_index.h"

namespace hitmark {

void TimeIndex::slice() {
    if (m_times.empty()) {
        return;
    }
    m_first = m_times.front();
    m_lastSlice = static_cast<double>(slicesPerTime * m_times.size() - 1);
    m_slicesPerSecond = m_times.back() > m_first ? m_lastSlice / (m_times.back() - m_first) : 0;
    m_starts.assign(slicesPerTime * m_times.size() + 1, 0);
    for (std::size_t i = 0; i < m_times.size(); ++i) {
        m_starts[sliceOf(m_times[i]) + 1] = static_cast<std::uint32_t>(i);
    }
    for (std::size_t i = 1; i < m_starts.size(); ++i) {
        m_starts[i] = std::max(m_starts[i], m_starts[i - 1]);
    }
}

} // namespace hitmark
