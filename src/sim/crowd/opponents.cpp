#include "sim/crowd/opponents.h"

#include <span>

namespace hitmark {

struct Opponents::Search {
    glm::vec2 point;
    bool needsPlace;
    float nearest; ///< Squared.
    const Candidate* found = nullptr;
};

Opponents::Opponents(std::vector<Candidate> candidates)
    : m_candidates(std::move(candidates)), m_nodes(m_candidates.size()) {
    build(0, m_candidates.size());
}

void Opponents::build(std::size_t first, std::size_t end) {
    if (first == end) {
        return;
    }
    const std::size_t middle = (first + end) / 2;
    const std::span<Candidate> range(&m_candidates[first], end - first);
    Node& node = m_nodes[middle] = {range.front().position, range.front().position};
    for (const Candidate& each : range) {
        node = {glm::min(node.low, each.position), glm::max(node.high, each.position), node.places + each.places};
    }
    const int axis = node.high.x - node.low.x > node.high.y - node.low.y ? 0 : 1;
    std::ranges::nth_element(range, range.begin() + static_cast<std::ptrdiff_t>(middle - first), {},
                             [&](const Candidate& each) { return std::pair(each.position[axis], each.agent); });
    build(first, middle);
    build(middle + 1, end);
}

const Opponents::Candidate* Opponents::nearest(const glm::vec2& point, bool needsPlace, float reach) const {
    Search state{point, needsPlace, reach * reach};
    search(0, m_candidates.size(), state);
    return state.found;
}

void Opponents::search(std::size_t first, std::size_t end, Search& state) const {
    if (first == end) {
        return;
    }
    const std::size_t middle = (first + end) / 2;
    const Node& node = m_nodes[middle];
    const auto squaredTo = [&](const glm::vec2& other) { return glm::dot(other - state.point, other - state.point); };
    if ((state.needsPlace && node.places == 0) ||
        squaredTo(glm::clamp(state.point, node.low, node.high)) >= state.nearest) {
        return;
    }
    const Candidate& root = m_candidates[middle];
    if ((!state.needsPlace || root.places > 0) && squaredTo(root.position) < state.nearest) {
        state.nearest = squaredTo(root.position);
        state.found = &root;
    }
    const int axis = node.high.x - node.low.x > node.high.y - node.low.y ? 0 : 1;
    const bool lowFirst = state.point[axis] < root.position[axis];
    search(lowFirst ? first : middle + 1, lowFirst ? middle : end, state);
    search(lowFirst ? middle + 1 : first, lowFirst ? end : middle, state);
}

void Opponents::takePlace(const Candidate& candidate) {
    const auto index = static_cast<std::size_t>(&candidate - m_candidates.data());
    --m_candidates[index].places;
    for (std::size_t first = 0, end = m_candidates.size(); first < end;) {
        const std::size_t middle = (first + end) / 2;
        --m_nodes[middle].places;
        first = index < middle ? first : middle + 1;
        end = index > middle ? end : middle;
    }
}

} // namespace hitmark
