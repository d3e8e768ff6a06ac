#include "rig/ik/lanes.h"
#include "support/testing.h"

HWY_BEFORE_NAMESPACE();
namespace hitmark::HWY_NAMESPACE::lanes {

namespace {

void checkFunctions(double angle, double x, const Vec3& axis) {
    REQUIRE(std::abs(sine(angle / 2)[0] - std::sin(angle / 2)) < 1e-13);
    REQUIRE(std::abs(tanh(x)[0] / std::tanh(x) - 1) < 1e-12);
    REQUIRE(angleBetween(turnAbout(everywhere(axis), angle)[0], glm::angleAxis(angle, axis)) < 1e-12);
}

void checkTransforms(const Transform& parent, const Transform& child, const Vec3& point) {
    const Placement both = gather([&](std::size_t) { return parent; }) * gather([&](std::size_t) { return child; });
    const Vec3 carried = transformPoint(parent.matrix() * child.matrix(), point);
    REQUIRE(glm::distance(apply(both, everywhere(point))[0], carried) < 1e-12);
    REQUIRE(glm::distance(unapply(both, everywhere(carried))[0], point) < 1e-11);
}

} // namespace

} // namespace hitmark::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();

namespace hitmark::test {

TEST_CASE("The lanes' sine, hyperbolic tangent and turns are the C library's", "[rig]") {
    Random random(57);
    for (int run = 0; run < 2000; ++run) {
        const double angle = random.between(-pi, pi);
        const double x = std::pow(10, random.between(-9, 3));
        HWY_NAMESPACE::lanes::checkFunctions(angle, x, random.rotation() * unitX);
    }
}

TEST_CASE("Transforms in lanes compose and undo as matrices do", "[rig]") {
    Random random(58);
    for (int run = 0; run < 200; ++run) {
        const Transform parent{random.vector(5), random.rotation(), Vec3(random.between(0.2, 3))};
        const Transform child{random.vector(5), random.rotation(), random.vector(1) + 1.2};
        HWY_NAMESPACE::lanes::checkTransforms(parent, child, random.vector(5));
    }
}

} // namespace hitmark::test
