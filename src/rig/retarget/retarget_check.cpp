#include "rig/retarget/retarget_check.h"

#include <fmt/format.h>

namespace hitmark {

void RetargetCheck::comparePoses(const Posture& source, const Posture& target, const Quat& turn,
                                 const std::vector<BoneIndex>& map) {
    if (m_source.hasLegs() && m_target.hasLegs()) {
        m_angles["trunk"].add(angleBetween(turn * m_source.trunk(source), m_target.trunk(target)));
    }
    using Joint = BoneIndex Body::Side::*;
    struct Segment {
        const char* name;
        Joint from;
        Joint to;
    };
    constexpr std::array segments{Segment{"upper arm", &Body::Side::upperArm, &Body::Side::forearm},
                                  Segment{"forearm", &Body::Side::forearm, &Body::Side::hand},
                                  Segment{"thigh", &Body::Side::thigh, &Body::Side::shin},
                                  Segment{"shin", &Body::Side::shin, &Body::Side::foot}};
    for (std::size_t side = 0; side < 2; ++side) {
        const Body::Side& played = m_source.sides[side];
        const Body::Side& own = m_target.sides[side];
        for (const auto& [name, from, to] : segments) {
            if (std::max({played.*from, played.*to, own.*from, own.*to}) != noBone && map[own.*from] != noBone) {
                m_angles[std::string(side == 0 ? "left " : "right ") + name].add(angleBetween(
                    turn * lineBetween(source, played.*from, played.*to), lineBetween(target, own.*from, own.*to)));
            }
        }
    }
}

void RetargetCheck::compareSoles(double sourceHeight, double height) {
    if (std::abs(sourceHeight) < 0.02) {
        m_missedFloor.add(std::abs(height) > 0.05 ? 1 : 0);
    }
}

std::vector<std::string> RetargetCheck::doubts() const {
    std::vector<std::string> found;
    for (const auto& [name, angle] : m_angles) {
        if (const double degrees = glm::degrees(angle.value()); degrees > (name == "trunk" ? 10 : 20)) {
            found.push_back(fmt::format("the {} is {:.0f}° from the source's", name, degrees));
        }
    }
    if (m_missedFloor.value() > 0.1) {
        found.push_back(fmt::format("the feet miss the floor for {:.0f}% of the time that the source's are on it",
                                    100 * m_missedFloor.value()));
    }
    return found;
}

} // namespace hitmark
