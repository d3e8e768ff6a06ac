#pragma once

#include "sim/simulation.h"
#include "stage/recording/agents.h"
#include "support/staging.h"

namespace hitmark::test {

/// Compiled with no errors, and simulated.
inline Stage played(const std::string& body, double until) {
    const Stage stage = stageOf(body);
    INFO(problemsOf(stage));
    REQUIRE_FALSE(hasErrors(stage.diagnostics));
    return simulated(stage, until);
}

/// Of those who are on their feet, one crowd after another.
inline std::vector<Vec3> standingAt(const Stage& stage, double time) {
    std::vector<Vec3> places;
    for (const Crowd& crowd : stage.crowds) {
        const Agents agents(stage, crowd, time);
        for (std::size_t i = 0; i < crowd.size(); ++i) {
            if (crowd.present[i] && !agents.bodyOf(i)) {
                places.push_back(agents.worldOf(i).position);
            }
        }
    }
    return places;
}

/// How far the closest two are inside each other.
inline double worstOverlap(std::vector<Vec3> places, double radius) {
    std::ranges::sort(places, {}, [](const Vec3& place) { return place.x; });
    double worst = 0;
    for (std::size_t i = 0; i < places.size(); ++i) {
        for (std::size_t j = i + 1; j < places.size() && places[j].x - places[i].x < 2 * radius; ++j) {
            worst = std::max(worst, 2 * radius - glm::distance(places[i], places[j]));
        }
    }
    return worst;
}

inline bool isLimpAt(const Stage& stage, const std::string& id, double time) {
    return Evaluator(stage, time).bodyOf(actorNamed(stage, id)) != nullptr;
}
inline Vec3 velocityAt(const Stage& stage, const std::string& id, double time) {
    return velocityOf(stage, actorNamed(stage, id), time);
}

} // namespace hitmark::test
