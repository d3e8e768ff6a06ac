#include "geometry/surface.h"
#include "support/solids.h"

namespace hitmark::test {

namespace {

constexpr double handle = 0.5522847498;
const Spline semicircle{
    {{0, -1, 0}, {handle, -1, 0}, {1, -handle, 0}, {1, 0, 0}, {1, handle, 0}, {handle, 1, 0}, {0, 1, 0}}};

Spline polygon(const std::vector<Vec3>& corners, bool closed) {
    Spline spline{{corners.front()}, closed};
    for (std::size_t i = 1; i < corners.size(); ++i) {
        spline.points.insert(spline.points.end(), {glm::mix(corners[i - 1], corners[i], 0.3),
                                                   glm::mix(corners[i - 1], corners[i], 0.6), corners[i]});
    }
    return spline;
}

Spline reversed(Spline spline) {
    std::ranges::reverse(spline.points);
    return spline;
}

/// Of area 0.03, and not convex.
const Spline ell =
    polygon({{-0.1, -0.1, 0}, {0.1, -0.1, 0}, {0.1, 0, 0}, {0, 0, 0}, {0, 0.1, 0}, {-0.1, 0.1, 0}}, true);

void checkSolid(const Mesh& mesh, double volume, double tolerance) {
    CHECK(signedVolume(mesh) == Approx(volume).epsilon(tolerance));
    CHECK(isWatertight(mesh));
    CHECK(worstNormalError(mesh) < 0.5);
}

} // namespace

TEST_CASE("A revolved semicircle is a sphere, whichever way it runs and whichever side it is on", "[geometry]") {
    Spline mirrored = semicircle;
    for (Vec3& point : mirrored.points) {
        point = {0, point.y, -point.x};
    }
    for (const Spline& profile : {semicircle, reversed(semicircle), mirrored}) {
        const Mesh sphere = makeSurface({{profile}});
        checkSolid(sphere, 4 * pi / 3, 0.005);
        CHECK(surfaceArea(sphere) == Approx(4 * pi).epsilon(0.005));
    }
}

TEST_CASE("Caps close a partial revolution and an open cylinder", "[geometry]") {
    checkSolid(makeSurface({.profiles = {semicircle}, .angle = pi / 2}), pi / 3, 0.005);
    const Spline wall = polygon({{1, 0, 0}, {1, 2, 0}}, false);
    CHECK(surfaceArea(makeSurface({{wall}})) == Approx(4 * pi).epsilon(0.005));
    checkSolid(makeSurface({.profiles = {wall}, .caps = Caps::All}), 2 * pi, 0.005);
}

TEST_CASE("A sweep along a helix, an S or a ring has no flip, and is a closed solid", "[geometry]") {
    std::vector<Vec3> coil;
    for (int i = 0; i <= 24; ++i) {
        coil.push_back(yawRotation(i * pi / 4) * unitX * 2.0 + unitY * (0.2 * i));
    }
    Spline ring = Spline::through({{2, 0, 0}, {0, 1, 2}, {-2, 0, 0}, {0, 0.4, -2}, {2, 0, 0}});
    ring.points[1] = {2, 0.3, 1};
    ring.points[11] = {2, -0.3, -1};
    for (const Spline& rail : {Spline::through(coil), Spline{{{0, 0, 0}, {0, 3, 0}, {3, 0, 0}, {3, 3, 0}}}, ring}) {
        double length = 0;
        for (std::size_t span = 0; span < rail.spans(); ++span) {
            for (int i = 0; i < 100; ++i) {
                length += glm::distance(rail.at(span, i / 100.0), rail.at(span, (i + 1) / 100.0));
            }
        }
        for (const Spline& profile : {ell, reversed(ell)}) {
            const Mesh tube = makeSurface({.profiles = {profile}, .rails = {rail}, .segments = 96});
            checkSolid(tube, 0.03 * length, 0.03);
            // Along one row, the normal turns no faster than the rail does.
            for (std::size_t column = 0; column < 96; ++column) {
                REQUIRE(angleBetween(Vec3(tube.vertices[column].normal), Vec3(tube.vertices[column + 1].normal)) < 0.3);
            }
        }
    }
}

TEST_CASE("A group's second curve is reached vertex by vertex", "[geometry]") {
    Spline egg = semicircle;
    for (Vec3& point : egg.points) {
        point.y *= 2;
    }
    Mesh mesh = makeSurface({{semicircle, egg}});
    mesh.vertices = mesh.morphed({0.5});
    checkSolid(mesh, 1.5 * 4 * pi / 3, 0.005);
}

TEST_CASE("Splitting a span keeps its shape", "[geometry]") {
    const Spline split = semicircle.split(1, 0.25);
    CHECK(glm::distance(split.at(2, 1 / 3.0), semicircle.at(1, 0.5)) < 1e-12);
    CHECK(split.withoutAnchor(2).spans() == 2);
    CHECK(split.withoutAnchor(3).points.back() == semicircle.at(1, 0.25));
}

} // namespace hitmark::test
