#include "set/ground.h"
#include "support/testing.h"

using namespace hitmark;

TEST_CASE("A thrown point lands where its arc meets the ground", "[set]") {
    const Ground ground(GENERATE(0.0, 3.0, -2.5));
    const Vec3 from{1, ground.level() + 2, -4};
    const Vec3 velocity{3, GENERATE(-5.0, 0.0, 7.0), 1};
    const double time = ground.timeToLand(from, velocity);
    CHECK(time > 0);
    CHECK(std::abs(ground.clearanceOf(from + velocity * time - unitY * (gravity * time * time / 2))) < 1e-12);
}

TEST_CASE("A ray meets the ground only if it points toward it", "[set]") {
    const Ground ground(1);
    CHECK(test::must(ground.hitBy({{5, 4, 5}, -unitY})).distance == 3.0);
    CHECK(!ground.hitBy({{5, 4, 5}, unitY}));
    CHECK(ground.pointUnder({5, 4, 5}) == Vec3(5, 1, 5));
}
