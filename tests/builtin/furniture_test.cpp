#include "builtin/architecture.h"
#include "builtin/furniture.h"
#include "geometry/ray.h"
#include "support/testing.h"

namespace hitmark::test {

namespace {

/// By the divergence theorem, so it is right only if the model is closed and its faces are turned outward.
double cubicMetresOf(const Model& model) {
    double volume = 0;
    for (const Mesh& mesh : model.meshes) {
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const auto at = [&](std::size_t corner) { return Vec3(mesh.vertices[mesh.indices[i + corner]].position); };
            volume += glm::dot(at(0), glm::cross(at(1), at(2))) / 6;
        }
    }
    return volume;
}

/// How far a ray from outside goes before it meets the model.
double distanceToModel(const Model& model, const Ray& ray) {
    double nearest = infinity;
    for (const Mesh& mesh : model.meshes) {
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const auto at = [&](std::size_t corner) { return Vec3(mesh.vertices[mesh.indices[i + corner]].position); };
            nearest = std::min(nearest, ray.hitTriangle(at(0), at(1), at(2)).value_or(infinity));
        }
    }
    return nearest;
}

} // namespace

TEST_CASE("Furniture of any size has just those extents, and stands on its origin", "[builtin]") {
    Random random(3);
    for (const Furnishing& each : furnishings()) {
        for (int trial = 0; trial < 4; ++trial) {
            const Vec3 size = each.size * (trial == 0 ? Vec3(1) : glm::exp(random.vector(1.2)));
            const Model model = each.ofSize(size);
            INFO(each.name << ", trial " << trial);
            CHECK(glm::distance(model.bounds.size(), size) < 1e-5);
            CHECK(std::abs(model.bounds.min.y) < 0.002);
            CHECK(cubicMetresOf(model) > 0);
        }
    }
}

TEST_CASE("Seats are at their promised height, and a larger table has the same legs", "[builtin]") {
    for (const char* name : {"chair", "stool", "sofa"}) {
        const Furnishing& seat = required(furnishingNamed(name));
        CHECK(2 - distanceToModel(seat.ofSize(seat.size), {{0.03, 2, 0.1}, -unitY}) == Approx(0.45).margin(1e-4));
    }
    for (const Vec3& size : {Vec3(1.4, 0.75, 0.8), Vec3(4, 1.1, 1.6)}) {
        const Model table = required(furnishingNamed("table")).ofSize(size);
        const double z = size.z / 2 - 0.07;
        const double inner = distanceToModel(table, {{0, 0.3, z}, unitX});
        const double outer = 10 - distanceToModel(table, {{10, 0.3, z}, -unitX});
        CHECK(outer - inner == Approx(0.06).margin(1e-4));
    }
}

TEST_CASE("A mitred wall, a floor and stairs have the volumes that their measures give", "[builtin]") {
    const std::vector<Vec3> outline{{0, 0, 0}, {4, 0, 0}, {4, 0, 2}, {2, 0, 2}, {2, 0, 3.5}, {-1, 0, 3}};
    WallShape wall{outline, true, 2.5, 0.2};
    double perimeter = 0;
    for (std::size_t panel = 0; panel < wall.panelCount(); ++panel) {
        perimeter += wall.lengthOf(panel);
    }
    // What a mitre adds on one face it takes from the other.
    CHECK(cubicMetresOf(wallModel(wall, 0, 6, 2.5)) == Approx(perimeter * 0.2 * 2.5));
    wall.openings = {{0, 1, 1.9, 0, 2}, {0, 1.5, 3, 1.5, 2.25}};
    CHECK(cubicMetresOf(wallModel(wall, 0, 6, 2.5)) ==
          Approx((perimeter * 2.5 - (0.9 * 2 + 1.5 * 0.75 - 0.4 * 0.5)) * 0.2));
    CHECK(cubicMetresOf(floorModel(outline, 0.1)) == Approx(12.25 * 0.1));
    CHECK(cubicMetresOf(stairsModel({5, 0.2, 0.3, 1.5})) == Approx(15 * 0.2 * 0.3 * 1.5));
}

} // namespace hitmark::test
