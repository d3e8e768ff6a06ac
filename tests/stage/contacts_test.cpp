#include "stage/features/collider/collider.h"
#include "stage/review/contacts.h"
#include "support/staging.h"

namespace hitmark::test {

namespace {

std::string mover(const std::string& id, const std::string& from, const std::string& to, double speed,
                  const std::string& collider) {
    return fmt::format(
        R"(<actor id="{0}"><path face="none"><AP p0="{1}" speed="{3}"/><AP p0="{2}" speed="{3}"/></path>{4}</actor>)",
        id, from, to, speed, collider);
}

} // namespace

TEST_CASE("A collider is whichever of sphere and box fits better", "[stage]") {
    const Stage stage =
        stageOf(R"(<actor id="a" model="sphere"><collider/></actor><actor id="b" model="box"><collider/></actor>
<actor id="c" model="mannequin"><collider bone="shin_l"/><collider shape="none"/></actor>)");
    CHECK(collidersOf(stage.actors[0])[0].volume.isSphere());
    CHECK(collidersOf(stage.actors[0])[0].volume.half.x == Approx(0.5));
    CHECK(collidersOf(stage.actors[1])[0].volume.half == Vec3(0.5));
    REQUIRE(collidersOf(stage.actors[2]).size() == 1);
    Evaluator evaluator(stage, 0);
    const Bounds shin = volumeOf(evaluator, 2, collidersOf(stage.actors[2])[0]).bounds();
    CHECK(shin.size().y > 2.5 * shin.size().x);
    CHECK(shin.center().x > 0.05);
}

TEST_CASE("Contacts are timed exactly, between frames too", "[stage]") {
    const std::string ball = R"(<collider radius="0.05"/>)";
    SECTION("A 300 m/s ball and a 2 cm wall") {
        const auto found =
            findContacts(stageOf(mover("ball", "-100 1 0", "100 1 0", 300, ball) +
                                 R"(<actor id="wall" model="box" position="3.3 1 0" scale="0.02 2 2"/>)"));
        REQUIRE(found.size() == 1);
        CHECK(found[0].contact.time == Approx((103.3 - 0.06) / 300).margin(1e-5));
        CHECK(found[0].contact.normal.x == Approx(1));
    }
    SECTION("While speeding up from rest") {
        const auto found = findContacts(stageOf(
            R"(<actor id="a"><path cruise="9" accel="2"><AP p0="0 0 0"/><AP p0="90 0 0"/></path><collider radius="0.5"/></actor>
<actor id="b" position="5 0 0"><collider radius="0.5"/></actor>)"));
        REQUIRE(found.size() == 1);
        CHECK(found[0].contact.time == Approx(2).margin(1e-5));
    }
    SECTION("A turning bar, each time that it comes round") {
        const auto found = findContacts(stageOf(
            R"(<actor id="bar"><collider size="0.0002 1 4"/><key time="0" euler="0 0 0"/><key time="4" euler="0 360 0"/></actor>
<actor id="post" position="1 0 0"><collider radius="0.5001"/></actor>)"));
        REQUIRE(found.size() == 2);
        const double first = std::acos(0.5002) / (pi / 2);
        CHECK(found[0].contact.time == Approx(first).margin(2e-5));
        CHECK(found[1].contact.time == Approx(first + 2).margin(2e-5));
    }
    SECTION("A near miss") {
        CHECK(findContacts(
                  stageOf(mover("a", "-2 0 0", "2 0 0", 3, ball) + mover("b", "2 0 0.1001", "-2 0 0.1001", 3, ball)))
                  .empty());
    }
}

TEST_CASE("Standing on a thing, or holding it, is no collision", "[stage]") {
    CHECK(findContacts(stageOf(R"(<actor id="floor" model="box" position="0 -0.5 0" scale="20 1 20"/>
<actor id="a" model="mannequin"><path><AP p0="0 0 0"/><AP p0="4 0 0"/></path></actor>
<actor id="bag" model="box" position="0 1 0" scale="0.3"><attach to="a:chest"/></actor>)"))
              .empty());
}

} // namespace hitmark::test
