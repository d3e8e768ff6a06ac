#pragma once

#include "support/testing.h"

#include <hitmark/motion/path.h>

namespace hitmark::test {

struct Walk {
    double sharpestTurn = pi;
    double shortestLeg = 2;
    double longestLeg = 6;
    double slowest = 0.7;
    double fastest = 3.5;
    double stops = 0.2;
    double climb = 0;
};

inline PathSpec randomPath(Random& random, const Walk& walk, std::size_t marks = 8) {
    PathSpec spec;
    Vec3 position(0);
    double yaw = random.between(-pi, pi);
    for (std::size_t i = 0; i < marks; ++i) {
        Mark mark{position, random.between(walk.slowest, walk.fastest)};
        if (random.chance(walk.stops)) {
            mark.speed = 0;
            mark.hold = random.chance(0.5) ? random.between(0, 2) : 0;
        }
        spec.marks.push_back(mark);
        const double length = random.between(walk.shortestLeg, walk.longestLeg);
        position += yawRotation(yaw) * unitZ * length;
        position.y += random.chance(0.5) ? random.between(-walk.climb, walk.climb) : 0;
        yaw += random.chance(0.1) ? walk.sharpestTurn : random.between(-walk.sharpestTurn, walk.sharpestTurn);
    }
    return spec;
}

} // namespace hitmark::test
