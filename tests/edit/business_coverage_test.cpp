#include "edit/element_edits.h"
#include "edit/kept_cameras.h"
#include "edit/staged_coverage.h"
#include "stage/features/frame/frame.h"
#include "stage/features/frame/subject.h"
#include "stage/features/path/schema.h"
#include "stage/review/review.h"
#include "stage/review/view_review.h"
#include "support/camera_view.h"
#include "support/workbench.h"

namespace hitmark::test {

TEST_CASE("The master takes the way to a hand-over once a note makes that long", "[edit][framing]") {
    Workbench bench(
        R"(<actor id="top" model="table"/><actor id="seat" model="chair" position="-1.18 0 0" euler="0 90 0"/>
        <actor id="mug" model="mug" position="-0.5 0.75 0.12"/>
        <actor id="ben" model="man" position="-0.6 0 1"/>
        <actor id="ada" model="woman"><path><sit target="seat" until="here.end"/><take id="take" target="mug"/>
            <give id="give" item="mug" target="ben"/></path></actor>
        <say actor="ben" text="Is there any tea?"/><say id="here" actor="ada" text="Take mine."/>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK(cameraIdAt(bench, bench.when("ada.take.beat")) == "ada_and_ben");
    bench.apply(
        bench.scene.update(bench.uid("mug"), [](Element& mug) { mug.set(prop::position, Vec3(0.6, 0.75, 0.2)); }));
    CHECK(cameraIdAt(bench, bench.when("here.end+1")) == "master");
    CHECK(cameraIdAt(bench, bench.when("ada.take.beat")) == "ada_full");
    CHECK(cameraIdAt(bench, bench.when("ada.give.beat")) == "ada_and_ben");
}

TEST_CASE("A fetch between two lines is seen, wherever a note puts the thing", "[edit][framing]") {
    Workbench bench(R"(<actor id="hut" model="box" position="0 2 -8" scale="8 4 4" set="true"/>
        <actor id="top" model="table" position="3 0 -1"/><actor id="book" model="book" parent="top" position="0 0.75 0.2"/>
        <actor id="ben" model="man"/>
        <actor id="ada" model="woman"><path><AP p0="1.2 0 0.5" until="ask.end"/><take id="take" target="book"/>
            <give id="give" item="book" target="ben"/></path></actor>
        <say actor="ada" text="You called?" start="2"/><say id="ask" actor="ben" text="Bring me that book."/>
        <say actor="ada" text="Here." start="ada.give.beat"/>)");
    bench.apply(required(coverAsStaged(bench)));
    const Vec3 opening = placeOf(*bench.stage, "master", 0);
    for (const Vec3& place : {Vec3(3, 0, -1), Vec3(4, 0, 2.5), Vec3(-3.5, 0, -2)}) {
        const Snapshot before = bench;
        bench.apply(bench.scene.update(bench.uid("top"), [&](Element& top) { top.set(prop::position, place); }));
        bench.apply(withCamerasKept(before.scene, *before.stage, bench));
        CAPTURE(place.x, place.z);
        const double beat = bench.when("ada.take.beat");
        REQUIRE(cameraIdAt(bench, beat) == "ada_full");
        CHECK(placeOf(*bench.stage, "ada_full", beat).y > 1.4);
        CHECK(warningsOf(bench.scene, *bench.stage).empty());
        for (const double time : {bench.when("ask.end+0.5"), beat - 1.7}) {
            const CameraView going(*bench.stage, cameraIdAt(bench, time), time);
            CHECK(isInPicture(going.camera, going.eyes("ada")));
        }
    }
    // The errand's master is placed by itself, and to show the thing is no reason for a kept opening to move.
    CHECK(glm::distance(placeOf(*bench.stage, "master", 0), opening) < 0.5);
}

TEST_CASE("A closing master suits the shot before it, on whichever side a fetch has left the two", "[edit][framing]") {
    Workbench bench(R"(<actor id="hut" model="box" position="0 2 -9" scale="8 4 4" set="true"/>
        <actor id="top" model="table" position="-3 0 -2"/><actor id="book" model="book" parent="top" position="0 0.75 0.2"/>
        <actor id="ben" model="man"><path><AP id="m" p0="0 0 0" until="bye.end"/><AP p0="7 0 1"/></path></actor>
        <actor id="ada" model="woman"><path><AP p0="-1.4 0 0" until="ask.end"/><take target="book"/>
            <give id="give" item="book" target="ben.m"/></path></actor>
        <say actor="ada" text="You called?" start="2"/><say id="ask" actor="ben" text="Bring me that book."/>
        <say actor="ada" text="Here." start="ada.give.beat"/><say id="bye" actor="ben" text="I shall read it on the train."/>)");
    bench.apply(required(coverAsStaged(bench)));
    for (int turn = 0; turn < 8; ++turn) {
        const Vec3 place = yawRotation(0.3 + turn * pi / 4) * Vec3(0, 0, 3.6);
        bench.apply(bench.scene.update(bench.uid("top"), [&](Element& top) { top.set(prop::position, place); }));
        const std::string warnings = warningsOf(bench.scene, *bench.stage);
        CAPTURE(turn, warnings);
        CHECK_FALSE(contains(warnings, "crosses the line"));
        CHECK_FALSE(contains(warnings, "with their back"));
    }
}

TEST_CASE("One who sets off for a hand-over as they speak is not chased in close-up", "[edit][framing]") {
    Workbench bench(R"(<actor id="top" model="table"/><actor id="mug" model="mug" position="0.5 0.75 0.2"/>
        <actor id="seat" model="chair" position="-1.18 0 0" euler="0 90 0"/><actor id="ben" model="man" position="0.2 0 1.6"/>
        <actor id="ada" model="woman"><path><sit target="seat" until="here"/><take target="mug"/>
            <give id="give" item="mug" target="ben"/></path></actor>
        <say actor="ben" text="Is there any tea?"/><say actor="ada" text="There is."/><say actor="ben" text="I have to go."/>
        <say id="here" actor="ada" text="Then take this."/><say actor="ben" text="Thanks." start="ada.give.beat"/>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK_THAT(cameraIdAt(bench, bench.when("here+0.5")), Catch::Matchers::Matches("master|ada_and_ben"));
    CHECK(cameraIdAt(bench, bench.when("ada.give.beat")) == "ada_and_ben");
}

TEST_CASE("A sitter who has handed something over gets a fresh close-up, in case a child must get up for it",
          "[edit][framing]") {
    Workbench bench(R"(<actor id="top" model="table"/><actor id="mug" model="mug" position="-0.45 0.75 0.1"/>
        <actor id="seat" model="chair" position="-1.18 0 0" euler="0 90 0"/><actor id="ben" model="man" position="-0.6 0 1"/>
        <actor id="ada" model="woman"><path><sit target="seat" until="go.end"/><take target="mug"/>
            <give id="give" item="mug" target="ben"/></path></actor>
        <say actor="ben" text="Is there any tea?"/><say actor="ada" text="There is."/><say actor="ben" text="Good."/>
        <say id="ask" actor="ada" text="Will you stay?"/><say id="go" actor="ben" text="I have to go."/>
        <say id="last" actor="ada" text="Bring back the mug." start="ada.give.beat+2"/>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK(cameraIdAt(bench, bench.when("ask+0.5")) == "ada_close");
    CHECK(cameraIdAt(bench, bench.when("last+0.5")) == "ada_close2");
}

TEST_CASE("A handshake at the end of a long walk has its two-shot, even after a single line", "[edit][framing]") {
    Workbench bench(R"(<actor id="ben" model="man"/><say id="hi" actor="ben" to="ada" text="Over here."/>
        <actor id="ada" model="woman"><path><AP p0="11 0 0" until="hi.end"/><greet id="shake" target="ben"/></path></actor>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK(cameraIdAt(bench, bench.when("hi.end+2")) == "master");
    CHECK(cameraIdAt(bench, bench.when("ada.shake.beat")) == "ada_and_ben");
}

TEST_CASE("Coverage leaves a long walk after the last line to the master, and cuts in for the handshake",
          "[edit][framing]") {
    Workbench bench(R"(<actor id="ben" model="man" euler="0 90 0"/>
        <actor id="ada" model="woman"><path cruise="0.4"><AP p0="4.5 0 0" until="bye.end"/><greet id="shake" target="ben"/></path></actor>
        <say actor="ben" text="So that is settled."/><say id="bye" actor="ada" text="It is, and I am glad of it."/>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK(cameraIdAt(bench, bench.when("bye.end+3")) == "master");
    CHECK(cameraIdAt(bench, bench.when("ada.shake.beat")) == "ada_and_ben");
}

TEST_CASE("Coverage shows a thing that is fetched, rather than the other getting out of a car", "[edit][framing]") {
    Workbench bench(
        R"(<actor id="cab" model="car"><path cruise="6" accel="5"><AP p0="-13 0 4"/><AP id="kerb" p0="0 0 4"/></path></actor>
        <actor id="top" model="table" position="2 0 -2"/><actor id="mug" model="mug" parent="top" position="0 0.75 0.2"/>
        <actor id="ben" model="man"><path><AP p0="-2 0 -2"/><take id="get" target="mug"/><AP p0="1 0 -0.5"/></path></actor>
        <actor id="ada" model="woman"><path><sit target="cab" until="cab.kerb+0.5"/><AP id="m" p0="0.5 0 0.8"/></path></actor>
        <say actor="ada" text="Is that my tea?" start="ada.m"/><say actor="ben" text="It was."/>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK(cameraIdAt(bench, 0) == "cab_full");
    CHECK(cameraIdAt(bench, bench.when("ben.get.beat")) == "ben_full");
}

TEST_CASE("The shot of a fetch does not wait for one who stays there to talk", "[edit][framing]") {
    Workbench bench(
        R"(<actor id="top" model="table" position="0 0 1"/><actor id="mug" model="mug" parent="top" position="0 0.75 -0.2"/>
        <actor id="ben" model="man"><path><AP p0="0 0 -3"/><take id="get" target="mug" until="no.end"/><AP p0="3 0 0"/></path></actor>
        <actor id="ada" model="woman"><path><AP p0="0 0 12"/><AP id="m" p0="0 0 2.2"/></path></actor>
        <say actor="ada" text="Is that my tea?" start="ada.m"/><say id="no" actor="ben" text="It was."/>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK(problemsOf(*bench.stage).empty());
    CHECK(cameraIdAt(bench, bench.when("ben.get.beat")) == "ben_full");
    CHECK(cameraIdAt(bench, bench.when("ben.get.beat+2.5")) == "master");
}

TEST_CASE("Coverage shows a getting out and a fetch that come between two lines", "[edit][framing]") {
    Workbench bench(
        R"(<actor id="cab" model="car"><path cruise="6" accel="3"><AP p0="-16 0 4"/><AP id="kerb" p0="-4 0 4"/></path></actor>
        <actor id="top" model="table" position="1 0 -1"/><actor id="mug" model="mug" parent="top" position="0 0.75 0.2"/>
        <actor id="ben" model="man" position="3 0 0"/>
        <actor id="ada" model="woman"><path><sit id="in" target="cab" until="cab.kerb+0.3"/><take id="get" target="mug"/>
        <give id="g" item="mug" target="ben"/></path></actor>
        <say actor="ben" text="Officer, my tea is over there." start="cab.kerb+0.5"/><say actor="ada" text="Here." start="ada.g.beat"/>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK(problemsOf(*bench.stage).empty());
    CHECK(cameraIdAt(bench, bench.when("ada.in.leave+2")) == "cab_full2");
    CHECK(cameraIdAt(bench, bench.when("ada.get.beat")) == "ada_full");
    CHECK(cameraIdAt(bench, bench.when("ada.g.beat")) == "ada_and_ben");
}

TEST_CASE("A fetch is seen the way that the master looks, and the hand-over from before the hands go out",
          "[edit][framing]") {
    Workbench bench(fmt::format(
        R"(<actor id="top" model="table" position="-2 0 1.5" euler="0 {} 0"/><actor id="mug" model="mug" parent="top" position="0 0.75 0"/>
        <actor id="ben" model="man"><path><AP p0="-6 0 4"/><AP id="m" p0="0 0 3.4"/></path></actor>
        <actor id="ada" model="woman"><path><AP p0="0 0 0"/><take id="get" target="mug"/><give id="g" item="mug" target="ben.m"/></path></actor>
        <say actor="ada" text="Here is your tea." start="ada.g.beat"/><say actor="ben" text="At last."/>)",
        GENERATE(0, 70)));
    bench.apply(required(coverAsStaged(bench)));
    const double cut = bench.stage->shots[1].start;
    CHECK(glm::dot(horizontal(CameraView(*bench.stage, "ada_full", cut).camera.forward()),
                   CameraView(*bench.stage, "master", cut).camera.forward()) > 0);
    CHECK(cameraIdAt(bench, bench.when("ada.g.beat-0.7")) == "ada_and_ben");
}

TEST_CASE("Coverage opens on one who fetches a thing before the talk", "[edit][framing]") {
    Workbench bench(
        R"(<actor id="top" model="table" position="-6 0 -2"/><actor id="mug" model="mug" parent="top" position="0 0.75 0.2"/>
        <actor id="ben" model="man"/>
        <actor id="ada" model="woman"><path><AP p0="-8 0 1"/><take id="get" target="mug"/><AP id="m" p0="-1.2 0 0"/></path></actor>
        <say actor="ada" text="Here is your tea." start="ada.m"/><say actor="ben" text="At last."/>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK(review(bench.scene, *bench.stage).empty());
    const double beat = bench.when("ada.get.beat");
    CHECK(cameraIdAt(bench, beat) == "ada_full");
    CHECK(CameraView(*bench.stage, "ada_full", beat).placeOf(placeOf(*bench.stage, "mug", beat)).x ==
          Approx(0.5).margin(0.3));
    CHECK(cameraIdAt(bench, bench.when("ada.m") - 1) == "master");
}

TEST_CASE("A hand-over has its two-shot when more follows in the same silence, and the giver turns to talk on",
          "[edit][framing]") {
    Workbench bench(
        R"(<actor id="top" model="table" position="-1.3 0 2.5"/><actor id="mug" model="mug" parent="top" position="0 0.75 -0.2"/>
        <actor id="couch" model="sofa" position="-2.5 0 -1.5"/>
        <actor id="ben" model="man"><path><AP id="m" p0="2.8 0 1.2" until="ask.end"/><sit id="down" target="couch"/></path></actor>
        <actor id="ada" model="woman"><path><AP p0="0 0 0" until="ask.end"/><take id="get" target="mug"/>
            <give id="g" item="mug" target="ben.m"/></path></actor>
        <say actor="ada" text="Who is there?"/><say id="ask" actor="ben" text="Only someone who wants tea."/>
        <say actor="ben" text="Lovely." start="ben.down.beat"/><say id="last" actor="ada" text="There is no milk."/>)");
    bench.apply(required(coverAsStaged(bench)));
    for (const double z : {-1.5, -3.5}) {
        bench.apply(bench.scene.update(bench.uid("couch"),
                                       [&](Element& couch) { couch.set(prop::position, Vec3(-2.5, 0, z)); }));
        CHECK(cameraIdAt(bench, bench.when("ada.get.beat")) == "ada_full");
        CHECK(cameraIdAt(bench, bench.when("ada.g.beat")) == "ada_and_ben");
        CHECK(cameraIdAt(bench, bench.when("ben.down.beat-1")) == "ben_full");
        const double time = bench.when("last");
        const Transform ada = frameAt(*bench.stage, "ada", time);
        CHECK(angleBetween(ada.rotation * unitZ, horizontal(placeOf(*bench.stage, "ben", time) - ada.position)) < 0.2);
        CHECK(review(bench.scene, *bench.stage).empty());
    }
    const std::size_t marks = bench.all(kinds::mark).size();
    bench.apply(required(coverAsStaged(bench)));
    CHECK(bench.all(kinds::mark).size() == marks);
}

TEST_CASE("An opening out of doors has the thing to be fetched, and not the one who is yet to set off",
          "[edit][framing]") {
    Workbench bench(fmt::format(R"(<actor id="hut" model="box" position="0 2 -9" scale="8 4 4" set="true"/>
        <actor id="top" model="table" position="-2.5 0 -1"/><actor id="mug" model="mug" parent="top" position="0 0.75 0.2"/>
        <actor id="ada" model="woman"><path><AP p0="0 0 0" until="ask.end"/><take target="mug"/><give id="g" item="mug" target="ben.m"/></path></actor>
        <actor id="ben" model="man"><path><AP p0="{}" hold="2"/><AP id="m" p0="1.8 0 0.5"/></path></actor>
        <say id="ask" actor="ben" text="Is that my mug?" start="ben.m"/><say actor="ada" text="It is." start="ada.g.beat"/>)",
                                GENERATE("5 0 -1", "5 0 2", "4 0 -3")));
    bench.apply(required(coverAsStaged(bench)));
    const CameraView view(*bench.stage, cameraIdAt(bench, 1), 1);
    CHECK(isInPicture(view.camera, placeOf(*bench.stage, "mug", 1)));
    CHECK_FALSE(isInPicture(view.camera, view.eyes("ben")));
}

TEST_CASE("Someone who gets up between two lines is seen to, though they go only a step", "[edit][framing]") {
    Workbench bench(R"(<actor id="seat" model="chair"/><actor id="ben" model="man" position="0.3 0 1.8"/>
        <actor id="ada" model="woman"><path><sit id="down" target="seat" until="ask.end"/><stand id="up"/></path></actor>
        <say actor="ada" text="Who is there?" start="2"/><say id="ask" actor="ben" text="Your landlord."/>
        <say actor="ada" text="Good evening." start="ask.end+3"/>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK(cameraIdAt(bench, bench.when("ada.up.beat-0.3")) == "master");
}

TEST_CASE("A sitter who stands to take a mug gets up on the side of the one that it is for, and he faces her",
          "[edit][actions]") {
    const double side = GENERATE(-1.0, 1.0);
    Workbench bench(fmt::format(R"(<wall points="1.6 0 -3; 1.6 0 3"/><actor id="top" model="table"/>
        <actor id="seat" model="chair" position="1.18 0 0" euler="0 -90 0"/><actor id="mug" model="mug" position="0.52 0.75 0"/>
        <actor id="ada" model="woman"><path><sit target="seat" until="ask.end"/><stand/><take target="mug"/>
            <give id="g" item="mug" target="ben.m"/></path></actor>
        <actor id="ben" model="man"><path><AP p0="-4 0 {0}"/><AP id="m" at="top" p0="0.2 0 {0}" toward="top"/></path></actor>
        <say id="ask" actor="ben" text="Is there any tea?" start="ben.m"/><say actor="ada" text="Here." start="ada.g.beat"/>)",
                                0.8 * side));
    bench.apply(required(coverAsStaged(bench)));
    const double beat = bench.when("ada.g.beat");
    CHECK(beat < bench.when("ask.end") + 7);
    const Transform ben = frameAt(*bench.stage, "ben", beat);
    CHECK(angleBetween(ben.rotation * unitZ, placeOf(*bench.stage, "ada", beat) - ben.position) < 0.3);
}

TEST_CASE("One who has turned to watch is still walked round", "[edit][routes]") {
    Workbench bench(
        R"(<actor id="top" model="table" position="-2 0 0"/><actor id="mug" model="mug" parent="top" position="0.5 0.75 0"/>
        <actor id="ada" model="woman" position="0.2 0 0"/>
        <actor id="ben" model="man"><path><AP p0="2 0 0" until="ask.end"/><take id="get" target="mug" until="bye.end"/>
            <AP p0="6 0 0"/></path></actor>
        <say id="ask" actor="ben" text="Is that my mug?"/><say actor="ada" text="It is." start="ben.get.beat+1"/>
        <say id="bye" actor="ben" text="Then I shall be off."/>)");
    bench.apply(required(coverAsStaged(bench)));
    const Transform ada = frameAt(*bench.stage, "ada", bench.when("bye"));
    CHECK((ada.rotation * unitZ).x < -0.8);
    for (int tenth = 0; tenth < 10 * bench.stage->duration; ++tenth) {
        CHECK(glm::distance(placeOf(*bench.stage, "ada", 0.1 * tenth), placeOf(*bench.stage, "ben", 0.1 * tenth)) >
              0.45);
    }
}

TEST_CASE("A long line after a hand-over has a reaction", "[edit][framing]") {
    Workbench bench(R"(<actor id="ben" model="man"/>
        <actor id="ada" model="woman"><path><AP p0="2 0 0" until="ask.end"/><greet id="g" target="ben"/></path></actor>
        <say actor="ada" text="Hello."/><say id="ask" actor="ben" text="Is it a deal?"/>
        <say actor="ada" text="It is." start="ada.g.beat+2"/>
        <say id="long" actor="ben" text="Then I had better tell you all about it, from the very start, and leave out nothing that happened on the way here."/>)");
    bench.apply(required(coverAsStaged(bench)));
    const double middle = (bench.when("long") + bench.when("long.end")) / 2;
    CHECK(cameraIdAt(bench, bench.when("long")) == "ben_close2");
    CHECK(cameraIdAt(bench, middle) == "ada_close2");
}

} // namespace hitmark::test
