#include "geometry/camera.h"
#include "geometry/shapes.h"
#include "support/solids.h"

namespace hitmark::test {

TEST_CASE("Shapes are closed, face outwards and have their volumes, even when mirrored", "[geometry]") {
    Mesh box;
    appendBox(box, {1, 2, 3}, {2, 3, 4});
    CHECK(signedVolume(box) == Approx(24));
    transformMesh(box, Transform{Vec3(0), noRotation, {-1, 1, 1}}.matrix());
    CHECK(signedVolume(box) == Approx(24));
    CHECK(signedVolume(makeSphere(1)) == Approx(4 * pi / 3).epsilon(0.02));
}

TEST_CASE("A vertex keeps its four heaviest bones, normalised", "[geometry]") {
    Influences skin;
    for (const auto& [bone, weight] : {std::pair(0, 1), {1, 4}, {2, 2}, {3, 3}, {4, 5}, {2, 6}}) {
        skin.add(static_cast<std::size_t>(bone), weight);
    }
    skin.normalize();
    CHECK(skin.bones == std::array<std::uint16_t, 4>{2, 4, 1, 3});
    CHECK(skin.weights[0] == Approx(0.4));
}

TEST_CASE("A camera's rays, its projection and its matrix agree", "[geometry]") {
    Random random(40);
    for (int run = 0; run < 500; ++run) {
        const Orbit orbit{random.vector(9), random.between(-pi, pi), random.between(-pi / 2, pi / 2),
                          random.between(1, 40), run % 2 == 0};
        const Camera camera = orbit.camera({900, 500});
        const Vec2 pixel(random.between(0, 900), random.between(0, 500));
        const Ray ray = camera.rayThrough(pixel);
        const Vec3 point = ray.at(must(ray.hitPlane(orbit.target, camera.forward())) + random.between(0, 9));
        REQUIRE(glm::distance(must(camera.project(point)), pixel) < 1e-6);
        const Vec4 clip = camera.viewProjection() * Vec4(point, 1);
        REQUIRE(glm::distance(Vec2(1 + clip.x / clip.w, 1 - clip.y / clip.w) * camera.size / 2.0, pixel) < 1e-6);
    }
}

TEST_CASE("Rays hit what is before them and miss the rest", "[geometry]") {
    const Ray ray{{0.2, 0.2, 5}, -unitZ};
    CHECK(ray.hitTriangle(Vec3(0), unitX, unitY) == 5);
    CHECK_FALSE(ray.hitTriangle(Vec3(0), -unitX, unitY));
    CHECK(ray.hitBox({Vec3(0), Vec3(1)}) == 4);
    CHECK_FALSE(ray.hitBox({{0, 0, 6}, {1, 1, 7}}));
    CHECK(must(ray.closestAlong(Vec3(0), unitX)) == Approx(0.2));
}

} // namespace hitmark::test
