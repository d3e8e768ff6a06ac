/// Choosing whom to fight.
#pragma once

#include "base/math.h"
#include <cstdint>
#include <vector>

namespace hitmark {

/// Finds the nearest enemy, passing over those who already have their hands full. A k-d tree.
class OpponentTree {
public:
    struct Candidate {
        glm::vec2 position{0};
        std::uint32_t agent = 0;
        int openings = 0; ///< How many more may attack it.
    };

    explicit OpponentTree(std::vector<Candidate> candidates);

    /// Null if there is none within `reach`.
    const Candidate* nearest(const glm::vec2& point, bool needsOpening,
                             float reach = std::numeric_limits<float>::infinity()) const;
    /// `candidate` came from `nearest`, and has an opening.
    void takeOpening(const Candidate& candidate);

private:
    struct Search;
    struct Node {
        glm::vec2 low{0};
        glm::vec2 high{0};
        int openings = 0;
    };

    void build(std::size_t first, std::size_t end);
    void search(std::size_t first, std::size_t end, Search& state) const;

    /// The middle of each range is its root.
    std::vector<Candidate> m_candidates;
    std::vector<Node> m_nodes; ///< Of the whole range that each is the root of.
};

} // namespace hitmark
