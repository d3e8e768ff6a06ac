#include "editor/viewport/picking.h"
#include "support/testing.h"

namespace hitmark::test {

TEST_CASE("A click lands on the ground at its own level", "[editor]") {
    const Camera camera = Orbit{{0, 2, 0}, 0.4, 0.5, 9}.camera({320, 240});
    const Vec3 spot(1, 2, -1.5);
    CHECK(glm::distance(groundPointAt(camera, must(camera.project(spot)), Ground(2)), spot) < 1e-9);
    CHECK(groundPointAt(camera, {160, -500}, Ground(2)).y == 2);
}

} // namespace hitmark::test
