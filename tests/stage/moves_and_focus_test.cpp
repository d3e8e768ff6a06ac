#include "stage/features/camera/camera.h"
#include "stage/features/frame/frame.h"
#include "support/camera_view.h"

namespace hitmark::test {

TEST_CASE("A camera pushes, orbits and cranes round its subject, who keeps their place in the picture",
          "[stage][framing]") {
    const std::string aim =
        GENERATE(R"(><frame subject="ada" angle="0"/>)", R"(position="3 1.5 0"><look target="ada"/>)",
                 R"(position="3 1.5 0" euler="0 90 0">)");
    const Stage stage = stageOf(
        R"(<actor id="ada" model="woman" euler="0 90 0"/><camera id="c" )" + aim +
        R"(<move start="1" end="3" push="1.5"/><move start="4" end="7" orbit="60"/><move start="8" crane="0.5"/></camera>)");
    INFO(aim);
    CHECK(stage.duration == 11);
    const Vec3 start = placeOf(stage, "c", 0.7);
    CHECK(start == placeOf(stage, "c", 0));
    CHECK(placeOf(stage, "c", 3.5).x == Approx(start.x / 1.5).margin(0.04));
    CHECK(glm::degrees(yawOf(placeOf(stage, "c", 7.5))) == Approx(150).margin(4));
    CHECK(placeOf(stage, "c", 11).y - placeOf(stage, "c", 7.5).y == Approx(0.5).margin(1e-3));
    CHECK(CameraView(stage, "c", 11).placeOfEyes("ada").x == Approx(0.5).margin(0.16));
    CHECK(topSpeedOf(stage, "c", 0, 11) < 1.2);
}

TEST_CASE("A framed camera does not pull out through a wall", "[stage][framing]") {
    const Stage stage =
        stageOf(talkers + smallRoom +
                R"(<camera id="c"><frame subject="ada" angle="90"/><move start="1" push="0.4"/></camera>)");
    CHECK(placeOf(stage, "c", 4).z == Approx(-1.65).margin(0.2));
}

TEST_CASE("Focus is on the subject, or on what is written, and racks between keys", "[stage][framing]") {
    const auto lensAt = [](const std::string& camera, double time) {
        const Stage stage = stageOf(
            R"(<actor id="near" model="box" position="0.5 1 -2"/><actor id="far" model="box" position="-1 1 -8"/>
            <camera id="c" position="0 1 0" )" +
            camera + "</camera>");
        REQUIRE(problemsOf(stage).empty());
        const ThinLens lens = cameraOf(stage, 2, time, {16, 9}).lens;
        CHECK((lens.fstop == 0 || focusOf(stage, 2, time) == lens.sharpAt));
        return lens;
    };
    CHECK(lensAt(">", 0).fstop == 0);
    CHECK(lensAt(R"(fstop="2" focus="3.5">)", 0).sharpAt == 3.5);
    // The plane of focus is square to the lens's axis.
    CHECK(lensAt(R"(fstop="2" focus="far">)", 0).sharpAt == Approx(8));
    CHECK(lensAt(R"(fstop="2"><look target="far"/>)", 1).sharpAt == Approx(std::sqrt(65)));
    CHECK(lensAt(R"(><key time="0" focus="2" fstop="2"/><key time="2" focus="6" fstop="4"/>)", 1).sharpAt == Approx(4));
    CHECK(lensAt(R"(><key time="0" focus="2" fstop="2"/><key time="2" focus="6" fstop="4"/>)", 1).fstop == Approx(3));
    const std::string rack = R"(fstop="2"><key time="1" focus="near"/><key time="3" focus="far"/>)";
    CHECK(lensAt(rack, 0).sharpAt == Approx(2));
    CHECK(lensAt(rack, 2).sharpAt == Approx(2 / (1 / 2.0 + 1 / 8.0)));
    CHECK(lensAt(rack, 4).sharpAt == Approx(8));
    CHECK(focusOf(stageOf(R"(<camera id="c" focus="3.5"/>)"), 0, 0) == 3.5);
    CHECK(contains(problemsOf(stageOf(R"(<camera id="c" focus="-1"/>)")), "focus"));
}

} // namespace hitmark::test
