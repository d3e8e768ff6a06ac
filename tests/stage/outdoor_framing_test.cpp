#include "stage/review/view_review.h"
#include "support/camera_view.h"

namespace hitmark::test {

TEST_CASE("Out of doors, a wide shot has the house behind its people", "[stage][framing]") {
    const double z = GENERATE(-12, 12);
    const Stage stage = stageOf(talkers + fmt::format(R"(<actor id="house" model="box" position="0 3 {}" scale="8 6 6"/>
        <camera id="c" lens="24"><frame subject="ada" size="wide"/></camera>)",
                                                      z));
    const CameraView wide(stage, "c", 0);
    CHECK(wide.camera.pose.position.z * z < 0);
}

TEST_CASE("One who waits out of doors is wholly in the master or wholly out of it", "[stage][framing]") {
    for (int metres = 7; metres < 15; ++metres) {
        const Stage stage =
            stageOf(fmt::format(R"(<actor id="a" model="woman"><path><AP p0="0 0 0" toward="b.m"/></path></actor>
            <actor id="b" model="man"><path><AP p0="-{} 0 -2" hold="3"/><AP id="m" p0="-1.4 0 0" toward="a"/></path></actor>
            <say id="hi" actor="b" text="There you are." start="b.m"/><say actor="a" text="Here I am."/>
            <camera id="c" lens="20"><frame subject="a" size="wide" time="hi"/></camera><shot camera="c" start="0"/>)",
                                metres));
        for (const double time : {0.0, 1.0, 2.0}) {
            CAPTURE(metres, time);
            const Camera view = cameraOf(stage, must(stage.cameraAt(time)), time, {160, 90});
            const Vec3 chest = placeOf(stage, "b", time) + unitY * 1.3;
            const Vec3 shoulder = view.pose.rotation * unitX * 0.22;
            CHECK(isInPicture(view, chest - shoulder) == isInPicture(view, chest + shoulder));
        }
    }
}

TEST_CASE("A master out of doors has feet near the bottom, and the top of a tree behind", "[stage][framing]") {
    const Stage stage = stageOf(talkers + R"(<actor id="oak" model="tree" position="3 0 -7"/>
        <say actor="ada" text="Well?"/><say actor="ben" text="Well."/>
        <camera id="c" lens="30"><frame subject="ada" size="wide"/></camera>)");
    const CameraView view(stage, "c", 0.5);
    CHECK(view.placeOf(placeOf(stage, "ada", 0)).y == Approx(0.85).margin(0.07));
    CHECK(view.camera.pose.position.y < view.eyes("ada").y);
    const double top = stage.actors[actorNamed(stage, "oak")].model->bounds.max.y;
    CHECK(isInPicture(view.camera, Vec3(3, top, -7)));
}

TEST_CASE("What is done after the talk has no say in the opening of a master out of doors", "[stage][framing]") {
    const auto openingWith = [](const std::string& exit) {
        return placeOf(
            stageOf(fmt::format(
                R"(<actor id="ada" model="woman" euler="0 90 0"/><actor id="oak" model="tree" position="3 0 -7"/>
            <actor id="ben" model="man"><path><AP p0="1.3 0 0" toward="ada" until="bye.end+1"/><AP p0="{}"/></path></actor>
            <say actor="ada" text="Well?" start="1"/><say id="bye" actor="ben" text="Well, I must be going."/>
            <camera id="c" lens="30"><frame subject="ada" size="wide" side="left"/></camera><camera id="d"><frame subject="ben" size="close"/></camera>
            <shot camera="c" start="0"/><shot camera="d" start="bye"/><shot camera="c" start="bye.end+0.5"/>)",
                exit)),
            "c", 0.5);
    };
    CHECK(glm::distance(openingWith("1 0 9"), openingWith("9 0 -3")) < 1e-6);
}

TEST_CASE("A closing master does not stand behind a car that has driven up since", "[stage][framing]") {
    const Stage stage = stageOf(talkers + R"(<actor id="oak" model="tree" position="3 0 -7"/>
        <actor id="cab" model="car"><path cruise="6" accel="3"><AP p0="-30 0 4" until="hi.end"/><AP id="kerb" p0="0.6 0 4" hold="2"/></path></actor>
        <say id="hi" actor="ada" text="Well?" start="1"/><say id="bye" actor="ben" text="There it is." start="cab.kerb-1"/>
        <camera id="c" lens="30"><frame subject="ada" size="wide" side="left"/></camera><camera id="d"><frame subject="ben" size="close"/></camera>
        <shot camera="c" start="0"/><shot camera="d" start="hi.end"/><shot camera="c" start="bye.end+0.2"/>)");
    const Vec3 camera = placeOf(stage, "c", stage.duration);
    CHECK((camera.z < 4 || std::abs(camera.x - 0.6) > 3.5));
}

TEST_CASE("A car faces the same way in its own shot as in that of someone beside it", "[stage][framing]") {
    const double side = GENERATE(-1, 1);
    // The house would draw the second camera to the other side.
    const Stage stage = stageOf(fmt::format(R"(<actor id="cab" model="car"/><cue id="end" time="4"/>
        <actor id="house" model="box" position="{0} 3 0" scale="6 6 12"/>
        <actor id="ada" model="woman" position="{1} 0 0" euler="0 {2} 0"/>
        <camera id="a" lens="30"><frame subject="ada" size="full"/></camera><camera id="b" lens="30"><frame subject="cab" size="full"/></camera>
        <actor id="ben" model="man" position="{1} 0 6"/><say actor="ada" to="ben" text="Bye." start="0"/>
        <camera id="p" position="0 2 20"/><shot camera="p"/><shot camera="a" start="1.5"/><shot camera="b" start="2.5"/>)",
                                            16 * side, 1.5 * side, 90 * side));
    CHECK(placeOf(stage, "a", 2).x * side > 0);
    CHECK(placeOf(stage, "b", 3).x * side > 0);
}

TEST_CASE("A master does not nod for one who leaves past its lens", "[stage][framing]") {
    const Stage stage = stageOf(R"(<actor id="hut" model="box" position="0 2 -8" scale="8 4 4" set="true"/>
        <actor id="kit" model="child"/><say id="bye" actor="kit" to="ben" text="Goodbye."/>
        <actor id="ben" model="man"><path><AP p0="1 0 0" until="bye.end"/><AP p0="1.6 0 9"/></path></actor>
        <camera id="c" lens="30"><frame subject="kit" size="wide" angle="0"/></camera><shot camera="c"/>)");
    Bounds aims;
    for (int step = 0; step <= 40; ++step) {
        aims.add(frameAt(stage, "c", stage.duration * step / 40).rotation * -unitZ);
    }
    CHECK(glm::degrees(aims.size().y) < 2);
}

} // namespace hitmark::test
