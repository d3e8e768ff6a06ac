/// What an agent's neighbours ask of it: to keep its distance, to sidestep, and to wait. The crowd's inner loop, which
/// is written for Highway's vectors behind this plain interface.
#pragma once

#include "sim/crowd/neighbor_grid.h"

namespace hitmark {

/// The agents in the order of a `NeighborGrid`, one array for each number, with `padding` more at the end.
struct AgentArrays {
    static constexpr std::size_t padding = 16;

    std::vector<float> x;
    std::vector<float> z;
    std::vector<float> preferredX; ///< The velocity that each would have if it were alone.
    std::vector<float> preferredZ;
    std::vector<float> radius;
};

/// How far one agent heeds others, in metres.
struct SteeringRanges {
    float sight = 0;   ///< From centre to centre.
    float comfort = 0; ///< The gap that it likes to keep. Above 0.
    float touch = 0;   ///< The gap that one step could close.
};

/// What one agent makes of its neighbours.
struct Steering {
    static constexpr std::size_t mostTouched = 32;

    glm::vec2 separation{0}; ///< Away from those in its personal space; about 1 for each that touches it.
    glm::vec2 avoidance{0};  ///< The sidestep, in m/s, that clears those it is about to meet.
    float blocked = 0;       ///< About 1 for each that stands right in its way.
    std::size_t touchedCount = 0;
    std::array<std::int32_t, mostTouched + 2 * AgentArrays::padding> touched{};
};

/// The same bits on every processor: its sums are of integers, so the width of a vector cannot reorder them.
void steer(const AgentArrays& agents, std::uint32_t self, const std::array<NeighborGrid::Run, 3>& runs,
           const SteeringRanges& ranges, Steering& steering);

} // namespace hitmark
