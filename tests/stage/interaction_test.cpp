#include "base/numbers.h"
#include "stage/features/path/schema.h"
#include "support/staging.h"

namespace hitmark::test {

namespace {

const std::string handOver = R"(
    <actor id="a" model="mannequin"><path><AP p0="-4 0 -2"/><AP id="table" p0="-3 0 1" hold="2" heading="0"/><AP id="meet" p0="0 0 0" heading="90"/></path>
      <reach target="cup" bone="hand_r" start="a.table+1" end="a.table+1.2"/>
      <reach target="b:hand_r" bone="hand_r" start="a.meet+1.5" end="a.meet+2"/><look target="b:head" bone="head"/></actor>
    <actor id="b" model="mannequin"><path><AP p0="5 0 3"/><AP id="meet" p0="0.85 0 0" time="a.meet" heading="-90" hold="3"/><AP id="away" p0="4 0 -3"/></path>
      <reach target="cup" bone="hand_r" start="a.meet+1.5" end="a.meet+2"/><look target="a:head" bone="head"/></actor>
    <actor id="cup" model="box" scale="0.1" position="-3.1 1 1.45">
      <attach to="a:hand_r" start="a.table+1.1"/><attach to="b:hand_r" start="a.meet+1.75" end="b.away"/></actor>)";

} // namespace

TEST_CASE("A reach puts the hand on any target in range, with the elbow never above both ends", "[stage]") {
    Random random(70);
    for (int run = 0; run < 200; ++run) {
        const Vec3 target(random.between(-0.5, 0.15), random.between(0.95, 1.7), random.between(0.2, 0.5));
        const Stage stage = stageOf(fmt::format(R"(<actor id="t" position="{}"/><actor id="a" model="mannequin">
            <reach target="t" bone="hand_r" start="1" end="2"/></actor>)",
                                                formatVector(target)));
        INFO(formatVector(target));
        REQUIRE(glm::distance(placeOf(stage, "a:hand_r", 1), target) < 0.005);
        REQUIRE(placeOf(stage, "a:forearm_r", 1).y < std::max(target.y, placeOf(stage, "a:upper_arm_r", 1).y) + 0.01);
        REQUIRE(glm::distance(placeOf(stage, "a:hand_r", 3), Vec3(-0.25, 0.865, 0)) < 1e-9);
    }
}

TEST_CASE("A prop is picked up, handed over and put down with no jump", "[stage]") {
    const Stage stage = stageOf(handOver);
    CHECK(problemsOf(stage).empty());
    CHECK(placeOf(stage, "cup", 1) == Vec3(-3.1, 1, 1.45));
    for (const char* moving : {"cup", "a:hand_r", "b:hand_r", "a:forearm_r", "a:head"}) {
        INFO(moving);
        CHECK(topSpeedOf(stage, moving, 0, stage.duration + 1) < 4.5);
    }
    CHECK(glm::distance(placeOf(stage, "cup", timeOf(stage, "a.meet-1")),
                        placeOf(stage, "a:hand_r", timeOf(stage, "a.meet-1"))) < 0.005);
    CHECK(glm::distance(placeOf(stage, "cup", timeOf(stage, "b.away-1")),
                        placeOf(stage, "b:hand_r", timeOf(stage, "b.away-1"))) < 0.005);
    CHECK(placeOf(stage, "cup", stage.duration + 1) == placeOf(stage, "cup", stage.duration + 5));
}

TEST_CASE("The hand-over still meets after any move of the marks on the way", "[stage]") {
    Scene scene = sceneOf(handOver);
    Random random(71);
    for (int move = 0; move < 40; ++move) {
        const Element* mark = scene.all(kinds::actor)[random.below(2)]->first(kinds::path)->first(kinds::mark);
        scene = scene.update(mark->uid, [&](Element& moved) { moved.set(prop::p0, horizontal(random.vector(9))); });
        const Stage stage = stageOf(scene);
        for (const char* moment : {"a.meet+1.5", "a.meet+1.75", "a.meet+2"}) {
            REQUIRE(glm::distance(placeOf(stage, "b:hand_r", timeOf(stage, moment)),
                                  placeOf(stage, "cup", timeOf(stage, moment))) < 0.005);
        }
    }
}

TEST_CASE("A character crouches for something on the floor, with its feet where they were", "[stage]") {
    const Stage stage = stageOf(
        R"(<actor id="t" position="-0.2 0.15 0.45"/><actor id="a" model="mannequin"><reach target="t" bone="hand_r" start="1"/></actor>)");
    CHECK(problemsOf(stage).empty());
    CHECK(glm::distance(placeOf(stage, "a:toe_l", 1), placeOf(stage, "a:toe_l", 0)) < 1e-6);
    CHECK(placeOf(stage, "a:hips", 1).y < 0.6);
}

TEST_CASE("Two hands that reach for each other meet", "[stage]") {
    const Stage stage =
        stageOf(R"(<actor id="a" model="mannequin"><reach target="b:hand_r" bone="hand_r" start="1" end="2"/></actor>
        <actor id="b" model="mannequin" position="0 0 0.85" euler="0 180 0"><reach target="a:hand_r" bone="hand_r" start="1" end="2"/></actor>)");
    CHECK(problemsOf(stage).empty());
    CHECK(glm::distance(placeOf(stage, "a:hand_r", 1.5), placeOf(stage, "b:hand_r", 1.5)) < 1e-6);
}

TEST_CASE("A head follows a low target round behind it smoothly, and never bows below it", "[stage]") {
    Vec3 before = unitZ;
    for (int degrees = 0; degrees <= 360; degrees += 3) {
        const Vec3 target = yawRotation(glm::radians(static_cast<double>(degrees))) * Vec3(0, 1, 1.5);
        const Stage stage = stageOf(fmt::format(R"(<actor id="t" position="{} 1 {}"/>
            <actor id="a" model="mannequin"><look target="t" bone="head"/></actor>)",
                                                target.x, target.z));
        const Transform head = frameAt(stage, "a:head", 1);
        const Vec3 face = head.rotation * unitZ;
        CHECK(face.y > glm::normalize(target - head.position).y - 0.03);
        CHECK((degrees == 0 || angleBetween(face, before) < 0.2));
        before = face;
    }
}

TEST_CASE("A look aims within its limit, and two actors can face each other", "[stage]") {
    const auto turn = [](const std::string& position) {
        const Stage stage = stageOf(
            R"(<actor id="a" model="mannequin"><look target="t" bone="head" start="1" limit="60"/></actor><actor id="t" position=")" +
            position + "\"/>");
        CHECK(frameAt(stage, "a:head", 0).rotation == noRotation);
        return glm::degrees(yawOf(frameAt(stage, "a:head", 1).rotation * unitZ));
    };
    CHECK(turn("100 1.56 100") == Approx(45).margin(0.01));
    CHECK(turn("100 1.56 0") == Approx(60).margin(0.01));
    CHECK(turn("0.1 1.56 -100") == Approx(0).margin(0.1));

    const Stage pair = stageOf(
        R"(<actor id="a" model="box"><look target="b"/></actor><actor id="b" model="box" position="3 4 0"><look target="a"/></actor>)");
    CHECK(glm::distance(frameAt(pair, "a", 0).rotation * unitZ, Vec3(0.6, 0.8, 0)) < 1e-9);
    CHECK(glm::distance(frameAt(pair, "b", 0).rotation * unitZ, Vec3(-0.6, -0.8, 0)) < 1e-9);
}

TEST_CASE("Riding on each other is an error", "[stage]") {
    const Stage stage =
        stageOf("<actor id=\"a\"><attach to=\"b\"/></actor>\n<actor id=\"b\"><attach to=\"a\" start=\"1\"/></actor>");
    CHECK(contains(problemsOf(stage), "scene:2: error: 'b' cannot ride on 'a'"));
    CHECK(placeOf(stage, "a", 2) == Vec3(0));
}

TEST_CASE("Any order of scrubbing gives identical frames", "[stage]") {
    const Stage stage = stageOf(handOver);
    std::vector<Frame> played;
    played.reserve(200);
    for (int frame = 0; frame < 200; ++frame) {
        played.push_back(evaluate(stage, frame / 12.0));
    }
    const Stage again = stageOf(handOver);
    Random random(72);
    for (int jump = 0; jump < 200; ++jump) {
        const Frame& expected = random.pick(played);
        const Frame scrubbed = evaluate(again, expected.time);
        for (std::size_t actor = 0; actor < stage.actors.size(); ++actor) {
            REQUIRE(scrubbed.actors[actor].world == expected.actors[actor].world);
            REQUIRE(scrubbed.actors[actor].posture.pose() == expected.actors[actor].posture.pose());
        }
    }
}

} // namespace hitmark::test
