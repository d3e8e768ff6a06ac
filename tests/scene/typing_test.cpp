#include "base/arithmetic.h"
#include "base/timecode.h"
#include "stage/features/camera/camera.h"
#include "support/staging.h"

namespace hitmark::test {

TEST_CASE("A quantity is read in any unit of its sort", "[scene]") {
    for (const auto& [text, unit, value] :
         std::vector<std::tuple<const char*, const char*, double>>{{"1.5m", "m", 1.5},
                                                                   {"150 cm", "m", 1.5},
                                                                   {"6ft", "m", 1.8288},
                                                                   {"35mm", "mm", 35},
                                                                   {"3.5cm", "mm", 35},
                                                                   {"90°", "°", 90},
                                                                   {"90 deg", "°", 90},
                                                                   {"−1e-3km", "m", -1},
                                                                   {"–2", "m", -2},
                                                                   {"2\u00a0s", "s", 2},
                                                                   {"250ms", "s", 0.25},
                                                                   {"36 km/h", "m/s", 10},
                                                                   {"\u00a02\u202f", "", 2},
                                                                   {"50%", "", 0.5},
                                                                   {"2x", "×", 2},
                                                                   {"f/2.8", "f/", 2.8},
                                                                   {"24 FPS", "fps", 24},
                                                                   {"+9.8 m/s^2", "m/s²", 9.8}}) {
        INFO(text);
        CHECK(required(parseQuantity(text, unit)) == value);
    }
    CHECK(required(parseQuantity("1.5 rad", "°")) == Approx(1.5 * 180 / pi));
}

TEST_CASE("A wrong unit is an error that names the right one", "[scene]") {
    for (const auto& [body, message] : std::vector<std::pair<const char*, const char*>>{
             {R"(<actor id="a"><path><AP p0="0 0 0" hold="2m"/></path></actor>)",
              "'2m' is in the wrong unit; this is a time, in s"},
             {R"(<actor id="a" euler="0 90m 0"/>)", "this is an angle, in °"},
             {R"(<actor id="a" position="1s 0 0"/>)", "this is a length, in m"},
             {R"(<camera id="c" lens="35m"/>)", "in mm"},
             {R"(<camera id="c" lens="35 parsecs"/>)", "the unit here is mm"},
             {R"(<actor id="a" opacity="1m"/>)", "has no unit"},
             {R"(<cue id="c" time="3°"/>)", "this is a time, in s"},
             {R"(<actor id="a" position="1,5m 0 2"/>)", "decimal comma"},
             {R"(<actor id="a" color="redd"/>)", "did you mean 'red'"},
             {R"(<cue id="c" time="00:00:01:24"/>)", "go up to 23"},
             {R"(<cue id="c" time="1:30"/>)", "hours, minutes, seconds and frames"}}) {
        CHECK_THAT(problemsOf(stageOf(body)),
                   Catch::Matchers::Predicate<std::string>(
                       [wanted = message](const std::string& found) { return contains(found, wanted); }, message));
    }
}

TEST_CASE("A scene as people type it is the scene as Hitmark writes it", "[scene]") {
    const auto stageFrom = [](const std::string& text) {
        const Scene scene = parseScene(text);
        CHECK(contains(writeScene(scene), "hold=\"12f\"") == contains(text, "hold=\"12f\""));
        return stageOf(scene);
    };
    const Stage typed =
        stageFrom(R"x(<scene fps="25" aspect="16:9"><actor id="a" model="box" color="Red" euler="0° −90° 0">
        <path><AP p0="(1, 0, 2)" hold="12f"/><AP id="b" p0="[−150 cm, 0, 2m]" speed="0 km/h" hold="2s"/></path></actor>
        <actor id="b" model="box" color="#f00"><look target="a" lag="5f" blend="100ms"/></actor>
        <camera id="c" lens="35mm" fstop="f/2" focus="150cm"/><cue id="t" time="00:00:10:15"/><cue id="u" time="t − 500 ms + 5 frames"/></scene>)x");
    const Stage plain =
        stageFrom(R"x(<scene fps="25" aspect="16/9"><actor id="a" model="box" color="1 0 0" euler="0 -90 0">
        <path><AP p0="1 0 2" hold="0.48"/><AP id="b" p0="-1.5 0 2" speed="0" hold="2"/></path></actor>
        <actor id="b" model="box" color="#ff0000"><look target="a" lag="0.2" blend="0.1"/></actor>
        <camera id="c" lens="35" fstop="2" focus="1.5"/><cue id="t" time="10.6"/><cue id="u" time="t-0.5+5f"/></scene>)x");
    REQUIRE(problemsOf(typed).empty());
    CHECK(typed.aspect == plain.aspect);
    CHECK(typed.cues == plain.cues);
    CHECK(timeOf(typed, "a.b.leave") == timeOf(plain, "a.b.leave"));
    for (const std::size_t actor : {0U, 1U}) {
        CHECK(typed.actors[actor].color == plain.actors[actor].color);
        CHECK(Evaluator(typed, 1.3).worldOf(actor) == Evaluator(plain, 1.3).worldOf(actor));
    }
    CHECK(cameraOf(typed, 2, 0, {16, 9}).blurAt(4) == cameraOf(plain, 2, 0, {16, 9}).blurAt(4));
}

TEST_CASE("Timecode labels every frame once, and drop-frame keeps up with the clock", "[scene]") {
    constexpr double ntsc = 30'000.0 / 1001;
    CHECK(Timecode::of(1799, ntsc).text() == "00:00:59;29");
    CHECK(Timecode::of(1800, ntsc).text() == "00:01:00;02");
    CHECK(Timecode::of(17'982, 29.97).text() == "00:10:00;00");
    CHECK(Timecode::of(107'892, ntsc).text() == "01:00:00;00");
    CHECK(Timecode::of(3600, 2 * ntsc).text() == "00:01:00;04");
    CHECK(Timecode::of(86'400, 24'000.0 / 1001).text() == "01:00:00:00");
    CHECK(required(Timecode::parse("00:01:00:00")).frameAt(ntsc) == 1800);
    CHECK(contains(required(Timecode::parse("00:01:00;01")).problemAt(ntsc), "skips"));
    Random random(19);
    for (int trial = 0; trial < 2000; ++trial) {
        const double fps = random.pick(std::array{24.0, 25.0, ntsc, 30.0, 2 * ntsc});
        const auto frame = static_cast<long>(random.below(2'000'000));
        const Timecode label = required(Timecode::parse(Timecode::of(frame, fps).text()));
        REQUIRE(label.problemAt(fps).empty());
        REQUIRE(label.frameAt(fps) == frame);
        const auto clock = static_cast<double>(3600 * label.hours + 60 * label.minutes + label.seconds);
        REQUIRE(clock + static_cast<double>(label.frames) / fps ==
                Approx(static_cast<double>(frame) / fps).margin(0.15));
    }
}

TEST_CASE("A sum is worked out in the usual order, in its unit", "[scene]") {
    CHECK(required(evaluateSum("0.1+1.5", "m", 24)) == 1.6);
    CHECK(required(evaluateSum("(2m − 50cm) / 2 * -3", "m", 24)) == -2.25);
    CHECK(required(evaluateSum("1+2*3-1e-1", "", 24)) == 6.9);
    CHECK(required(evaluateSum("1s + 12f", "s", 24)) == 1.5);
    CHECK(required(evaluateSum("36km/h/2", "m/s", 24)) == 5);
    CHECK(required(evaluateSum("f/2.8", "f/", 24)) == 2.8);
    for (const std::string& wrong :
         {std::string("1/0"), std::string("(1+2"), std::string("1+"), std::string("2)"), std::string(9999, '(')}) {
        CHECK(!evaluateSum(wrong, "m", 24));
    }
}

} // namespace hitmark::test
