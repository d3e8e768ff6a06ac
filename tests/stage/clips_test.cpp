#include "support/staging.h"

namespace hitmark::test {

namespace {

Stage mannequinWith(const std::string& children) {
    return stageOf(R"(<actor id="a" model="mannequin">)" + children + "</actor>");
}

/// A two-bone BVH whose root goes 4 along +Z in one second.
constexpr std::string_view travellingBvh = R"(HIERARCHY
ROOT base { OFFSET 0 0 0 CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
JOINT top { OFFSET 0 1 0 CHANNELS 3 Zrotation Xrotation Yrotation End Site { OFFSET 0 1 0 } } }
MOTION
Frames: 3
Frame Time: 0.5
0 0 0 0 0 0 0 0 0
0 0 2 0 0 0 20 0 0
0 0 4 0 0 0 0 0 0
)";

} // namespace

TEST_CASE("The world transform is the path's times the actor's own, and keys replace attributes", "[stage]") {
    const Stage stage = stageOf(
        R"(<actor id="a" position="0 0 1" scale="3"><path><AP p0="0 0 0" speed="1"/><AP p0="9 0 0" speed="1"/></path>
        <key time="0" scale="1"/><key time="4" scale="1 5 1"/></actor>)");
    const Frame frame = evaluate(stage, 2);
    CHECK(glm::distance(frame.actors[0].world.position, Vec3(3, 0, 0)) < 1e-9);
    CHECK(frame.actors[0].world.scale == Vec3(1, 3, 1));
    CHECK(glm::distance(velocityOf(stage, 0, 2), unitX) < 1e-6);
}

TEST_CASE("A bone key multiplies the animated pose on the right", "[stage]") {
    const std::string walking = R"(<play clip="walk" loop="true"/>)";
    const Stage plain = mannequinWith(walking);
    const Stage keyed = mannequinWith(walking + R"(<key time="0" bone="forearm_l" euler="0 0 40"/>)");
    CHECK(angleBetween(frameAt(keyed, "a:forearm_l", 0.3).rotation,
                       frameAt(plain, "a:forearm_l", 0.3).rotation * fromEulerDegrees({0, 0, 40})) < 1e-9);
}

TEST_CASE("Strips start, loop, ping-pong, trim and change rate", "[stage]") {
    const Stage plain = mannequinWith(R"(<play clip="kick"/>)");
    const auto shows = [&](const std::string& attributes, double time, double clipTime) {
        const Stage stage = mannequinWith(R"(<play clip="kick" )" + attributes + "/>");
        return glm::distance(placeOf(stage, "a:toe_r", time), placeOf(plain, "a:toe_r", clipTime)) < 1e-9;
    };
    CHECK(shows(R"(start="2")", 2.5, 0.5));
    CHECK(shows(R"(rate="2")", 0.2, 0.4));
    CHECK(shows(R"(rate="-1")", 0.45, 0.8));
    CHECK(shows(R"(loop="true")", 2.9, 0.4));
    CHECK(shows(R"(loop="pingpong")", 2.1, 0.4));
    CHECK(shows(R"(from="0.3" to="0.9" loop="true")", 0.7, 0.4));
    CHECK_FALSE(shows(R"(start="2")", 0.5, 0.5));
    CHECK(placeOf(plain, "a:hips", 5) == Vec3(0, 0.96, 0));
}

TEST_CASE("A loop whose ends differ wraps with no jump, and strips that meet cross-fade", "[stage]") {
    CHECK(topSpeedOf(mannequinWith(R"(<play clip="walk" from="0" to="0.7" loop="true"/>)"), "a:hand_l", 0, 3) < 5);

    const Stage chained =
        mannequinWith(R"(<play clip="run" loop="true" end="2.1"/><play clip="run" loop="true" start="2.1"/>)");
    const Stage whole = mannequinWith(R"(<play clip="run" loop="true"/>)");
    CHECK(glm::distance(placeOf(chained, "a:hand_l", 2.2), placeOf(whole, "a:hand_l", 2.2)) < 1e-6);
}

TEST_CASE("A mask lets a character wave while its legs go on walking", "[stage]") {
    const std::string path = R"(<path><AP p0="0 0 0"/><AP p0="0 0 12"/></path>)";
    const Stage walking = mannequinWith(path);
    for (const char* play :
         {R"(<play clip="wave" start="2"/>)", R"(<play clip="throw" start="2.4" mask="upper_arm_r"/>)"}) {
        const Stage waving = mannequinWith(path + play);
        CHECK(placeOf(waving, "a:toe_l", 3) == placeOf(walking, "a:toe_l", 3));
        CHECK(placeOf(waving, "a:hand_r", 3).y > 1.4);
    }
}

TEST_CASE("A strip synced to distance advances one cycle a stride", "[stage]") {
    const Stage stage =
        mannequinWith(R"(<path><AP p0="0 0 0"/><AP id="m" p0="0 0 3.15" speed="0.5"/><AP p0="0 0 9"/></path>
        <play clip="walk" loop="true" sync="distance"/>)");
    const Vec3 toe = placeOf(stage, "a:toe_r", timeOf(stage, "a.m")) - unitZ * 3.15;
    CHECK(glm::distance(toe, placeOf(mannequinWith(R"(<play clip="walk"/>)"), "a:toe_r", 0.25)) < 0.01);
}

TEST_CASE("Root motion is kept and adds up, unless the actor has a path", "[stage]") {
    const TempFolder folder;
    folder.write("go.bvh", travellingBvh);
    const Stage stage = stageOf(R"(<model id="m" file="go.bvh"><clip id="go"/></model>
        <actor id="free" model="m"><play clip="go" loop="true"/></actor>
        <actor id="led" model="m"><path><AP p0="5 0 0"/></path><play clip="go" loop="true"/></actor>
        <actor id="walker" model="m"><path><AP p0="0 0 0"/><AP p0="0 0 20" speed="4"/></path><gait clips="go go"/></actor>)",
                                folder.path());
    CHECK(placeOf(stage, "free:base", 2.5).z == Approx(10));
    CHECK(glm::distance(placeOf(stage, "led:base", 2.5), Vec3(5, 0, 0)) < 1e-6);
    CHECK(contains(problemsOf(stage), "warning: no feet were found in model 'm', so it walks by a stride of 4.00 m"));
    CHECK(angleBetween(frameAt(stage, "walker:top", 5).rotation, frameAt(stage, "walker:top", 5.3).rotation) > 0.01);
}

TEST_CASE("A clip from another file with the same bones plays as it does there", "[stage]") {
    const TempFolder folder;
    folder.write("a.ms3d", readFile(dataFile("tube.ms3d")));
    folder.write("b.ms3d", readFile(dataFile("tube.ms3d")));
    const Stage stage = stageOf(R"(<model id="m" file="a.ms3d" scale="3"><clip id="lent" file="b.ms3d"/></model>
        <actor id="own" model="m"><play clip="timeline"/></actor><actor id="other" model="m"><play clip="lent"/></actor>)",
                                folder.path());
    const Frame frame = evaluate(stage, 0.5);
    CHECK(glm::distance(frame.actors[0].bonePosition(3), frame.actors[1].bonePosition(3)) < 1e-9);
}

TEST_CASE("An unknown clip or bone suggests the nearest name", "[stage]") {
    const std::string problems = problemsOf(mannequinWith("<play clip=\"Wave\"/>\n<key time=\"0\" bone=\"hand.l\"/>"));
    CHECK(contains(problems, "scene:1: error: model 'mannequin' has no clip 'Wave'; did you mean 'wave'?"));
    CHECK(contains(problems, "scene:2: error: model 'mannequin' has no bone 'hand.l'; did you mean 'hand_l'?"));
}

TEST_CASE("A model's scale and axes stand it up, animation and all", "[stage]") {
    const std::string actor = R"(<actor id="a" model="m"><play clip="timeline"/></actor>)";
    const Stage plain = stageOf(R"(<model id="m" file="tube.ms3d"/>)" + actor);
    const Stage turned = stageOf(R"(<model id="m" file="tube.ms3d" scale="2" up="z"/>)" + actor);
    const auto vertices = [](const Stage& stage) {
        return stage.actors[0].asset->model->posedVertices(evaluate(stage, 0.5).actors[0].posture.matrices());
    };
    const std::vector<Vec3> before = vertices(plain);
    const std::vector<Vec3> after = vertices(turned);
    for (std::size_t i = 0; i < before.size(); ++i) {
        CHECK(glm::distance(after[i], 2.0 * Vec3(before[i].x, before[i].z, -before[i].y)) < 1e-5);
    }
}

} // namespace hitmark::test
