#include "support/playing.h"

namespace hitmark::test {

TEST_CASE("A projectile keeps to its parabola, bounces as asked, and comes to rest", "[sim]") {
    const Stage stage =
        played(R"(<projectile id="ball" radius="0.5" from="0 30 0" velocity="2 0 0" time="1" bounce="0.5"/>)", 20);
    CHECK(placeOf(stage, "ball", 0.5) == Vec3(0, 30, 0));
    CHECK(glm::distance(placeOf(stage, "ball", 3), Vec3(4, 30 - 2 * gravity, 0)) < 1e-9);
    const double fall = std::sqrt(2 * 29.5 / gravity);
    CHECK(placeOf(stage, "ball", 1 + 1.5 * fall).y == Approx(0.5 + 29.5 / 4).margin(0.005));
    CHECK(placeOf(stage, "ball", 19).y == Approx(0.5).margin(0.005));
    CHECK(velocityAt(stage, "ball", 19) == Vec3(0));
}

TEST_CASE("A 300 m/s ball does not pass through a 2 cm wall", "[sim]") {
    Random random(4);
    for (int i = 0; i < 20; ++i) {
        const double x = random.between(5, 40);
        const Stage stage = played(
            fmt::format(
                R"(<projectile id="ball" radius="0.02" from="0 2 0" velocity="300 0 0"/><actor id="wall" model="box" position="{} 2 0" scale="0.02 4 4"/>)",
                x),
            1);
        CHECK(placeOf(stage, "ball", (x - 0.03) / 300).x == Approx(x - 0.03).margin(1e-4));
        for (int step = 0; step < 200; ++step) {
            REQUIRE(placeOf(stage, "ball", step / 200.0).x < x - 0.029);
        }
    }
}

TEST_CASE("A solved launch meets a moving bone on its beat, wherever the marks are", "[sim]") {
    Random random(5);
    for (int i = 0; i < 12; ++i) {
        const Stage stage = played(
            fmt::format(
                R"(<actor id="a" model="mannequin"><path><AP p0="-6 0 0"/><AP id="m" p0="{} 0 {}" speed="2.5"/><AP p0="9 0 0"/></path><ragdoll/></actor>
<projectile id="p" shape="{}" from="0 2 14" time="a.m-1.2" target="a:head" hit="a.m"/>)",
                random.between(-1, 3), random.between(-3, 3), i % 2 == 0 ? "sphere" : "trident"),
            9);
        const double beat = timeOf(stage, "a.m");
        CHECK(glm::distance(placeOf(stage, "p", beat - 1e-9), placeOf(stage, "a:head", beat - 1e-9)) < 1e-6);
        CHECK_FALSE(isLimpAt(stage, "a", beat - 1e-3));
        CHECK(isLimpAt(stage, "a", beat + 1e-3));
    }
}

TEST_CASE("A launch at the ground or a wall touches it on the beat", "[sim]") {
    const Stage stage = played(
        R"(<projectile id="a" radius="0.3" from="0 1 0" target="9 0 0" hit="2"/><actor id="wall" model="box" position="9 3 20" scale="2 6 6"/><projectile id="b" radius="0.3" from="0 1 20" target="wall" hit="1"/>)",
        3);
    CHECK(glm::distance(placeOf(stage, "a", 2), Vec3(9, 0.3, 0)) < 1e-3);
    CHECK(placeOf(stage, "b", 1).x == Approx(7.7).margin(0.005));
    CHECK(velocityAt(stage, "b", 1.05).x < 0);
}

TEST_CASE("Tridents fly point first and stick, and a volley has a seeded spread", "[sim]") {
    const auto volley = [](int seed) {
        return played(
            fmt::format(
                R"(<projectile id="t" shape="trident" count="30" spread="4" seed="{}" from="0 2 0" velocity="0 10 12"/>)",
                seed),
            5);
    };
    const Stage stage = volley(1);
    double widest = 0;
    for (const StageActor& actor : stage.actors) {
        const auto frame = [&](double time) { return Evaluator(stage, time).worldOf(actorNamed(stage, actor.id)); };
        widest = std::max(widest, glm::degrees(angleBetween(velocityAt(stage, actor.id, 0), Vec3(0, 10, 12))));
        CHECK(angleBetween(frame(1.5).rotation * unitZ, velocityAt(stage, actor.id, 1.5)) < 1e-6);
        CHECK(frame(3) == frame(4.9));
        CHECK(std::abs(frame(3).position.y) < 0.15);
        CHECK((frame(3).rotation * unitZ).y < -0.5);
    }
    CHECK(widest == Approx(3.7).margin(0.3));
    CHECK(velocityAt(volley(1), "t[7]", 0) == velocityAt(stage, "t[7]", 0));
    CHECK(velocityAt(volley(2), "t[7]", 0) != velocityAt(stage, "t[7]", 0));
}

TEST_CASE("Momentum is conserved at a hit", "[sim]") {
    Random random(6);
    for (int i = 0; i < 12; ++i) {
        const double mass = random.between(2, i % 3 == 0 ? 3 : 60);
        // High in the air, so that the ground takes none of it.
        const Stage stage =
            played(fmt::format(R"(<actor id="a" model="mannequin" position="0 20 0"><ragdoll mass="80"/></actor>
<projectile id="p" {} mass="{}" from="{} {} -4" velocity="0 1 20"/>)",
                               i % 3 == 0 ? R"(shape="trident")" : R"(radius="0.15")", mass, random.between(-0.1, 0.1),
                               random.between(20.9, 21.4)),
                   1);
        REQUIRE(isLimpAt(stage, "a", 0.25));
        const Vec3 after = 80.0 * velocityAt(stage, "a", 0.26) + mass * velocityAt(stage, "p", 0.26);
        CHECK(after.z == Approx(20 * mass).epsilon(i % 3 == 0 ? 0.05 : 0.01));
        CHECK(velocityAt(stage, "p", 0.26).z < 17);
    }
}

TEST_CASE("A light hit gives a flinch, and a heavy one fells an agent", "[sim]") {
    const std::string target =
        R"(<actor id="a" model="mannequin"><ragdoll/></actor><crowd id="c" count="3" position="6 0 0"/>)";
    const Stage stage = played(
        target +
            R"(<projectile id="pebble" radius="0.03" mass="0.05" from="0 1.5 -5" target="a:chest" hit="0.5"/><projectile id="rock" radius="0.2" from="6 1 -5" target="6 1.1 0" hit="0.5"/>)",
        4);
    CHECK_FALSE(isLimpAt(stage, "a", 3));
    CHECK(placeOf(stage, "a:head", 0.6).z - placeOf(stage, "a:head", 0).z > 0.03);
    CHECK(glm::distance(placeOf(stage, "a:head", 2), placeOf(stage, "a:head", 0)) < 1e-3);
    const Agents agents(stage, stage.crowds[0], 3.5);
    CHECK((!agents.bodyOf(0) && agents.bodyOf(1) && !agents.bodyOf(2)));
    CHECK(agents.middleOf(1).y < 0.35);
}

} // namespace hitmark::test
