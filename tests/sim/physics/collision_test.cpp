#include "sim/physics/rigid_world.h"
#include "support/testing.h"
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>

namespace hitmark::test {

namespace {

Volume randomVolume(Random& random, int kind) {
    const Vec3 center = random.vector(1.5);
    const Vec3 size = glm::abs(random.vector(2)) + 0.05;
    return kind == 0 ? Volume::sphere(center, size.x / 2)
                     : Volume::box(center, size, kind == 1 ? noRotation : random.rotation());
}

/// By Bullet's GJK; 0 or less where they meet.
double gapBetween(const Volume& a, const Volume& b) {
    const auto shapeOf = [](const Volume& volume) -> std::unique_ptr<btConvexShape> {
        if (volume.isSphere()) {
            return std::make_unique<btSphereShape>(volume.half.x);
        }
        auto box = std::make_unique<btBoxShape>(toBullet(volume.half));
        box->setMargin(0);
        return box;
    };
    const auto first = shapeOf(a);
    const auto second = shapeOf(b);
    btVoronoiSimplexSolver simplex;
    btGjkEpaPenetrationDepthSolver depth;
    btGjkPairDetector::ClosestPointInput input;
    input.m_transformA = toBullet(Transform{a.center, a.rotation});
    input.m_transformB = toBullet(Transform{b.center, b.rotation});
    btPointCollector nearest;
    btGjkPairDetector(first.get(), second.get(), &simplex, &depth).getClosestPoints(input, nearest, nullptr);
    return nearest.m_hasResult ? nearest.m_distance : 0;
}

double distanceTo(const Volume& volume, const Vec3& point) {
    const Vec3 local = glm::conjugate(volume.rotation) * (point - volume.center);
    return volume.isSphere() ? glm::length(local) - volume.half.x
                             : glm::length(glm::max(glm::abs(local) - volume.half, 0.0));
}

} // namespace

TEST_CASE("Every pair of shapes meets just when Bullet says that it does", "[sim]") {
    Random random(1);
    int meetings = 0;
    for (int i = 0; i < 9000; ++i) {
        const Volume a = randomVolume(random, i % 3);
        const Volume b = randomVolume(random, i / 3 % 3);
        if (const double gap = gapBetween(a, b); std::abs(gap) > 1e-3) {
            REQUIRE(intersect(a, b).has_value() == (gap < 0));
            meetings += gap < 0 ? 1 : 0;
        }
    }
    CHECK(meetings > 1000);
    CHECK(intersect(Volume::sphere(Vec3(0), 0.1), Volume::sphere(unitX * 0.3, 0.2)));
    CHECK(intersect(Volume::box(Vec3(0), Vec3(0.2)), Volume::box(unitX * 0.3, Vec3(0.4))));
}

TEST_CASE("A sweep gives the first touch, with a point on both and the normal between", "[sim]") {
    Random random(2);
    int hits = 0;
    for (int i = 0; i < 900; ++i) {
        const Volume a = randomVolume(random, i % 3).movedBy(unitX * -6.0);
        const Volume b = randomVolume(random, i / 3 % 3);
        const Vec3 va = unitX * 9.0 + random.vector(1);
        const Vec3 vb = random.vector(1);
        const auto gapAt = [&](double time) { return gapBetween(a.movedBy(va * time), b.movedBy(vb * time)); };
        const std::optional<Contact> contact = sweep(a, va, b, vb, 1);
        for (int step = 0; step < 50; ++step) {
            REQUIRE(gapAt((contact ? contact->time : 1) * step / 50) > -1e-3);
        }
        if (contact) {
            ++hits;
            REQUIRE(std::abs(gapAt(contact->time - 1e-5)) < 2e-3);
            REQUIRE(distanceTo(a.movedBy(va * contact->time), contact->point) < 1e-6);
            REQUIRE(distanceTo(b.movedBy(vb * contact->time), contact->point) < 1e-6);
            // The plane of contact separates them.
            REQUIRE(glm::dot(b.center + vb * contact->time - a.center - va * contact->time, contact->normal) ==
                    Approx(a.reachAlong(contact->normal) + b.reachAlong(contact->normal)).margin(1e-6));
        }
    }
    CHECK(hits > 200);
}

TEST_CASE("The broad phase finds the same pairs as trying them all", "[sim]") {
    Random random(3);
    std::vector<Bounds> boxes(300);
    for (std::size_t i = 1; i < boxes.size(); ++i) {
        boxes[i] = randomVolume(random, 2).movedBy(random.vector(8)).bounds();
    }
    std::vector<std::pair<std::size_t, std::size_t>> all;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        for (std::size_t j = i + 1; j < boxes.size(); ++j) {
            if (boxes[i].meets(boxes[j])) {
                all.emplace_back(i, j);
            }
        }
    }
    CHECK(all.size() > 50);
    CHECK(overlappingPairs(boxes) == all);
}

} // namespace hitmark::test
