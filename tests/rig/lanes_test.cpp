#include "rig/lanes.h"

namespace hitmark::test {

TEST_CASE("The lanes' sine, hyperbolic tangent and turns are the C library's", "[rig]") {
    namespace lanes = HWY_NAMESPACE::lanes;
    Random random(57);
    for (int run = 0; run < 2000; ++run) {
        const double angle = random.between(-pi, pi);
        const double x = std::pow(10, random.between(-9, 3));
        const Vec3 axis = random.rotation() * unitX;
        REQUIRE(lanes::sine(angle / 2)[0] == Approx(std::sin(angle / 2)).epsilon(0).margin(1e-13));
        REQUIRE(lanes::tanh(x)[0] == Approx(std::tanh(x)).epsilon(1e-12));
        REQUIRE(angleBetween(lanes::turnAbout(lanes::everywhere(axis), angle)[0], glm::angleAxis(angle, axis)) < 1e-12);
    }
}

TEST_CASE("Transforms in lanes compose and undo as matrices do", "[rig]") {
    namespace lanes = HWY_NAMESPACE::lanes;
    Random random(58);
    for (int run = 0; run < 200; ++run) {
        const Transform parent{random.vector(5), random.rotation(), Vec3(random.between(0.2, 3))};
        const Transform child{random.vector(5), random.rotation(), random.vector(1) + 1.2};
        const Vec3 point = random.vector(5);
        const lanes::Placement both =
            lanes::gather([&](std::size_t) { return parent; }) * lanes::gather([&](std::size_t) { return child; });
        const Vec3 carried = transformPoint(parent.matrix() * child.matrix(), point);
        REQUIRE(glm::distance(apply(both, lanes::everywhere(point))[0], carried) < 1e-12);
        REQUIRE(glm::distance(unapply(both, lanes::everywhere(carried))[0], point) < 1e-11);
    }
}

} // namespace hitmark::test
