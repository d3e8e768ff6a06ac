#pragma once

#include "stage/stage.h"

#include <map>

namespace hitmark::bench {

/// Judges a march by the agents' positions alone, so that it can judge any solver. Agents go crowd after crowd.
class CrowdScore {
public:
    explicit CrowdScore(const Stage& stage) : m_stage(stage) {}

    void add(const std::vector<Vec2>& positions) {
        const double width = 2 * m_stage.crowds.front().radius;
        std::map<std::pair<long, long>, std::vector<Vec2>> cells;
        for (const Vec2& position : positions) {
            const std::pair cell(std::lround(position.x / width), std::lround(position.y / width));
            for (long near = 0; near < 9; ++near) {
                const auto found = cells.find({cell.first + near % 3 - 1, cell.second + near / 3 - 1});
                for (std::size_t i = 0; found != cells.end() && i < found->second.size(); ++i) {
                    const double depth = width - glm::distance(position, found->second[i]);
                    m_deepest = std::max(m_deepest, depth);
                    m_overlaps += depth > 1e-3 ? 1 : 0;
                }
            }
            cells[cell].push_back(position);
        }
        if (m_looks++ == 0) {
            m_first = positions;
        }
        m_last = positions;
    }

    /// Pairs that are more than a millimetre inside each other, at an average moment.
    double overlaps() const { return m_overlaps / m_looks; }
    double deepest() const { return m_deepest; }
    /// The mean distance made good along each crowd's way.
    double progress() const {
        double sum = 0;
        std::size_t agent = 0;
        for (const Crowd& crowd : m_stage.crowds) {
            const Vec3 forward = crowd.formation.ranksAt(0).front().forward;
            for (const std::size_t end = agent + crowd.size(); agent < end; ++agent) {
                sum += glm::dot(m_last[agent] - m_first[agent], Vec2(forward.x, forward.z));
            }
        }
        return sum / static_cast<double>(agent);
    }

private:
    const Stage& m_stage;
    std::vector<Vec2> m_first;
    std::vector<Vec2> m_last;
    double m_looks = 0;
    double m_overlaps = 0;
    double m_deepest = 0;
};

} // namespace hitmark::bench
