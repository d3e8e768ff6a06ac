/// How two crowds pass through each other.
#pragma once

#include "base/math.h"

namespace hitmark {

/// Stripes on the ground that two crowds share out while they pass through each other. Left to sidestep one by one, two
/// deep blocks meet in a flat front and jam. Each crowd has its own `Lanes`, with the directions reversed.
struct Lanes {
    glm::vec2 origin{0};
    glm::vec2 along{0, 1}; ///< The way that this crowd moves against the other.
    float period = 1;
    float island = 0; ///< Half the width of an obstacle at the origin, which the lanes part round.
    /// Where they apply, as `toLocal` gives it.
    glm::vec2 low{0};
    glm::vec2 high{0};

    glm::vec2 across() const { return {-along.y, along.x}; }
    /// Across, then along.
    glm::vec2 toLocal(const glm::vec2& point) const {
        return {glm::dot(point - origin, across()), glm::dot(point - origin, along)};
    }
    bool applyAt(const glm::vec2& point) const { return toLocal(point) == glm::clamp(toLocal(point), low, high); }

    /// How far `across` an agent must go to be in one of its crowd's lanes, `margin` from the edge.
    float stepInto(const glm::vec2& point, float margin) const {
        const float place = toLocal(point).x;
        // The lane on each side of the island is wider, as it takes all who were heading for that.
        const float first = island + period / 2;
        const bool isInFirst = place < island + first + period / 4 && place > -island - first / 2;
        float middle = island + first / 2;
        float room = first / 2 - margin;
        if (!isInFirst) {
            const float beyond = place - std::copysign(2 * island, place);
            float lane = std::floor(beyond / period + 0.25F);
            if (place < 0) {
                lane = std::min(lane, -1.0F);
            }
            middle = place - beyond + period * (lane + 0.25F);
            room = period / 4 - margin;
        }
        return std::clamp(place, middle - room, middle + room) - place;
    }
};

} // namespace hitmark
