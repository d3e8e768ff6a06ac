#include "edit/element_edits.h"
#include "edit/mark_edits.h"
#include "stage/features/path/schema.h"
#include "stage/review/review.h"
#include "support/body_measures.h"
#include "support/workbench.h"

namespace hitmark::test {

TEST_CASE("A mark's accel takes the place of the path's on the leg to it, and on no other", "[edit][pace]") {
    const auto run = [](const std::string& set, const std::string& pin) {
        return Workbench(fmt::format(R"({}<actor id="a" model="man"><path><AP p0="0 0 0"/>
            <AP id="m" p0="8 0 0" speed="3.5" accel="4" {}/><AP id="end" p0="18 0 0"/></path></actor>)",
                                     set, pin));
    };
    // From rest, x = a t² / 2 until it is up to speed, which loses v / 2a against a flying start.
    const Workbench open = run("", "");
    CHECK(placeOf(*open.stage, "a", 0.5).x == Approx(4 * 0.5 * 0.5 / 2).margin(1e-3));
    CHECK(open.when("a.m") == Approx(8 / 3.5 + 3.5 / (2 * 4)));
    CHECK(open.when("a.end") - open.when("a.m") == Approx(10 / 3.5 + 3.5 / (2 * 1.5)));

    const Workbench routed = run(R"(<actor id="t" model="table" position="5 0 0.3"/>)", "");
    REQUIRE(std::abs(placeOf(*routed.stage, "a", routed.when("a.m") - 0.9).z) > 0.3);
    CHECK(glm::length(placeOf(*routed.stage, "a", 0.5)) == Approx(0.5).margin(0.01));

    const Workbench hurried = run("", R"(time="2.5")");
    CHECK(placeOf(*hurried.stage, "a", 0.5).x == Approx(0.5 * std::pow(open.when("a.m") / 2.5, 2)).margin(1e-3));

    const Workbench loop(R"(<actor id="a" model="box"><path loop="true">
        <AP p0="0 0 0" speed="0" accel="3"/><AP id="m" p0="9 0 0" speed="0"/></path></actor>)");
    const double out = 9 / 1.4 + 1.4 / 1.5;
    CHECK(loop.when("a.m") == Approx(out));
    CHECK(placeOf(*loop.stage, "a", out + 0.4).x == Approx(9 - 3 * 0.4 * 0.4 / 2).margin(1e-3));
}

TEST_CASE("A runner who stops dead in the picture gets a warning, whose fix pulls them up", "[edit][pace]") {
    const auto filmed = [](const char* euler) {
        return Workbench(fmt::format(
            R"(<actor id="a" model="man"><path><AP p0="0 0 0"/><AP id="m" p0="9 0 0" speed="3.5"/></path></actor>
            <camera id="c" position="9 1 8" euler="{}"/><shot camera="c"/><cue id="end" time="8"/>)",
            euler));
    };
    const auto deadStopsIn = [](const Workbench& bench) {
        Diagnostics found = review(bench.scene, *bench.stage);
        std::erase_if(found, [](const Diagnostic& each) { return each.code != "dead-stop"; });
        return found;
    };
    CHECK(deadStopsIn(filmed("0 60 0")).empty());

    Workbench bench = filmed("0 0 0");
    const double arrival = bench.when("a.m");
    const Diagnostics found = deadStopsIn(bench);
    REQUIRE(found.size() == 1);
    bench.apply(applyFix(bench.scene, required(found.front().fix)));
    CHECK(deadStopsIn(bench).empty());
    CHECK(bench.when("a.m") == Approx(arrival));
    // Braking evenly, it covers half of what it would have at full speed.
    CHECK(placeOf(*bench.stage, "a", 8).x - 9 == Approx(3.5 * (bench.when("a.stop") - arrival) / 2));
    CHECK(bench.when("a.stop") - arrival > 1);
}

TEST_CASE("The quick paces write an acceleration, unless the path's is as high, and the slow ones remove it",
          "[edit][pace]") {
    for (const double own : {1.5, 3.0, 6.0}) {
        Workbench bench(fmt::format(
            R"(<actor id="a"><path accel="{}"><AP p0="0 0 0"/><AP id="m" p0="9 0 0"/></path></actor>)", own));
        for (const auto& [key, accel] : {std::pair(4U, 4.0), {3U, 2.5}, {4U, 4.0}, {2U, 0.0}, {3U, 2.5}, {1U, 0.0}}) {
            bench.apply(setMarkPace(bench, {bench.uid("m")}, speedPresets[key - 1]));
            CHECK(bench.element(bench.uid("m")).has(prop::markAccel) == (accel > own));
            CHECK(placeOf(*bench.stage, "a", 0.2).x == Approx(std::max(own, accel) * 0.02).margin(1e-4));
        }
    }
}

TEST_CASE("A man and a child break into a jog or a run with their feet planted", "[edit][pace]") {
    const std::string model = GENERATE("man", "child");
    const SpeedPreset pace = GENERATE(speedPresets[2], speedPresets[3]);
    const int heading = GENERATE(90, -60);
    const auto getaway = [&](double accel) {
        const Stage stage =
            stageOf(fmt::format(R"(<actor id="a" model="{0}"><path><AP p0="0 0 0" hold="1" heading="{1}"/>
            <AP p0="4 0 0" speed="{2}" accel="{3}"/><AP p0="14 0 0" speed="{2}"/></path></actor>)",
                                model, heading, pace.speed, accel));
        return measureBody(stage, 0.5, 4);
    };
    const BodyMeasures quick = getaway(pace.accel);
    const BodyMeasures slow = getaway(1.5);
    CAPTURE(model, pace.name, heading);
    const std::string name = fmt::format("{} {} from {}", model, pace.name, heading);
    reportFigure(name + ": slide", quick.slide.value);
    reportFigure(name + ": knee speed", quick.kneeSpeed.value);
    reportFigure(name + ": knee speed at 1.5", slow.kneeSpeed.value);
    CHECK(quick.slide.value < 0.01);
    CHECK(quick.kneeSpeed.value < 1.25 * slow.kneeSpeed.value);
}

TEST_CASE("One click clears a sharp corner", "[edit][pace]") {
    Random random(11);
    int corners = 0;
    for (int round = 0; round < 300; ++round) {
        std::string marks = R"(<AP p0="0 0 0" until="1"/>)";
        for (int i = 1; i <= 4; ++i) {
            marks +=
                fmt::format(R"(<AP p0="{:.2f} 0 {:.2f}" {} {} {}/>)", random.between(-6, 6), random.between(-6, 6),
                            i < 4 && random.chance(0.8) ? fmt::format(R"(speed="{:.1f}")", random.between(2, 5)) : "",
                            random.chance(0.3) ? R"(accel="4")" : "", i == 4 && round % 3 == 0 ? R"(time="11")" : "");
        }
        const std::string set = round % 5 == 0 ? R"(<actor id="t" model="table" position="2 0 1"/>)" : "";
        const Workbench bench(fmt::format(R"({}<actor id="a" {}><path>{}</path></actor>)", set,
                                          set.empty() ? "" : R"(model="man")", marks));
        for (const Diagnostic& warning : bench.stage->diagnostics) {
            if (warning.code == "sharp-corner") {
                ++corners;
                const Stage fixed = stageOf(applyFix(bench.scene, must(warning.fix)));
                INFO(bench.xml() << warning.message << "\n" << problemsOf(fixed));
                CHECK(std::ranges::none_of(fixed.diagnostics, [&](const Diagnostic& each) {
                    return each.code == warning.code && each.element == warning.element;
                }));
            }
        }
    }
    CHECK(corners > 100);
}

TEST_CASE("One click clears a sharp corner at the foot of the stairs", "[edit][pace]") {
    for (const double side : {0.7, 0.9, 1.5, 3.0}) {
        for (const double speed : {1.8, 2.5, 3.5, 5.0}) {
            Workbench bench(fmt::format(R"(<stairs steps="7"/><actor id="a" model="woman"><path><AP p0="{} 0 0.1"/>
                <AP p0="0 0.175 0.1" speed="{}"/><AP p0="0 1.225 1.85"/></path></actor>)",
                                        side, speed));
            const auto warning = std::ranges::find(bench.stage->diagnostics, "sharp-corner", &Diagnostic::code);
            if (warning != bench.stage->diagnostics.end()) {
                INFO(side << " m aside: " << warning->message);
                bench.apply(applyFix(bench.scene, must(warning->fix)));
                CHECK_FALSE(contains(problemsOf(*bench.stage), "too sharp"));
            }
        }
    }
}

} // namespace hitmark::test
