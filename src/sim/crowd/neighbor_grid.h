/// Finding an agent's neighbours: a uniform grid, rebuilt at each step by a counting sort.
#pragma once

#include "base/math.h"
#include <array>
#include <cstdint>
#include <vector>

namespace hitmark {

/// Points in the plan, sorted by cell so that the neighbours of each lie in three runs.
class NeighborGrid {
public:
    struct Run {
        std::uint32_t first = 0;
        std::uint32_t end = 0;
    };

    /// `members` index `points`. The runs round a point hold all that are within `reach` of it, and others too.
    /// `reach` is above 0.
    void build(const std::vector<glm::vec2>& points, const std::vector<std::uint32_t>& members, float reach);

    /// The members; runs are ranges of this.
    const std::vector<std::uint32_t>& order() const { return m_order; }
    std::array<Run, 3> runsAround(const glm::vec2& point) const;
    /// The members between two corners, and others too, each once.
    std::vector<std::uint32_t> within(const glm::vec2& low, const glm::vec2& high) const;

private:
    glm::ivec2 cellOf(const glm::vec2& point) const {
        return glm::ivec2(glm::clamp((point - m_low) * m_perMetre, glm::vec2(0), glm::vec2(m_last))) + 1;
    }
    std::size_t rowStart(int row) const { return static_cast<std::size_t>(row & m_rowMask) * m_width; }

    glm::vec2 m_low{0};
    glm::vec2 m_perMetre{1};
    glm::ivec2 m_last{0};
    std::size_t m_width = 3;
    int m_rowMask = 3; ///< Rows wrap round, so that empty ground between two crowds takes no memory.
    std::vector<std::uint32_t> m_starts;
    std::vector<std::uint32_t> m_order;
    std::vector<std::uint32_t> m_cells;
};

} // namespace hitmark
