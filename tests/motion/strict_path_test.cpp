#include "support/random_paths.h"

namespace hitmark::test {

TEST_CASE("The strict solver gives the published example", "[motion]") {
    const SolvedPath path = solvePath({{{.position = {-4.34386, 6.44146, 42.3769}, .velocity = unitX},
                                        {{4.82071, -1.10861, 52.0112}, glm::length(Vec3(2.01706, -2.48555, 3.1717))},
                                        {{18.0946, -1.10861, 56.0921}, glm::length(Vec3(14.1722, 2.48555, 1.8055))}},
                                       Solver::Strict});
    REQUIRE(path.points.size() == 3);
    CHECK(path.problems.empty());
    CHECK(path.points[1].time == Approx(6.07517).margin(2e-4));
    CHECK(path.points[2].time == Approx(7.71501).margin(2e-4));
    CHECK(glm::distance(path.points[0].a0, Vec3(0.167412, -0.409133, 0.522076)) < 2e-4);
    CHECK(glm::distance(path.points[1].a0, Vec3(7.41245, 3.03146, -0.833135)) < 2e-4);
    CHECK(glm::distance(path.points[2].v0, Vec3(14.1722, 2.48555, 1.8055)) < 2e-4);
    CHECK(path.points[2].a0 == Vec3(0));
}

TEST_CASE("The strict solver recovers any arc that ends heading for its mark", "[motion]") {
    Random random(20);
    for (int run = 0; run < 2000; ++run) {
        const AccelerationPoint arc{0, random.vector(5), random.vector(3), random.vector(2)};
        const double duration = random.between(0.1, 4);
        const Vec3 end = arc.positionAfter(duration);
        if (glm::dot(arc.velocityAfter(duration), end - arc.p0) > 0.01) {
            const SolvedPath path =
                solvePath({{{.position = arc.p0, .velocity = arc.v0}, {end, glm::length(arc.velocityAfter(duration))}},
                           Solver::Strict});
            REQUIRE(path.marks[1].arrive == Approx(duration));
            REQUIRE(glm::distance(path.points[0].a0, arc.a0) < 1e-6);
        }
    }
}

TEST_CASE("One arc stops dead ahead in any direction, despite rounding", "[motion]") {
    Random random(21);
    for (int run = 0; run < 1000; ++run) {
        const Vec3 from = random.vector(50);
        const Vec3 offset = random.vector(9);
        const SolvedPath path = solvePath({{{from, 2}, {from + offset, 0}}, Solver::Strict});
        REQUIRE(path.problems.empty());
        REQUIRE(path.marks[1].arrive == Approx(glm::length(offset)));
    }
}

TEST_CASE("A strict leg with no solution names its mark and its cause", "[motion]") {
    const auto cause = [](const Vec3& velocity, double speed) {
        const SolvedPath path =
            solvePath({{{.position = Vec3(0), .velocity = velocity}, {unitX * 4.0, speed}}, Solver::Strict});
        REQUIRE(path.problems.size() == 1);
        CHECK(path.problems[0].mark == 1);
        CHECK_FALSE(path.marks[1].solved);
        return path.problems[0].cause;
    };
    CHECK(contains(cause(unitZ * 2.0, 1), "too sharp"));
    CHECK(contains(cause({1, 0, 1}, 0), "dead ahead"));
    CHECK(contains(cause(Vec3(0), 0), "rest to rest"));
    CHECK(contains(cause(-unitX, 1), "behind"));
}

} // namespace hitmark::test
