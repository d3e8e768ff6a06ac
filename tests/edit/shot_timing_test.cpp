#include "edit/camera_edits.h"
#include "edit/element_edits.h"
#include "edit/order_edits.h"
#include "edit/staged_coverage.h"
#include "io/export/shot_table.h"
#include "stage/features/say/schema.h"
#include "stage/features/shot/schema.h"
#include "support/camera_view.h"
#include "support/workbench.h"

namespace hitmark::test {

namespace {

/// Ada speaks from 1 s, for so many seconds.
std::string speechOf(double seconds, const std::string& reaction = "b") {
    return talkers + fmt::format(R"(<say id="long" actor="ada" text="Well." voice="none" start="1" end="{}"/>
        <camera id="a"><frame subject="ada" size="close"/></camera><camera id="b"><frame subject="ben" size="close"/></camera>
        <shot camera="a" reaction="{}" note="She explains."/>)",
                                 1 + seconds, reaction);
}

std::string cutOf(const Stage& stage) {
    std::string cut;
    for (const Shot& shot : stage.shots) {
        cut += fmt::format("{}@{:g} ", stage.actors[shot.camera].id, shot.start);
    }
    return cut;
}

} // namespace

TEST_CASE("A shot cuts to its reaction in the middle of a long line, once for each 7 s", "[edit][framing]") {
    CHECK(cutOf(stageOf(speechOf(4.9))) == "a@0 ");
    CHECK(cutOf(stageOf(speechOf(6))) == "a@0 b@3 a@5 ");
    CHECK(cutOf(stageOf(speechOf(12))) == "a@0 b@6 a@8 ");
    CHECK(cutOf(stageOf(speechOf(13))) == "a@0 b@4 a@6 b@9 a@11 ");
    CHECK(cutOf(stageOf(speechOf(13, "a"))) == "a@0 ");
    CHECK(contains(problemsOf(stageOf(speechOf(2, "ben"))), "'ben' is not a camera"));
}

TEST_CASE("Only the part of a line that is in the shot counts toward a reaction", "[edit][framing]") {
    CHECK(cutOf(stageOf(speechOf(13) + R"(<shot camera="b" start="9"/>)")) == "a@0 b@4 a@6 b@9 ");
    CHECK(cutOf(stageOf(speechOf(13) + R"(<shot camera="b" start="5"/>)")) == "a@0 b@5 ");
}

TEST_CASE("A reaction is listed as a shot, with the note said once", "[edit][framing]") {
    const Stage stage = stageOf(speechOf(8));
    const std::vector<ListedShot> shots = listShots(stage, {0, stage.lastFrame()});
    REQUIRE(shots.size() == 3);
    CHECK(shots[1].subject == "Ben");
    CHECK(shots[1].length == Approx(2));
    CHECK(shots[0].note + shots[1].note + shots[2].note == "She explains.");
}

TEST_CASE("A cut on a reaction is a new shot, and deleting its camera leaves the shot whole", "[edit][framing]") {
    Workbench bench(speechOf(6));
    bench.time = 3;
    CHECK(cutOf(stageOf(cutTo(bench, "b").scene)) == "a@0 b@3 ");
    bench.apply(deleteElements(bench, {bench.uid("b")}));
    CHECK(cutOf(*bench.stage) == "a@0 ");
    CHECK(!contains(bench.xml(), "reaction"));
}

TEST_CASE("A covered line that is rewritten at length gets a reaction, and loses it again", "[edit][framing]") {
    Workbench bench(talkers + R"(<say actor="ben" text="You are late." start="2"/>
        <say id="why" actor="ada" text="The train stopped."/><say actor="ben" text="It often does."/>)");
    bench.apply(required(coverAsStaged(bench)));
    const std::string before = cutOf(*bench.stage);
    const auto rewrite = [&](const std::string& text) {
        bench.apply(bench.scene.update(bench.uid("why"), [&](Element& line) { line.setText("text", text); }));
    };
    rewrite("The train stopped outside the city, and we sat there in the dark for two whole hours, and nobody would "
            "come and tell us why.");
    const double middle = std::midpoint(bench.when("why"), bench.when("why.end"));
    CHECK(bench.stage->actors[must(bench.stage->cameraAt(middle))].id == "ben_over_ada");
    CHECK(bench.stage->actors[must(bench.stage->cameraAt(bench.when("why.end")))].id == "ada_over_ben");
    CHECK(warningsOf(bench.scene, *bench.stage).empty());
    rewrite("The train stopped.");
    CHECK(cutOf(*bench.stage) == before);
}

TEST_CASE("A shot with a shortest length gives its place to the next, with no warning", "[edit][framing]") {
    const auto cutWith = [](double next) {
        const Scene scene =
            sceneOf(fmt::format(R"(<actor id="a" model="box"/><cue id="q" time="{}"/><cue id="end" time="9"/>
            <camera id="x" position="0 0 5"/><camera id="y" position="0 0 7"/><camera id="z" position="0 0 9"/>
            <shot camera="x"/><shot camera="y" start="3" shortest="1.2"/><shot camera="z" start="q"/>)",
                                next));
        const Stage stage = stageOf(scene);
        return cutOf(stage) + warningsOf(scene, stage);
    };
    CHECK(cutWith(4.2) == "x@0 y@3 z@4.2 ");
    CHECK(cutWith(4.1) == "x@0 z@3 ");
    CHECK(cutWith(2) == "x@0 z@3 ");
    const Stage stage = stageOf(
        speechOf(2) + R"(<shot camera="a" start="2" shortest="1" note="He winces."/><shot camera="b" start="2.5"/>)");
    CHECK(stage.shots.back().note == "He winces.");
}

TEST_CASE("A note that shortens the walk to a car leaves no flash of the master", "[edit][framing]") {
    Workbench bench(R"(<actor id="cab" model="car" position="0 0 -9" euler="0 90 0"/><actor id="ben" model="man"/>
        <actor id="ada" model="woman"><path><AP p0="1.2 0 0" until="bye.end"/><sit id="in" target="cab"/></path></actor>
        <say actor="ben" text="So that is settled."/><say id="bye" actor="ada" text="It is, and I am glad of it."/>)");
    bench.apply(required(coverAsStaged(bench)));
    const std::size_t shots = bench.stage->shots.size();
    for (const double gap : {6.0, 5.0, 4.4, 4.0, 3.6, 3.0}) {
        bench.apply(bench.scene.update(bench.uid("cab"), [&](Element& cab) { cab.set(prop::position, unitZ * -gap); }));
        CHECK(warningsOf(bench.scene, *bench.stage).empty());
    }
    CHECK(bench.stage->shots.size() == shots - 1);
}

TEST_CASE("A passenger who calls out on the way is seen to come, and so is what they call out at", "[edit][framing]") {
    Workbench bench(R"(<actor id="top" model="table"/><actor id="mug" model="mug" parent="top" position="-0.5 0.75 0"/>
        <actor id="cab" model="car"><path cruise="6" accel="3"><AP p0="-28 0 5"/><AP id="kerb" p0="-1 0 5"/></path></actor>
        <actor id="ben" model="man"><path><AP p0="-4 0 -1"/><take id="get" target="mug"/></path></actor>
        <actor id="ada" model="woman"><path><sit target="cab" until="cab.kerb+0.5"/><AP id="m" at="top" p0="-1 0 1.5"/></path></actor>
        <say actor="ada" text="That is mine." start="ben.get.beat"/><say actor="ben" text="Is it?" start="ada.m"/>)");
    bench.apply(required(coverAsStaged(bench)));
    for (const double x : {0.0, 3.0}) {
        bench.apply(bench.scene.update(bench.uid("top"), [&](Element& top) { top.set(prop::position, unitX * x); }));
        const auto nameAt = [&](double time) { return required(bench.stage->shotAt(time)).name; };
        CHECK(nameAt(1) == "cab_full");
        CHECK(nameAt(bench.when("ben.get.beat")) == "ben_full");
        CHECK(nameAt(bench.when("ada.m") - 1) == "master");
        CHECK(!contains(warningsOf(bench.scene, *bench.stage), "shot '"));
    }
}

TEST_CASE("A shot that takes the place of another is not made late for its line", "[edit][framing]") {
    CHECK(cutOf(stageOf(speechOf(2) +
                        R"(<shot camera="a" start="2" shortest="1"/><shot camera="b" start="long-0.2"/>)")) ==
          "a@0 b@0.8 ");
}

TEST_CASE("A thing that is fetched as a car drives up is seen, and so is the car", "[edit][framing]") {
    const double road = GENERATE(14.0, 22.0, 45.0);
    Workbench bench(
        fmt::format(R"(<actor id="top" model="table"/><actor id="mug" model="mug" parent="top" position="-0.5 0.75 0"/>
        <actor id="cab" model="car"><path cruise="6" accel="3"><AP p0="{} 0 6"/><AP id="kerb" p0="0 0 6"/></path></actor>
        <actor id="ben" model="man" position="-1 0 2.5"/>
        <actor id="ada" model="woman"><path><AP p0="-4 0 -1"/><take id="get" target="mug"/><AP id="m" p0="-1 0 1.3"/></path></actor>
        <say actor="ada" text="Here you are." start="ada.m" not-before="cab.kerb+1"/><say actor="ben" text="Thanks."/>)",
                    -road));
    const Snapshot uncovered = bench;
    bench.apply(required(coverAsStaged(bench)));
    const auto nameAt = [&](double time) { return required(bench.stage->shotAt(time)).name; };
    CHECK(nameAt(1) == "cab_full");
    CHECK(nameAt(bench.when("ada.get.beat")) == "ada_full");
    CHECK((road < 40 || nameAt(bench.when("cab.kerb-0.5")) == "cab_full"));
    CHECK(warningsOf(bench.scene, *bench.stage).empty());

    const Scene covered = withRetimedShotsInPlace(uncovered.scene, *uncovered.stage, bench.scene, *bench.stage);
    bench.apply(covered.update(bench.all(kinds::mark).front(), [](Element& mark) { mark.setText("hold", "4"); }));
    CHECK(nameAt(bench.when("ada.get.beat")) == "ada_full");
    CHECK(nameAt(bench.when("cab.kerb-0.5")) == "cab_full");
}

TEST_CASE("A car that stops dead in the picture is warned of, and its fix has it brake", "[edit][framing]") {
    Workbench bench(
        R"(<actor id="cab" model="car"><path cruise="6" accel="3"><AP p0="-20 0 0"/><AP p0="0 0 0" speed="6"/></path></actor>
        <camera id="c"><frame subject="cab" size="wide" time="8"/></camera><shot camera="c"/><cue id="end" time="8"/>)");
    const Diagnostics found = review(bench.scene, *bench.stage);
    REQUIRE(found.size() == 1);
    CHECK(found.front().code == "dead-stop");
    bench.apply(applyFix(bench.scene, must(found.front().fix)));
    CHECK(review(bench.scene, *bench.stage).empty());
}

TEST_CASE("A car still brakes at the end if someone walks on after it would have got there", "[edit][framing]") {
    for (const double walk : {2.0, 3.5, 4.5, 5.5, 6.5}) {
        Workbench bench(fmt::format(R"(<actor id="cab" model="car"><path cruise="6" accel="2.5">
            <AP p0="0 0 -4" until="bye.end"/><AP id="off" p0="20 0 -4"/></path></actor><actor id="ben" model="man"/>
            <actor id="ada" model="woman"><path><AP p0="1.2 0 0" until="bye.end"/><AP p0="{} 0 0"/></path></actor>
            <say actor="ben" text="There it goes."/><say id="bye" actor="ada" text="So it does."/>)",
                                    1.2 + walk));
        bench.apply(required(coverAsStaged(bench)));
        const double arrival = bench.when("cab.off");
        const bool isFast = topSpeedOf(*bench.stage, "cab", arrival - 0.05, arrival) > 1;
        CHECK((!isFast || arrival > bench.stage->duration - 0.05));
    }
}

} // namespace hitmark::test
