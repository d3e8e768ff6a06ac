#include "stage/review/review.h"
#include "support/camera_view.h"

namespace hitmark::test {

namespace {

Names codesOf(const std::string& body) {
    const Scene scene = sceneOf(body);
    Names codes;
    for (const Diagnostic& found : review(scene, stageOf(scene), ignoreProgress)) {
        codes.push_back(found.code);
    }
    return codes;
}

std::string twoShotsOfAda(const std::string& second) {
    return fmt::format(R"(<actor id="ada" model="woman"/><cue id="end" time="4"/>
        <camera id="a" lens="40"><frame subject="ada" size="medium" angle="30"/></camera>
        <camera id="b" lens="50"><frame subject="ada" {}/></camera>
        <shot camera="a"/><shot camera="b" start="2"/>)",
                       second);
}

} // namespace

TEST_CASE("A cut that changes neither the size nor the angle is warned of", "[stage][framing]") {
    CHECK(codesOf(twoShotsOfAda(R"(size="medium" angle="40")")) == Names{"jump-cut"});
    CHECK(codesOf(twoShotsOfAda(R"(size="medium" angle="65")")).empty());
    CHECK(codesOf(twoShotsOfAda(R"(size="close" angle="30")")).empty());
}

TEST_CASE("A camera that has the choice goes round by about 30 degrees from the last", "[stage][framing]") {
    const Stage stage = stageOf(twoShotsOfAda(R"(size="medium")"));
    CHECK(glm::degrees(angleBetween(horizontal(placeOf(stage, "a", 2)), horizontal(placeOf(stage, "b", 2)))) > 28);
}

TEST_CASE("A two-shot of a sitting child and an adult cuts off neither head", "[stage][framing]") {
    const double gap = GENERATE(0.8, 1.3, 2.0);
    const Stage stage = stageOf(fmt::format(R"(<wall points="-2 0 -2; 4 0 -2; 4 0 2; -2 0 2" closed="true"/>
        <actor id="chair" model="chair" euler="0 90 0"/><actor id="ben" model="man" position="{} 0 0" euler="0 -90 0"/>
        <actor id="ada" model="child"><path><sit target="chair" hold="2"/></path></actor>
        <camera id="c" lens="30"><frame subject="ada" with="ben"/></camera>)",
                                            gap));
    const CameraView view(stage, "c", 1);
    CHECK(view.placeOf(view.eyes("ben") + unitY * 0.14).y > 0);
    CHECK(view.placeOfEyes("ada").y < 0.7);
}

} // namespace hitmark::test
