#include "edit/action_edits.h"
#include "edit/element_edits.h"
#include "edit/mark_edits.h"
#include "edit/staged_coverage.h"
#include "stage/features/action/schema.h"
#include "stage/features/say/schema.h"
#include "stage/review/review.h"
#include "support/workbench.h"

#include <fmt/format.h>

namespace hitmark::test {

namespace {

/// In radians for each metre gone, so that it is huge for a turn on the spot.
double tightestTurnOf(const Stage& stage, const std::string& id) {
    constexpr int steps = 400;
    double tightest = 0;
    for (int step = 0; step < steps; ++step) {
        const Transform before = frameAt(stage, id, stage.duration * step / steps);
        const Transform after = frameAt(stage, id, stage.duration * (step + 1) / steps);
        const double turn = angleBetween(before.rotation * unitZ, after.rotation * unitZ);
        tightest = std::max(tightest, turn > 2e-3 ? turn / glm::distance(before.position, after.position) : 0);
    }
    return tightest;
}

/// A closed box of a car's size.
void writeShell(const TempFolder& folder) {
    folder.write("shell.obj", "v -0.9 0.15 -2.1\nv 0.9 0.15 -2.1\nv 0.9 0.15 2.1\nv -0.9 0.15 2.1\n"
                              "v -0.9 1.5 -2.1\nv 0.9 1.5 -2.1\nv 0.9 1.5 2.1\nv -0.9 1.5 2.1\n"
                              "f 1 2 3 4\nf 8 7 6 5\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n");
}

} // namespace

TEST_CASE("A vehicle that would turn on the spot is warned of, and its fix drives it round", "[stage][vehicles]") {
    const std::string marks = GENERATE(R"(<AP p0="0 0 0" heading="0" hold="1"/><AP p0="14 0 6"/>)",
                                       R"(<AP p0="0 0 -9"/><AP p0="0 0 0" hold="2"/><AP p0="-14 0 6"/>)",
                                       R"(<AP p0="-14 0 -6"/><AP p0="0 0 0" heading="0" hold="2"/>)");
    Workbench bench(R"(<actor id="cab" model="car"><path cruise="6" accel="2.5">)" + marks + "</path></actor>");
    const Diagnostics found = review(bench.scene, *bench.stage);
    REQUIRE(found.size() == 1);
    CHECK(found[0].code == "skid");
    CHECK(tightestTurnOf(*bench.stage, "cab") > 5);
    bench.apply(applyFix(bench.scene, must(found[0].fix)));
    CHECK(review(bench.scene, *bench.stage).empty());
    CHECK(tightestTurnOf(*bench.stage, "cab") < 0.6);
}

TEST_CASE("A vehicle that is turned across its path is warned of, unless by a quarter", "[stage][vehicles]") {
    for (const auto& [degrees, warnings] : {std::pair(65, 1U), {90, 0U}, {180, 0U}}) {
        const Workbench bench(fmt::format(
            R"(<actor id="cab" model="car" euler="0 {} 0"><path><AP p0="0 0 0"/><AP p0="0 0 9"/></path></actor>)",
            degrees));
        CHECK(review(bench.scene, *bench.stage).size() == warnings);
    }
}

TEST_CASE("A parked car that is sent somewhere keeps its angle, and steers off", "[edit][vehicles]") {
    Workbench bench(R"(<actor id="cab" model="car" euler="0 60 0"/>)");
    bench.time = 5;
    bench.apply(drawMark(bench, bench.uid("cab"), {-3, 0, 15}));
    CHECK(glm::degrees(yawOf(frameAt(*bench.stage, "cab", 1).rotation * unitZ)) == Approx(60));
    CHECK(tightestTurnOf(*bench.stage, "cab") < 0.6);
}

TEST_CASE("People get into an imported car that is a closed shell, and ride inside it", "[stage][vehicles]") {
    const TempFolder folder;
    writeShell(folder);
    const std::string model = GENERATE("man", "child");
    const Scene scene = sceneOf(fmt::format(R"(<model id="shell" file="shell.obj"/>
        <actor id="cab" model="shell" set="true"><path><AP p0="0 0 0" until="a.in.leave"/><AP p0="0 0 10"/></path></actor>
        <actor id="a" model="{}"><path><AP p0="4 0 0"/><sit id="in" target="cab"/></path></actor>)",
                                            model));
    const Stage stage = stageOf(scene, folder.path());
    INFO(warningsOf(scene, stage));
    CHECK(warningsOf(scene, stage).empty());
    const Bounds inside{{0, 0.15, 7.9}, {0.9, 1.5, 12.1}};
    for (const char* part : {"a:head", "a:hips", "a:foot_l"}) {
        const Vec3 place = placeOf(stage, part, stage.duration);
        CAPTURE(model, part, place.x, place.y, place.z);
        CHECK(inside.meets({place, place}));
    }
}

TEST_CASE("Getting into a parked shell gets no warning, but a mark inside it does", "[stage][vehicles]") {
    const TempFolder folder;
    writeShell(folder);
    const auto warningsFor = [&](const std::string& step) {
        const Scene scene = sceneOf(R"(<model id="shell" file="shell.obj"/><actor id="cab" model="shell" set="true"/>
            <actor id="a" model="man"><path><AP p0="4 0 0"/>)" +
                                    step + "</path></actor>");
        return warningsOf(scene, stageOf(scene, folder.path()));
    };
    CHECK(warningsFor(R"(<sit target="cab"/>)").empty());
    CHECK(contains(warningsFor(R"(<AP p0="0.4 0 0"/>)"), "no room to stand"));
}

TEST_CASE("Someone goes round a car that has driven up, to its nearer side", "[stage][vehicles]") {
    const TempFolder folder;
    writeShell(folder);
    const Vec3 start = GENERATE(Vec3(0.3, 0, 5), Vec3(-0.3, 0, -4), Vec3(-3, 0, 0));
    const Stage stage = stageOf(fmt::format(R"(<model id="shell" file="shell.obj"/>
        <actor id="cab" model="shell" set="true"><path cruise="6"><AP p0="0 0 -30"/><AP id="kerb" p0="0 0 0"/></path></actor>
        <actor id="a" model="man"><path><AP p0="{} 0 {}" until="cab.kerb"/><sit id="in" target="cab"/></path></actor>)",
                                            start.x, start.z),
                                folder.path());
    const double arrival = timeOf(stage, "a.in");
    CHECK(placeOf(stage, "a", arrival).x * start.x > 0);
    for (int step = 0; step <= 50; ++step) {
        const Vec3 place = placeOf(stage, "a", glm::mix(timeOf(stage, "cab.kerb"), arrival, step / 50.0));
        CHECK((std::abs(place.x) > 1 || std::abs(place.z) > 2.2));
    }
}

TEST_CASE("A car that is drawn on from its stop waits for whoever gets in", "[edit][vehicles]") {
    Workbench bench(
        R"(<actor id="cab" model="car"><path cruise="6"><AP p0="0 0 -15"/><AP id="kerb" p0="0 0 0"/></path></actor>
        <actor id="ada" model="woman"><path><AP p0="4 0 0" hold="8"/><sit id="in" target="cab"/></path></actor>)");
    bench.apply(drawMark(bench, bench.uid("cab"), {0, 0, 20}, GENERATE(true, false)));
    CHECK(problemsOf(*bench.stage).empty());
    CHECK(bench.when("cab.kerb.leave") > bench.when("ada.in.beat"));
}

TEST_CASE("A car that opens the scene at speed carries its driver, and gets a warning if it is made later",
          "[stage][vehicles]") {
    Workbench bench(
        R"(<actor id="cab" model="car"><path cruise="6"><AP id="far" p0="-16 0 4" speed="7"/><AP p0="0 0 4"/></path></actor>
        <actor id="ada" model="woman"><path><sit target="cab" hold="1"/></path></actor>
        <camera id="c" lens="18" position="-8 2 25"/><shot camera="c"/>)");
    CHECK(warningsOf(bench.scene, *bench.stage).empty());
    bench.apply(bench.scene.update(bench.uid("far"), [](Element& mark) { mark.setText("time", "2"); }));
    const Diagnostics found = review(bench.scene, *bench.stage);
    REQUIRE(found.size() == 1);
    CHECK(found.front().code == "flying-start");
    bench.apply(applyFix(bench.scene, must(found.front().fix)));
    CHECK(topSpeedOf(*bench.stage, "cab", 1.9, 2.1) < 0.2);
}

TEST_CASE("A car that waits until a plain time is boarded at that stop, however far off it started",
          "[stage][vehicles]") {
    const Stage stage = stageOf(
        R"(<actor id="cab" model="car"><path cruise="6" accel="2.5"><AP p0="-40 0 4"/><AP id="kerb" p0="0 0 4" until="22"/><AP p0="15 0 4"/></path></actor>
        <actor id="ada" model="woman"><path><AP p0="0 0 0" until="12"/><sit id="in" target="cab"/></path></actor>)");
    CHECK(problemsOf(stage).empty());
    CHECK(timeOf(stage, "ada.in.beat") < 22);
}

TEST_CASE("Someone who gets out after a ride has both feet under them", "[stage][vehicles]") {
    const Stage stage = stageOf(
        R"(<actor id="cab" model="car"><path cruise="6" accel="2.5"><AP p0="-16 0 4"/><AP id="kerb" p0="-3.2 0 3.75"/></path></actor>
        <actor id="ada" model="woman"><path><sit id="in" target="cab" until="cab.kerb+0.3"/><AP p0="2 0 0"/></path></actor>)");
    for (int tenth = 0; tenth < 40; ++tenth) {
        const double time = timeOf(stage, "ada.in.leave") + tenth / 10.0;
        CAPTURE(time);
        CHECK(glm::distance(placeOf(stage, "ada:foot_l", time), placeOf(stage, "ada:foot_r", time)) < 0.85);
        CHECK(placeOf(stage, "ada:hips", time).y > 0.6);
    }
}

TEST_CASE("Marks that were at a parked car stay there when it is given a drive", "[edit][vehicles]") {
    Workbench bench(R"(<actor id="cab" model="car"/>
        <actor id="ada" model="woman"><path><AP id="m" at="cab" p0="3 0 1" hold="4"/><sit id="in" target="cab"/></path></actor>)");
    bench.apply(drawMark(bench, bench.uid("cab"), {2, 0, 20}));
    CHECK(problemsOf(*bench.stage).empty());
    CHECK(glm::distance(placeOf(*bench.stage, "ada", 3), Vec3(3, 0, 1)) < 0.01);
    CHECK(glm::length(placeOf(*bench.stage, "cab", bench.when("ada.in.beat"))) < 0.01);
    CHECK(contains(bench.xml(), R"(at="cab.m1")"));
}

TEST_CASE("A passenger who is given an action waits for the car to stop", "[edit][vehicles]") {
    Workbench bench(
        R"(<actor id="cab" model="car"><path cruise="6"><AP p0="0 0 -20"/><AP id="kerb" p0="0 0 0"/></path></actor>
        <actor id="ada" model="woman"><path><sit id="in" target="cab" hold="1"/></path></actor>
        <actor id="mug" model="mug" position="5 0 1"/>)");
    bench.apply(addAction(bench, {bench.uid("ada")}, {kinds::take}, bench.uid("mug")));
    CHECK(problemsOf(*bench.stage).empty());
    CHECK(bench.when("ada.in.leave") > bench.when("cab.kerb"));
}

TEST_CASE("A car does not wait for a driver who starts in it", "[edit][vehicles]") {
    Workbench bench(
        R"(<actor id="cab" model="car"/><actor id="ada" model="woman"><path><sit target="cab" hold="1"/></path></actor>)");
    bench.apply(drawMark(bench, bench.uid("cab"), {0, 0, 20}));
    CHECK(placeOf(*bench.stage, "cab", 1).z > 0.5);
}

TEST_CASE("A passenger who is drawn on from her seat waits for the car to stop, and coverage shows her get out",
          "[edit][vehicles]") {
    Workbench bench(
        R"(<actor id="cab" model="car"><path cruise="6"><AP p0="0 0 -20"/><AP id="kerb" p0="0 0 0"/></path></actor>
        <actor id="ada" model="woman"><path><sit id="in" target="cab" hold="1"/></path></actor>
        <actor id="ben" model="man" position="7 0 1"/>)");
    bench.apply(drawMark(bench, bench.uid("ada"), {5.7, 0, 1}));
    CHECK(problemsOf(*bench.stage).empty());
    CHECK(bench.when("ada.in.leave") > bench.when("cab.kerb"));

    const Element line = Element::make(kinds::say)
                             .set(prop::speaker, {"ben"})
                             .set(prop::listener, {"ada"})
                             .set(prop::lineText, "At last.")
                             .set(prop::lineStart, required(parseTime("ada.in.leave+7")));
    bench.apply(bench.scene.add(line));
    bench.apply(required(coverAsStaged(bench)));
    CHECK(bench.stage->actors[must(bench.stage->cameraAt(bench.when("ada.in.leave+1.5")))].id == "cab_full2");
    CHECK(review(bench.scene, *bench.stage).empty());
}

} // namespace hitmark::test
