#include "base/transform.h"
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

TEST_CASE("What is near a detailed piece is found at any radius, and nothing else is", "[set]") {
    // A square of 2 m, in 7,200 triangles, stood on edge at x = 5.
    constexpr std::uint32_t cells = 60;
    std::vector<glm::vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t row = 0; row <= cells; ++row) {
        for (std::uint32_t column = 0; column <= cells; ++column) {
            const auto at = static_cast<std::uint32_t>(vertices.size());
            vertices.emplace_back(0, 1.0 * row / cells, 1.0 * column / cells);
            if (row < cells && column < cells) {
                indices.insert(indices.end(), {at, at + 1, at + cells + 1, at + 1, at + cells + 2, at + cells + 1});
            }
        }
    }
    const Transform placement{unitX * 5.0, noRotation, Vec3(2)};
    const Ground ground(0, {SetPiece(7, std::make_shared<const Solid>(vertices, indices), placement.matrix())});
    const Vec3 point = GENERATE(Vec3(4, 1, 1), Vec3(5.01, 0.3, 1.7), Vec3(7, 3, -1));
    const double distance = glm::distance(point, glm::clamp(point, Vec3(5, 0, 0), Vec3(5, 2, 2)));
    CHECK(ground.ownerNear(point, 0.99 * distance) == 0);
    CHECK(ground.ownerNear(point, 1.01 * distance) == 7);
    CHECK(ground.ownerNear(point, 9 * distance) == 7);
}
