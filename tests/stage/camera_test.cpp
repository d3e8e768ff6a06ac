#include "stage/features/camera/camera.h"
#include "stage/features/shot/cuts.h"
#include "stage/review/review.h"
#include "support/staging.h"

namespace hitmark::test {

namespace {

const std::string walker =
    R"(<actor id="a" model="mannequin"><path><AP p0="-20 0 0" speed="2"/><AP id="mid" p0="0 0 0" speed="2"/><AP p0="20 0 0" speed="2"/></path></actor>)";

Camera cameraNamed(const Stage& stage, const std::string& id, double time) {
    return cameraOf(stage, actorNamed(stage, id), time, {1600, 900});
}

Names reviewCodes(const std::string& body) {
    const Scene scene = sceneOf(body);
    Names codes;
    for (const Diagnostic& found : review(scene, stageOf(scene))) {
        codes.push_back(found.code);
    }
    return codes;
}

} // namespace

TEST_CASE("A camera's sensor spans the picture, and its lens can be keyed", "[stage]") {
    const Stage stage =
        stageOf(R"(<camera id="c" sensor="24"><key time="0" lens="24"/><key time="2" lens="72"/></camera>)");
    CHECK(must(cameraNamed(stage, "c", 0).project({5, 0, -10})).x == Approx(1600));
    CHECK(must(cameraNamed(stage, "c", 1).project({-2.5, 0, -10})).x == Approx(0).margin(1e-9));
}

TEST_CASE("A camera looks down its -Z: at its target, a lag behind it, or along its path", "[stage]") {
    const Stage stage = stageOf(
        walker +
        R"(<camera id="c" position="0 3 9"><look target="a"/></camera><camera id="late" position="0 3 9"><look target="a" lag="0.5"/></camera>
<camera id="rider"><path><AP p0="0 1 0"/><AP p0="9 1 0"/></path></camera>)");
    const auto middleAt = [&](double time) { return Evaluator(stage, time).middleOf({0}); };
    CHECK(glm::distance(must(cameraNamed(stage, "c", 7).project(middleAt(7))), Vec2(800, 450)) < 1e-6);
    CHECK(glm::distance(must(cameraNamed(stage, "late", 7).project(middleAt(6.5))), Vec2(800, 450)) < 1e-3);
    CHECK((cameraNamed(stage, "c", 7).pose.rotation * unitX).y == Approx(0).margin(1e-12));
    CHECK(cameraNamed(stage, "rider", 2).forward().x == Approx(1));
}

TEST_CASE("Shake is seeded, smooth, and as large as asked", "[stage]") {
    const Stage stage =
        stageOf(R"(<camera id="a" shake="2"/><camera id="same" shake="2"/><camera id="other" shake="2" seed="1"/>)");
    double widest = 0;
    for (int i = 0; i < 2000; ++i) {
        const Quat now = frameAt(stage, "a", i * 0.01).rotation;
        widest = std::max(widest, glm::degrees(angleBetween(now, noRotation)));
        REQUIRE(now == frameAt(stage, "same", i * 0.01).rotation);
        REQUIRE(glm::degrees(angleBetween(now, frameAt(stage, "a", i * 0.01 + 0.01).rotation)) < 0.15);
    }
    CHECK(widest == Approx(2).margin(0.9));
    CHECK(frameAt(stage, "a", 1).rotation != frameAt(stage, "other", 1).rotation);
}

TEST_CASE("A cut lands on exactly its frame, at any rate", "[stage]") {
    for (const char* fps : {"24", "25", "24000/1001", "29.97"}) {
        for (long frame = 1; frame < 200; frame += 7) {
            const Stage stage = stageOf(parseScene(fmt::format(
                R"(<scene fps="{}"><camera id="a"/><camera id="b"/><cue id="c" time="1f"/><shot camera="b" start="c+{}f"/><shot camera="a"/></scene>)",
                fps, frame - 1)));
            REQUIRE(stage.cameraAt(static_cast<double>(frame - 1) / stage.fps) == 0U);
            REQUIRE(stage.cameraAt(static_cast<double>(frame) / stage.fps) == 1U);
            REQUIRE(cutsOf(stage, 0, 300).at(1).first == frame);
        }
    }
}

TEST_CASE("A subject out of frame, and a cut across the line, are warned of", "[stage]") {
    CHECK(reviewCodes(walker + R"(<camera id="c" position="-20 1 6"/><shot camera="c" subject="a"/>)") ==
          Names{"out-of-frame"});
    CHECK(reviewCodes(walker + R"(<camera id="c" position="0 1 -6"/><shot camera="c"/>)") == Names{"out-of-frame"});
    const auto talk = [](double side) {
        return fmt::format(
            R"(<actor id="a" model="mannequin" position="-1 0 0"/><actor id="b" model="mannequin" position="1 0 0"/><cue id="end" time="4"/>
<camera id="onA" position="3 1.6 1"><look target="a"/></camera><camera id="onB" position="-3 1.6 {}"><look target="b"/></camera><shot camera="onA"/><shot camera="onB" start="2"/>)",
            side);
    };
    CHECK(reviewCodes(talk(1)).empty());
    CHECK(reviewCodes(talk(-1)) == Names{"crossed-line"});
}

TEST_CASE("Sounds are mixed at their own times, rates and gains", "[stage]") {
    SoundFile tone{.rate = 8000};
    for (int i = 0; i < 8000; ++i) {
        const auto level = static_cast<std::int16_t>(10000 * std::sin(2 * pi * 200 * i / 8000));
        tone.samples.push_back({level, 0});
    }
    const std::vector<std::int16_t> mixed =
        mixSounds({{0, std::make_shared<const SoundFile>(tone), 1.5, 0.5}}, 1, std::size_t{2} * mixRate);
    for (std::size_t i = 0; i < mixed.size() / 2; i += 7) {
        const double time = static_cast<double>(i) / mixRate - 0.5;
        if (std::min(std::abs(time), std::abs(time - 1)) > 0.001) {
            REQUIRE(mixed[2 * i] == Approx(time > 0 && time < 1 ? 5000 * std::sin(2 * pi * 200 * time) : 0).margin(3));
        }
        REQUIRE(mixed[2 * i + 1] == 0);
    }
}

} // namespace hitmark::test
