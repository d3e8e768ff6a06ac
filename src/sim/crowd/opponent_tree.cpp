#include "sim/crowd/opponent_tree.h"

#include "base/contract.h"

#include <span>

namespace hitmark {

struct OpponentTree::Search {
    glm::vec2 point;
    bool needsOpening;
    float nearest; ///< Squared.
    const Candidate* found = nullptr;
};

OpponentTree::OpponentTree(std::vector<Candidate> candidates)
    : m_candidates(std::move(candidates)), m_nodes(m_candidates.size()) {
    build(0, m_candidates.size());
}

void OpponentTree::build(std::size_t first, std::size_t end) {
    if (first == end) {
        return;
    }
    const std::size_t middle = (first + end) / 2;
    const std::span<Candidate> range(&m_candidates[first], end - first);
    Node& node = m_nodes[middle] = {range.front().position, range.front().position};
    for (const Candidate& each : range) {
        node = {glm::min(node.low, each.position), glm::max(node.high, each.position), node.openings + each.openings};
    }
    const int axis = node.high.x - node.low.x > node.high.y - node.low.y ? 0 : 1;
    std::ranges::nth_element(range, range.begin() + static_cast<std::ptrdiff_t>(middle - first), {},
                             [&](const Candidate& each) { return std::pair(each.position[axis], each.agent); });
    build(first, middle);
    build(middle + 1, end);
}

const OpponentTree::Candidate* OpponentTree::nearest(const glm::vec2& point, bool needsOpening, float reach) const {
    Search state{point, needsOpening, reach * reach};
    search(0, m_candidates.size(), state);
    return state.found;
}

void OpponentTree::search(std::size_t first, std::size_t end, Search& state) const {
    if (first == end) {
        return;
    }
    const std::size_t middle = (first + end) / 2;
    const Node& node = m_nodes[middle];
    const auto squaredTo = [&](const glm::vec2& other) { return glm::dot(other - state.point, other - state.point); };
    if ((state.needsOpening && node.openings == 0) ||
        squaredTo(glm::clamp(state.point, node.low, node.high)) >= state.nearest) {
        return;
    }
    const Candidate& root = m_candidates[middle];
    if ((!state.needsOpening || root.openings > 0) && squaredTo(root.position) < state.nearest) {
        state.nearest = squaredTo(root.position);
        state.found = &root;
    }
    const int axis = node.high.x - node.low.x > node.high.y - node.low.y ? 0 : 1;
    // The nearer half first, so that the other can often be passed over.
    if (state.point[axis] < root.position[axis]) {
        search(first, middle, state);
        search(middle + 1, end, state);
    } else {
        search(middle + 1, end, state);
        search(first, middle, state);
    }
}

void OpponentTree::takeOpening(const Candidate& candidate) {
    const auto index = static_cast<std::size_t>(&candidate - m_candidates.data());
    HITMARK_ASSERT(candidate.openings > 0);
    --m_candidates[index].openings;
    for (std::size_t first = 0, end = m_candidates.size(); first < end;) {
        const std::size_t middle = (first + end) / 2;
        --m_nodes[middle].openings;
        first = index < middle ? first : middle + 1;
        end = index > middle ? end : middle;
    }
}

} // namespace hitmark
