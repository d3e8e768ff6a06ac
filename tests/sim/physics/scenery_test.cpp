#include "sim/physics/scenery.h"

#include "base/text.h"
#include "support/long_scenes.h"
#include "support/playing.h"
#include "support/same_frames.h"

namespace hitmark::test {

namespace {

std::string jumpingCrate(const std::string& inside = "") {
    return R"(<actor id="crate" model="box"><key time="0" position="0 0.5 -5" ease="step"/><key time="1" position="0 0.5 5"/>)" +
           inside + "</actor>";
}

} // namespace

TEST_CASE("A prop that jumps by a step key touches nothing in between", "[sim][long]") {
    for (const char* launch : {"0", "0.9"}) {
        const std::string ball =
            fmt::format(R"(<projectile id="p" from="0 0.5 0" velocity="0 1 0" time="{}"/>)", launch);
        CHECK(placeOf(played(jumpingCrate() + ball, 3), "p", 2.5) == placeOf(played(ball, 3), "p", 2.5));
    }
    for (const double z : {0.0, 10.0}) {
        const std::string doll =
            fmt::format(R"(<actor id="ada" model="mannequin" position="0 0 {}"><ragdoll/></actor>)", z);
        CHECK_FALSE(isLimpAt(played(jumpingCrate() + doll, 3), "ada", 2.5));
    }
}

TEST_CASE("A jump gives no speed to what it lands beside, or to what goes limp just then", "[sim][long]") {
    const Stage beside =
        played(jumpingCrate() + R"(<projectile id="p" radius="0.1" from="0 0.1 5.59" velocity="0 0 0"/>)", 3);
    CHECK(topSpeedOf(beside, "p", 0.5, 2.5) < 2);
    const Stage limp = played(jumpingCrate(R"(<ragdoll time="1"/>)"), 3);
    CHECK(glm::distance(placeOf(limp, "crate", 2.5), Vec3(0, 0.5, 5)) < 0.05);
}

TEST_CASE("A prop that is only fast still strikes", "[sim][long]") {
    const Stage stage = played(R"(<actor id="ada" model="mannequin"><ragdoll/></actor>
        <actor id="crate" model="box"><key time="1" position="0 0.5 -5"/><key time="1.05" position="0 0.5 5"/></actor>)",
                               2);
    CHECK(isLimpAt(stage, "ada", 1.1));
}

TEST_CASE("Physics poses only the characters that something comes near", "[sim][long]") {
    const Stage stage = stageOf(pacers(5, 20));
    RigidWorld world(stage.ground);
    Scenery scenery(stage, world);
    const Bounds byTheFirst = Volume::sphere(Vec3(-2, 0.1, 0), 0.4).bounds();
    std::array<int, 5> posed{};
    for (int step = 1; step <= 20 * static_cast<int>(RigidWorld::stepRate); ++step) {
        scenery.moveTo(step * RigidWorld::stepSeconds, {byTheFirst});
        for (const Scenery::Prop& prop : scenery.props()) {
            posed.at(prop.filter.owner) += prop.isStale ? 0 : 1;
        }
    }
    CHECK(posed[0] > 100);
    CHECK(posed[1] + posed[2] + posed[3] + posed[4] == 0);
}

TEST_CASE("Posing characters on demand gives the simulation that posing them always does", "[sim][long]") {
    Random random(6);
    int kicked = 0;
    for (int round = 0; round < 4; ++round) {
        const std::string balls = timesOver(6, [&](int i) {
            return fmt::format(
                R"(<projectile id="p{}" radius="0.25" from="{:.2f} 1 {:.2f}" velocity="0 1 0" time="{}"/>)", i,
                random.between(-3, 3), random.between(-3, 3), i);
        });
        const auto playedWith = [&](const std::string& inside) {
            return played(
                fmt::format("{}{}", balls, replaceAll(pacers(1, 16), "</actor>", fmt::format("{}</actor>", inside))),
                14);
        };
        // A key that may move a bone keeps its actor posed at every step.
        const Stage lazy = playedWith(R"(<key time="0" bone="head" euler="0 0 0"/>)");
        const Stage eager = playedWith(R"(<key time="0" bone="head" position="0 0 0"/>)");
        CHECK(isSame(evaluate(lazy, 13.5), evaluate(eager, 13.5)));
        for (int i = 0; i < 6; ++i) {
            const std::string id = fmt::format("p{}", i);
            kicked += glm::length(horizontal(placeOf(lazy, id, 13.5) - placeOf(lazy, id, 0))) > 0.1 ? 1 : 0;
        }
    }
    CHECK(kicked > 1);
}

} // namespace hitmark::test
