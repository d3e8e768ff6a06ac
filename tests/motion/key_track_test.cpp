#include "motion/key_track.h"
#include "support/testing.h"

namespace hitmark::test {

namespace {

Vec3 spinAt(const RotationTrack& track, double from, double to) {
    return toRotationVector(track.at(to) * glm::conjugate(track.at(from))) / (to - from);
}

} // namespace

TEST_CASE("End keys are held, steps hold, and lines are straight", "[motion]") {
    CHECK(VectorTrack({{2, unitX}}).at(-5) == unitX);
    const VectorTrack track({{3, Vec3(8)}, {0, Vec3(0)}, {2, Vec3(4), Ease::Step}});
    CHECK(track.at(-1) == Vec3(0));
    CHECK(track.at(0.5) == Vec3(1));
    CHECK(track.at(2.99) == Vec3(4));
    CHECK(track.at(3) == Vec3(8));
    CHECK(track.at(9) == Vec3(8));
}

TEST_CASE("Smooth keys have continuous velocity and never overshoot", "[motion]") {
    Random random(30);
    for (int run = 0; run < 300; ++run) {
        std::vector<VectorKey> keys;
        keys.reserve(6);
        for (int i = 0; i < 6; ++i) {
            keys.push_back({i + random.between(0, 0.9), random.vector(3), Ease::Smooth});
        }
        const VectorTrack track(keys);
        for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
            const double time = keys[i].time;
            REQUIRE(glm::length(track.at(time + 1e-7) - 2.0 * track.at(time) + track.at(time - 1e-7)) / 1e-7 < 1e-2);
            const Vec3 value = track.at(random.between(time, keys[i + 1].time));
            REQUIRE(value == glm::clamp(value, glm::min(keys[i].value, keys[i + 1].value),
                                        glm::max(keys[i].value, keys[i + 1].value)));
        }
    }
}

TEST_CASE("Bezier keys follow their handles", "[motion]") {
    const VectorTrack thrown({{0, Vec3(0), Ease::Bezier, {}, unitY * 4.0}, {2, Vec3(0), Ease::Linear, unitY * -4.0}});
    CHECK(thrown.at(0.5).y == Approx(4 * 0.5 - 2 * 0.25));
    const RotationTrack turned({{{0, Vec3(0), Ease::Bezier, {}, unitY * 90.0}}, {{2, unitY * 40.0}}});
    CHECK(glm::distance(spinAt(turned, 0, 1e-6), unitY * (pi / 2)) < 1e-4);
}

TEST_CASE("Linear rotation keys take the shorter arc at constant speed", "[motion]") {
    Random random(31);
    for (int run = 0; run < 300; ++run) {
        const Quat from = random.rotation();
        const Quat to = -random.rotation();
        const RotationTrack track({{{0}, from}, {{1}, to}});
        const double u = random.between(0, 1);
        const double whole = 2 * std::acos(std::abs(glm::dot(from, to)));
        REQUIRE(angleBetween(from, track.at(u)) == Approx(u * whole).margin(1e-9));
        REQUIRE(angleBetween(track.at(u), to) == Approx((1 - u) * whole).margin(1e-9));
    }
}

TEST_CASE("Smooth rotation keys have continuous angular velocity across uneven keys and spins", "[motion]") {
    Random random(32);
    for (int run = 0; run < 300; ++run) {
        std::vector<RotationKey> keys;
        keys.reserve(6);
        for (int i = 0; i < 6; ++i) {
            keys.push_back({{i + random.between(0, 0.8), random.vector(150), Ease::Smooth},
                            random.chance(0.4) ? std::optional(random.rotation()) : std::nullopt});
        }
        const RotationTrack track(keys);
        for (const RotationKey& key : keys) {
            REQUIRE(angleBetween(track.at(key.time), key.quaternion.value_or(fromEulerDegrees(key.value))) < 1e-9);
            REQUIRE(glm::distance(spinAt(track, key.time - 1e-7, key.time), spinAt(track, key.time, key.time + 1e-7)) <
                    1e-2);
        }
    }
}

TEST_CASE("Typed angles more than half a turn apart spin the whole way", "[motion]") {
    const RotationTrack track({{{0, Vec3(0)}}, {{4, unitY * 720.0}}});
    CHECK(angleBetween(track.at(0.5), yawRotation(pi / 2)) < 1e-9);
    CHECK(glm::distance(track.anglesAt(3), unitY * 540.0) < 1e-6);
}

} // namespace hitmark::test
