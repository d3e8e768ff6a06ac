#include "base/transform.h"
#include "support/testing.h"

namespace hitmark::test {

TEST_CASE("Euler angles turn about X first and Z last", "[base]") {
    CHECK(glm::distance(fromEulerDegrees({90, 90, 0}) * unitY, unitX) < 1e-12);
    CHECK(glm::distance(fromEulerDegrees({0, 90, 90}) * unitZ, unitY) < 1e-12);
}

TEST_CASE("Angles come back as typed when asked for near themselves, in gimbal lock too", "[base]") {
    Random random(2);
    for (int i = 0; i < 2000; ++i) {
        Vec3 angles = random.vector(700);
        angles.y = i % 10 == 0 ? 90.0 * (i % 20 == 0 ? 1 : -1) : angles.y;
        REQUIRE(glm::distance(toEulerDegrees(fromEulerDegrees(angles), angles), angles) < 1e-5);
    }
}

TEST_CASE("A transform survives its matrix, mirrored or not", "[base]") {
    Random random(3);
    for (int i = 0; i < 500; ++i) {
        const Transform transform{random.vector(5), random.rotation(), random.vector(3)};
        const Vec3 point = random.vector(2);
        REQUIRE(glm::distance(decompose(transform.matrix()).apply(point), transform.apply(point)) < 1e-9);
        REQUIRE(glm::distance(transform.unapply(transform.apply(point)), point) < 1e-8);
    }
}

} // namespace hitmark::test
