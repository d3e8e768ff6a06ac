#include "sim/crowd/neighbor_grid.h"

#include "base/contract.h"

#include <bit>
#include <numeric>

namespace hitmark {

void NeighborGrid::build(const std::vector<glm::vec2>& points, const std::vector<std::uint32_t>& members, float reach) {
    HITMARK_ASSERT(reach > 0);
    m_low = members.empty() ? glm::vec2(0) : points[members.front()];
    glm::vec2 high = m_low;
    for (const std::uint32_t member : members) {
        m_low = glm::min(m_low, points[member]);
        high = glm::max(high, points[member]);
    }
    m_perMetre = 1.0F / glm::max(glm::vec2(reach), (high - m_low) / glm::vec2(4096, 1e6));
    m_last = (high - m_low) * m_perMetre;
    m_width = static_cast<std::size_t>(m_last.x) + 3;
    const std::size_t rows =
        std::bit_ceil(std::min(static_cast<std::size_t>(m_last.y), 4 * members.size() / m_width) + 3);
    m_rowMask = static_cast<int>(rows) - 1;

    m_starts.assign(rows * m_width + 2, 0);
    m_cells.resize(members.size());
    for (std::size_t i = 0; i < members.size(); ++i) {
        const glm::ivec2 cell = cellOf(points[members[i]]);
        m_cells[i] = static_cast<std::uint32_t>(rowStart(cell.y)) + static_cast<std::uint32_t>(cell.x);
        ++m_starts[m_cells[i] + 2];
    }
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    m_order.resize(members.size());
    for (std::size_t i = 0; i < members.size(); ++i) {
        m_order[m_starts[m_cells[i] + 1]++] = members[i];
    }
}

std::array<NeighborGrid::Run, 3> NeighborGrid::runsAround(const glm::vec2& point) const {
    const glm::ivec2 cell = cellOf(point);
    const auto runIn = [&](int row) {
        const std::size_t middle = rowStart(row) + static_cast<std::size_t>(cell.x);
        return Run{m_starts[middle - 1], m_starts[middle + 2]};
    };
    return {runIn(cell.y - 1), runIn(cell.y), runIn(cell.y + 1)};
}

std::vector<std::uint32_t> NeighborGrid::within(const glm::vec2& low, const glm::vec2& high) const {
    std::vector<std::uint32_t> found;
    const glm::ivec2 first = cellOf(low);
    const glm::ivec2 last = cellOf(high);
    for (int row = first.y; !m_order.empty() && row <= std::min(last.y, first.y + m_rowMask); ++row) {
        found.insert(found.end(), m_order.begin() + m_starts[rowStart(row) + static_cast<std::size_t>(first.x)],
                     m_order.begin() + m_starts[rowStart(row) + static_cast<std::size_t>(last.x) + 1]);
    }
    return found;
}

} // namespace hitmark
