#include "edit/element_edits.h"
#include "edit/mark_edits.h"
#include "edit/staged_coverage.h"
#include "edit/time_edits.h"
#include "stage/features/camera/camera.h"
#include "stage/features/camera/schema.h"
#include "stage/features/frame/frame.h"
#include "stage/review/review.h"
#include "stage/review/view_review.h"
#include "support/workbench.h"

namespace hitmark::test {

TEST_CASE("Coverage opens on whoever is there first, and shows a hand-over with both in the picture",
          "[edit][framing]") {
    Workbench bench(R"(<actor id="top" model="table" position="1 0 -1"/>
        <actor id="mug" model="mug" parent="top" position="0 0.75 0.3"/>
        <actor id="ada" model="woman"><path><AP p0="2.5 0 0"/><take target="mug"/><AP p0="1 0 0.3" until="offer"/>
            <give id="give" item="mug" target="ben.m"/></path></actor>
        <actor id="ben" model="man"><path><AP p0="-9 0 0.3"/><AP id="m" p0="-0.6 0 0.3"/></path></actor>
        <say id="ask" actor="ben" text="Is there any left?" start="ben.m"/><say actor="ada" text="A little."/>
        <say actor="ben" text="May I have it, then?"/><say id="offer" actor="ada" text="Here you are, it is still warm."/>
        <say actor="ben" text="Thank you." start="ada.give.beat+1.5"/>)");
    bench.apply(required(coverAsStaged(bench)));
    const auto shows = [&](const std::string& what, double time) {
        const Camera view = cameraOf(*bench.stage, must(bench.stage->cameraAt(time)), time, {16, 9});
        return isInPicture(view, placeOf(*bench.stage, what, time));
    };
    CHECK(contains(bench.xml(), R"(subject="ada" size="wide")"));
    CHECK(shows("ada:head", 0));
    for (const char* what : {"mug", "ada:head", "ben:head"}) {
        CHECK(shows(what, bench.when("ada.give.beat")));
    }
    // She steps up to him, rather than bow across the gap.
    const double beat = bench.when("ada.give.beat");
    CHECK(glm::distance(placeOf(*bench.stage, "ada", beat), placeOf(*bench.stage, "ben", beat)) < 1.25);
}

TEST_CASE("Coverage stays on a speaker, and cuts to both for what is done after the line", "[edit][framing]") {
    Workbench bench(
        R"(<actor id="ada" model="woman"><path><AP p0="1.5 0 0" until="bye.end+0.5"/><greet id="shake" target="ben"/></path></actor>
        <actor id="ben" model="man" euler="0 90 0"/>
        <say actor="ben" text="So that is settled."/><say id="bye" actor="ada" text="It is, and I am glad of it."/>
        <say actor="ben" text="Until Monday." start="ada.shake.leave"/>)");
    bench.apply(required(coverAsStaged(bench)));
    const auto cameraAt = [&](const char* time) {
        return bench.stage->actors[must(bench.stage->cameraAt(bench.when(time)))].id;
    };
    CHECK(cameraAt("bye.end") == "ada_over_ben");
    CHECK(cameraAt("ada.shake.beat") == "ada_and_ben");
}

TEST_CASE("Coverage turns someone who stays to talk away from the thing that they have taken", "[edit][framing]") {
    Workbench bench(R"(<actor id="top" model="table"/><actor id="mug" model="mug" parent="top" position="0 0.75 0.3"/>
        <actor id="ada" model="woman"><path><AP p0="0 0 2"/><take target="mug" until="bye.end"/><AP id="out" p0="-5 0 2"/></path></actor>
        <actor id="ben" model="man" position="1.5 0 2.5"/>
        <say actor="ben" text="Is that mine?" start="5"/><say id="bye" actor="ada" text="It was, until just now."/>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK(bench.stage->diagnostics.empty());
    const Transform ada = frameAt(*bench.stage, "ada", bench.when("bye.end"));
    CHECK(angleBetween(ada.rotation * unitZ, Vec3(1.5, 0, 2.5) - ada.position) < 0.05);
    CHECK(bench.when("ada.out") > bench.when("bye.end") + 3);
}

TEST_CASE("Coverage holds on a handshake after the last line, and the one who stays watches the other go",
          "[edit][framing]") {
    Workbench bench(
        R"(<actor id="ada" model="woman"><path><AP p0="0 0 1.6" until="bye.end+2.5"/><greet id="shake" target="ben"/>
        <AP p0="6 0 4"/></path></actor><actor id="ben" model="man"/>
        <say actor="ben" text="So that is settled."/><say id="bye" actor="ada" text="It is, and I am glad of it."/>)");
    bench.apply(required(coverAsStaged(bench)));
    const std::size_t shots = bench.stage->shots.size();
    bench.apply(required(coverAsStaged(bench)));
    CHECK(bench.stage->shots.size() == shots);
    const auto cameraAt = [&](double time) { return bench.stage->actors[must(bench.stage->cameraAt(time))].id; };
    CHECK(cameraAt(bench.when("ada.shake.beat")) == "ada_and_ben");
    const double later = bench.when("ada.shake.leave") + 4;
    CHECK(cameraAt(later) == "master");
    CHECK(yawOf(frameAt(*bench.stage, "ben:head", later).rotation * unitZ) ==
          Approx(yawOf(placeOf(*bench.stage, "ada", later))).margin(0.25));
}

TEST_CASE("Coverage turns whoever is there first to where the other will stand", "[edit][framing]") {
    Workbench bench(
        R"(<actor id="ada" model="woman"><path><AP p0="2 0 0"/><AP p0="0 0 0" until="bye.end"/></path></actor>
        <actor id="ben" model="man"><path><AP p0="0 0 -12"/><AP id="m" p0="-1.5 0 0"/></path></actor>
        <say actor="ben" text="Sorry I am late." start="ben.m"/><say id="bye" actor="ada" text="You always are."/>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK(angleBetween(frameAt(*bench.stage, "ada", bench.when("bye")).rotation * unitZ, -unitX) < 0.01);
}

TEST_CASE("Coverage takes a longer lens out of doors, unless the master finds no room", "[edit][framing]") {
    const std::string talk = R"(<actor id="ada" model="woman"/><actor id="ben" model="man" position="1.2 0 0"/>
        <say actor="ben" text="So that is settled."/><say actor="ada" text="It is."/>)";
    const std::string pen = R"(<actor id="n" model="box" position="0.6 2 -3" scale="8 4 1" set="true"/>
        <actor id="s" model="box" position="0.6 2 3" scale="8 4 1" set="true"/>
        <actor id="w" model="box" position="-3 2 0" scale="1 4 8" set="true"/>
        <actor id="e" model="box" position="4 2 0" scale="1 4 8" set="true"/>)";
    for (const auto& [set, lens] : {std::pair(std::string(), 30), {pen, 20}}) {
        Workbench bench(set + talk);
        bench.apply(required(coverAsStaged(bench)));
        CHECK(required(bench.scene.withId(kinds::camera, "master")).value(prop::lens) == lens);
    }
}

TEST_CASE("A line that a longer one overlaps keeps its tie to an action, which waits", "[edit][dialogue]") {
    Workbench bench(R"(<actor id="ben" model="man" euler="0 90 0"/>
        <actor id="ada" model="woman"><path><AP p0="1.5 0 0" until="long"/><greet id="shake" target="ben"/></path></actor>
        <say id="long" actor="ada" start="1" text="I have thought about it all week, and I have asked everyone that I know, and yes."/>
        <say id="reply" actor="ben" text="At last." start="ada.shake.beat+0.2"/>)");
    REQUIRE(bench.stage->diagnostics.size() == 1);
    bench.apply(applyFix(bench.scene, must(bench.stage->diagnostics.front().fix)));
    CHECK(problemsOf(*bench.stage).empty());
    CHECK(bench.when("reply") == Approx(bench.when("ada.shake.beat") + 0.2));
    CHECK(bench.when("reply") - bench.when("long.end") == Approx(0.4).margin(0.05));
}

TEST_CASE("Coverage turns a listener at a last mark that no line is tied to", "[edit][framing]") {
    Workbench bench(R"(<actor id="ada" model="woman"><path><AP p0="0 0 -2"/><AP p0="0 0 0"/></path></actor>
        <actor id="ben" model="man"><path><AP p0="-7 0 0"/><AP id="m" p0="-1.5 0 0"/></path></actor>
        <say actor="ben" text="Sorry I am late." start="ben.m"/><say id="bye" actor="ada" text="You always are."/>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK(angleBetween(frameAt(*bench.stage, "ada", bench.when("bye")).rotation * unitZ, -unitX) < 0.01);
}

TEST_CASE("Coverage ties two who talk to the thing that one of them is at", "[edit][framing]") {
    Workbench bench(R"(<actor id="cab" model="car" position="-6 0 0"/><actor id="top" model="table" position="2 0 0"/>
        <actor id="ada" model="woman"><path><AP at="top" p0="-1.1 0 0"/></path></actor>
        <actor id="ben" model="man"><path><AP at="cab" p0="1.5 0 0"/><AP id="m" at="cab" p0="5.3 0 0"/></path></actor>
        <say actor="ben" text="Sorry I am late." start="ben.m"/><say id="bye" actor="ada" text="You always are."/>)");
    bench.apply(required(coverAsStaged(bench)));
    bench.apply(bench.scene.update(bench.uid("top"), [](Element& top) { top.set(prop::position, Vec3(5, 0, 4)); }));
    const double time = bench.when("bye");
    CHECK(glm::distance(placeOf(*bench.stage, "ada", time), placeOf(*bench.stage, "ben", time)) ==
          Approx(1.6).margin(1e-3));
}

TEST_CASE("Coverage turns one who stays to watch an exit behind them", "[edit][framing]") {
    Workbench bench(R"(<actor id="ben" model="man"/>
        <actor id="ada" model="woman"><path><AP p0="1.2 0 0" until="bye.end"/><AP p0="-8 0 7"/></path></actor>
        <say actor="ben" text="So that is settled."/><say id="bye" actor="ada" text="It is, and I am glad of it."/>)");
    for (int run = 0; run < 2; ++run) {
        bench.apply(required(coverAsStaged(bench)));
        const auto facingAt = [&](double time) { return frameAt(*bench.stage, "ben", time).rotation * unitZ; };
        CHECK(angleBetween(facingAt(bench.when("bye.end")), unitX) < 0.01);
        CHECK(angleBetween(facingAt(bench.stage->duration), Vec3(-8, 0, 7)) < 0.05);
        CHECK(bench.stage->actors[0].path->markElements.size() == 2);
        CHECK(review(bench.scene, *bench.stage).empty());
    }
}

TEST_CASE("Covered, a first line waits for whichever of the two a note makes later", "[edit][framing]") {
    Workbench bench(
        R"(<actor id="ada" model="woman"><path><AP id="off" p0="3 0 0"/><AP id="m" p0="0 0 0"/></path></actor>
        <actor id="ben" model="man"><path><AP p0="-6 0 0"/><AP id="m" p0="-1.5 0 0"/></path></actor>
        <say id="hi" actor="ada" text="You are late." start="ben.m"/><say actor="ben" text="I am."/>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK(bench.when("hi") == Approx(bench.when("ben.m")));
    bench.apply(setMarkHold(bench.scene, {bench.uid("off")}, 4));
    REQUIRE(bench.when("ada.m") > bench.when("ben.m") + 2);
    CHECK(bench.when("hi") == Approx(bench.when("ada.m")));

    SECTION("and still goes where it is dragged") {
        const double earlier = bench.when("hi") - 1;
        bench.apply(retime(bench, {bench.uid("hi")}, [](double time) { return time - 1; }));
        CHECK(bench.when("hi") == Approx(earlier));
    }
    SECTION("or tied") {
        bench.apply(tie(bench, bench.uid("hi"), bench.uid("off"), MarkMoment::Arrival, 1));
        CHECK(bench.when("hi") == Approx(1));
    }
}

TEST_CASE("A master keeps its written side though a wall is close on that side", "[edit][framing]") {
    const Stage stage = stageOf(R"(<wall points="-3 0 -1.2; 3 0 -1.2; 3 0 4; -3 0 4" closed="true"/>
        <actor id="ada" model="woman" position="-1.3 0 0" euler="0 90 0"/><actor id="ben" model="man" position="1.3 0 0" euler="0 -90 0"/>
        <say actor="ada" text="Well?"/><say actor="ben" text="Well."/>
        <camera id="c" lens="20"><frame subject="ada" size="wide" side="right"/></camera>)");
    CHECK(placeOf(stage, "c", 0).z < 0);
}

TEST_CASE("A master that has no view from its written side says so", "[edit][framing]") {
    const Stage stage = stageOf(R"(<wall points="-3 0 -0.3; 3 0 -0.3; 3 0 5; -3 0 5" closed="true"/>
        <actor id="ada" model="woman" position="-0.7 0 0" euler="0 90 0"/><actor id="ben" model="man" position="0.7 0 0" euler="0 -90 0"/>
        <camera id="c" lens="20"><frame subject="ada" size="wide" side="right"/></camera>)");
    REQUIRE(stage.diagnostics.size() == 1);
    CHECK(stage.diagnostics.front().code == "wrong-side");
    CHECK(placeOf(stage, "c", 0).z > 0);
}

TEST_CASE("A master does not look past the side of a shelf", "[edit][framing]") {
    const Stage stage = stageOf(R"(<wall points="-3.25 0 -2.4; 3.3 0 -2.4; 3.3 0 2.6; -3.25 0 2.6" closed="true"/>
        <actor id="shelf" model="shelf" position="1.2 0 -2.16"/><actor id="bed" model="bed" position="-2.15 0 1.6" euler="0 90 0"/>
        <actor id="ada" model="woman" position="-0.4 0 -1.55" euler="0 35 0"/>
        <actor id="ben" model="man" position="0.95 0 0.4" euler="0 -145 0"/>
        <say actor="ada" text="Well?"/><say actor="ben" text="Well."/>
        <camera id="c" lens="20"><frame subject="ada" size="wide" side="right"/></camera>)");
    const Camera view = cameraOf(stage, actorNamed(stage, "c"), 0, {16, 9});
    CHECK(!isInPicture(view, {1.2, 1.4, -2}));
}

TEST_CASE("A sitter gets up on the side from which the walk is shorter", "[edit][actions]") {
    const Stage stage = stageOf(R"(<actor id="table" model="table"/>
        <actor id="chair" model="chair" position="-1.18 0 0" euler="0 90 0"/><wall points="-0.6 0 0.5; -0.6 0 4"/>
        <actor id="ada" model="woman"><path><sit id="sit" target="chair" hold="1"/><AP p0="2 0 0.3"/></path></actor>)");
    for (int step = 0; step < 40; ++step) {
        CHECK(placeOf(stage, "ada", stage.duration * step / 40).z < 0.35);
    }
}

TEST_CASE("Coverage leaves alone a wait that is written on the last mark of one who stays", "[edit][framing]") {
    Workbench bench(R"(<actor id="ben" model="man"><path><AP id="m" p0="0 0 0" until="15"/></path></actor>
        <actor id="ada" model="woman"><path><AP p0="1.2 0 0" until="bye.end"/><AP p0="-8 0 7"/></path></actor>
        <say actor="ben" text="So that is settled."/><say id="bye" actor="ada" text="It is, and I am glad of it."/>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK(bench.when("ben.m.leave") == Approx(15));
}

} // namespace hitmark::test
