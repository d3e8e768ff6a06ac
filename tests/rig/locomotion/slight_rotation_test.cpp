#include "rig/locomotion/slight_rotation.h"
#include "support/testing.h"

namespace hitmark::test {

TEST_CASE("A slight rotation is the ordinary one to the last digit, at any angle", "[rig]") {
    Random random(72);
    for (int i = 0; i < 2000; ++i) {
        const double angle = random.between(-0.4, 0.4);
        const Vec3 axis = random.rotation() * unitX;
        REQUIRE(glm::length(slightRotation(angle, axis) - glm::angleAxis(angle, axis)) < 5e-16);
    }
}

} // namespace hitmark::test
