#include "edit/camera_edits.h"
#include "edit/coverage.h"
#include "edit/element_edits.h"
#include "edit/framing_edits.h"
#include "edit/staged_coverage.h"
#include "edit/time_edits.h"
#include "stage/features/camera/schema.h"
#include "stage/features/frame/frame.h"
#include "stage/review/review.h"
#include "stage/review/view_review.h"
#include "support/recasts.h"
#include "support/workbench.h"

namespace hitmark::test {

namespace {

const std::string quarrel =
    R"(<actor id="ada" model="woman" euler="0 90 0"/><actor id="ben" model="man" position="1.3 0 0" euler="0 -90 0"/>
    <say actor="ben" text="Is that the last egg?"/><say actor="ada" text="It was."/><say actor="ben" text="I wrote my name on it."/>
    <say actor="ada" text="You wrote it on the shell."/><say actor="ben" text="Twelve. I am buying twelve."/>)";

Names camerasCutTo(const Stage& stage) {
    Names ids;
    std::ranges::transform(stage.shots, std::back_inserter(ids),
                           [&](const Shot& shot) { return stage.actors[shot.camera].id; });
    return ids;
}

} // namespace

TEST_CASE("A conversation is covered from a master in to close-ups, and the cuts follow a rewritten line",
          "[edit][framing]") {
    Workbench bench(quarrel);
    bench.apply(required(coverConversation(bench.scene)));
    const Names expected{"master", "ada_over_ben", "ben_over_ada", "ada_close", "ben_close"};
    CHECK(camerasCutTo(*bench.stage) == expected);
    CHECK(problemsOf(*bench.stage).empty());
    CHECK(review(bench.scene, *bench.stage).empty());

    bench.apply(withAttribute(bench.scene, "line2", "text", "It was, until about a minute ago."));
    CHECK(bench.stage->shots[2].start == Approx(bench.when("line3-0.2")));

    // Again, it makes no second set, and keeps what was noted.
    bench.apply(
        bench.scene.update(bench.stage->shots[3].element, [](Element& shot) { shot.setText("note", "She eats."); }));
    bench.apply(required(coverConversation(bench.scene)));
    CHECK(camerasCutTo(*bench.stage) == expected);
    CHECK(bench.scene.all(kinds::camera).size() == 5);
    CHECK(bench.stage->shots[3].note == "She eats.");
}

TEST_CASE("Three who talk, and one who talks alone, are covered too; nobody is not", "[edit][framing]") {
    const std::string third =
        R"(<actor id="cy" model="child" position="0.65 0 -1"/><say actor="cy" to="ada" text="I ate it."/>
        <say actor="ada" to="cy" text="Hush."/><say actor="cy" to="ben" text="Sorry, Ben."/>)";
    for (const std::string& body :
         {quarrel + third,
          std::string(R"(<actor id="a" model="man"/><say actor="a" text="Hello?"/><say actor="a" text="Anyone?"/>)")}) {
        Workbench bench(body);
        bench.apply(required(coverConversation(bench.scene)));
        CHECK_THAT(warningsOf(bench.scene, *bench.stage), Catch::Matchers::Equals(""));
        CHECK(bench.stage->shots.size() == bench.scene.all(kinds::say).size());
    }
    CHECK(contains(coverConversation(sceneOf("")).error(), "no conversation"));
}

TEST_CASE("The first two who talk get a whole set of cameras, and others only those that are cut to",
          "[edit][framing]") {
    Workbench bench(R"(<actor id="ada" model="woman"/><actor id="ben" model="man" position="1.3 0 0"/>
        <actor id="cy" model="man" position="0.65 0 -1"/>
        <say actor="ada" to="ben" text="Well?"/><say actor="cy" to="ada" text="He sold the cow."/>)");
    bench.apply(required(coverConversation(bench.scene)));
    CHECK(camerasCutTo(*bench.stage) == Names{"master", "cy_over_ada"});
    Names cameras;
    std::ranges::transform(bench.scene.all(kinds::camera), std::back_inserter(cameras), &Element::id);
    CHECK(cameras == Names{"master", "ada_over_ben", "ada_close", "ben_over_ada", "ben_close", "cy_over_ada"});
}

TEST_CASE("Two who only stand there turn to each other when they are covered", "[edit][framing]") {
    Workbench bench(
        R"(<actor id="actor1" name="Ada" model="woman" position="0 0 2"/><actor id="ben" model="man"><path><AP p0="1.5 0 2"/></path></actor>
        <say actor="actor1" text="Well?"/><say actor="ben" text="No."/>)");
    bench.apply(required(coverConversation(bench.scene)));
    CHECK(glm::distance(frameAt(*bench.stage, "actor1", 1).apply(unitZ), Vec3(1, 0, 2)) < 1e-6);
    CHECK(glm::distance(frameAt(*bench.stage, "ben", 1).apply(unitZ), Vec3(0.5, 0, 2)) < 1e-6);
    CHECK(camerasCutTo(*bench.stage) == Names{"master", "ben_over_ada"});
}

TEST_CASE("A deleted line takes its cut along, and a deleted speaker their cameras, but not the master",
          "[edit][framing]") {
    Workbench bench(quarrel);
    bench.apply(required(coverConversation(bench.scene)));
    bench.apply(deleteElements(bench, {bench.uid("line2")}));
    CHECK(camerasCutTo(*bench.stage) == Names{"master", "ben_over_ada", "ada_close", "ben_close"});
    bench.apply(deleteElements(bench, {bench.uid("ben")}));
    CHECK(camerasCutTo(*bench.stage) == Names{"master", "ada_close"});
    CHECK(bench.scene.all(kinds::camera).size() == 3);
    // Her line now opens the scene, which leaves the master a few frames.
    const Diagnostics left = review(bench.scene, *bench.stage);
    REQUIRE(left.size() == 1);
    CHECK(left[0].code == "flash-shot");
    bench.apply(applyFix(bench.scene, must(left[0].fix)));
    CHECK_THAT(warningsOf(bench.scene, *bench.stage), Catch::Matchers::Equals(""));
}

TEST_CASE("Cutting time out trims the shots at its two ends, and drops those between", "[edit][framing]") {
    Workbench bench(quarrel);
    bench.apply(required(coverConversation(bench.scene)));
    const double at = bench.when("line2-0.1");
    bench.apply(insertTime(bench, at, at - bench.when("line4.end+0.1")));
    CHECK(camerasCutTo(*bench.stage) == Names{"master", "ada_over_ben", "ada_close", "ben_close"});
    CHECK(bench.stage->shots[1].start == Approx(at - 0.1).margin(5e-4));
    CHECK(bench.stage->shots[2].start == Approx(at).margin(5e-4));
}

TEST_CASE("Coverage keeps its screen direction through a note, and flips with its side", "[edit][framing]") {
    const auto adaIsLeft = [](const Workbench& bench, const char* camera) {
        const Camera view = cameraOf(*bench.stage, bench.actorIndex(bench.uid(camera)), 1, {16, 9});
        const Vec3 right = view.pose.rotation * unitX;
        return glm::dot(placeOf(*bench.stage, "ben", 1) - placeOf(*bench.stage, "ada", 1), right) > 0;
    };
    Workbench free(quarrel + R"(<actor id="house" model="box" position="0 3 -12" scale="8 6 6"/>)");
    Workbench kept = free;
    free.apply(required(coverConversation(free.scene)));
    const bool wasLeft = adaIsLeft(free, "master");
    kept.apply(required(coverAsStaged(kept)));

    for (Workbench* bench : {&free, &kept}) {
        bench->apply(withAttribute(bench->scene, "house", "position", "0 3 12"));
    }
    REQUIRE(adaIsLeft(free, "master") != wasLeft);
    for (const char* camera : {"master", "ada_over_ben", "ben_over_ada", "ben_close"}) {
        CHECK(adaIsLeft(kept, camera) == wasLeft);
    }
    // The master is Ben's, who speaks first.
    for (const std::string side : {"left", "right"}) {
        kept.apply(kept.scene.update(kept.element(kept.uid("master")).children.front()->uid,
                                     [&](Element& frame) { frame.setText("side", side); }));
        CHECK(adaIsLeft(kept, "ada_over_ben") == (side == "right"));
    }
}

TEST_CASE("A preset stores its intention, and goes along with one who walks", "[edit][framing]") {
    Workbench bench(quarrel + R"(<actor id="cy" model="child"><path><AP p0="0 0 9"/><AP p0="6 0 9"/></path></actor>)");
    bench.apply(required(frameActor(bench, bench.uid("ada"), Framing::OverTheShoulder)));
    CHECK(contains(bench.xml(), R"(<frame subject="ada" size="medium" over="ben"/>)"));
    bench.time = 1;
    bench.apply(required(frameActor(bench, bench.uid("cy"), Framing::Close)));
    CHECK(contains(bench.xml(), R"(<frame subject="cy" size="close" follow="track"/>)"));
    // A tracking shot is ready for one who has no path yet.
    bench.time = 2;
    bench.apply(required(frameActor(bench, bench.uid("ben"), Framing::Tracking)));
    CHECK(contains(bench.xml(), R"(<frame subject="ben" size="full" follow="track"/>)"));
}

TEST_CASE("A move and a rack focus start at the playhead, and stay in their shot when it is re-timed",
          "[edit][framing]") {
    Workbench bench(quarrel);
    bench.apply(required(coverConversation(bench.scene)));
    bench.time = bench.when("line3+0.1");
    const Uid camera = bench.uid("ben_over_ada");
    bench.apply(addCameraMove(bench, camera, MovePreset::PushIn));
    bench.apply(rackFocus(bench, camera, bench.uid("ada")));
    bench.apply(withAttribute(bench.scene, "line1", "text", "Is that, by any chance, the very last egg in the house?"));
    const auto seenAt = [&](const char* time) {
        return cameraOf(*bench.stage, bench.actorIndex(camera), bench.when(time), {16, 9});
    };
    const auto distanceAt = [&](const char* time) {
        return glm::distance(seenAt(time).pose.position, placeOf(*bench.stage, "ben:eye_l", bench.when(time)));
    };
    CHECK(distanceAt("line3") / distanceAt("line4+1") == Approx(1.5).margin(0.1));
    CHECK(seenAt("line3").lens.sharpAt == Approx(distanceAt("line3")).epsilon(0.05));
    CHECK(seenAt("line3+1").lens.sharpAt < distanceAt("line3+1") - 0.8);
}

TEST_CASE("Flying a framed camera changes its framing, and keeps its subject", "[edit][framing]") {
    Workbench bench(
        R"(<actor id="a" model="man"/><camera id="c" lens="50"><frame subject="a" size="full" angle="10" elevation="0"/></camera>)");
    const auto fly = [&](const Transform& by) {
        const CameraRig rig(bench, bench.uid("c"), false);
        bench.apply(rig.placed(rig.pose() * by));
    };
    const auto eyesInPicture = [&] {
        return must(cameraOf(*bench.stage, 1, 0, {16, 9}).project(placeOf(*bench.stage, "a:eye_l", 0)));
    };
    const double distance = glm::length(horizontal(placeOf(*bench.stage, "c", 0)));
    fly({-unitZ});
    CHECK(glm::length(horizontal(placeOf(*bench.stage, "c", 0))) == Approx(distance - 1).margin(0.05));
    const Vec2 before = eyesInPicture();
    fly({unitX * 0.3});
    CHECK(eyesInPicture().x < before.x - 0.5);
    const CameraRig rig(bench, bench.uid("c"), false);
    bench.apply(rig.placed({rig.pose().position, yawRotation(glm::radians(30.0)) * rig.pose().rotation}));
    CHECK(contains(bench.xml(), R"(<frame subject="a" size="full" angle="40" elevation="0")"));
    CHECK(!contains(bench.xml(), "position"));
}

TEST_CASE("A single that stands in for a shot over a tall shoulder does not jump when it is dragged",
          "[edit][framing]") {
    for (const Transform& by :
         {Transform{Vec3(0), yawRotation(glm::radians(1.0))}, Transform{0.03 * unitZ}, Transform{-0.03 * unitZ}}) {
        Workbench bench(R"(<actor id="kid" model="child" euler="0 90 0"/>
            <actor id="ben" model="man" position="0.9 0 0" euler="0 -90 0"/>
            <camera id="c" lens="40"><frame subject="kid" size="medium" over="ben"/></camera>)");
        const Vec3 before = placeOf(*bench.stage, "c", 0);
        const CameraRig rig(bench, bench.uid("c"), false);
        bench.apply(rig.placed(rig.pose() * by));
        CHECK(glm::distance(placeOf(*bench.stage, "c", 0), before) == Approx(0.03).margin(0.02));
        CHECK(!contains(bench.xml(), "over="));
    }
}

TEST_CASE("A wide shot of a vehicle waits where it pulls up", "[edit]") {
    Workbench bench(
        R"(<actor id="car" model="car"><path cruise="5"><AP p0="-25 0 0"/><AP id="park" p0="0 0 0"/></path></actor>)");
    bench.apply(required(frameActor(bench, bench.uid("car"), Framing::Wide)));
    const auto rangeAt = [&](double time) {
        return glm::distance(placeOf(*bench.stage, "car_wide", time), placeOf(*bench.stage, "car", time));
    };
    CHECK(rangeAt(bench.when("car.park")) < rangeAt(0));
    CHECK(contains(bench.xml(), R"(time="car.park")"));
}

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

TEST_CASE("Coverage goes with one who walks off after the talk to sit down", "[edit][framing]") {
    Workbench bench(R"(<actor id="seat" model="chair" position="9 0 -3"/><actor id="ben" model="man"/>
        <actor id="ada" model="woman"><path><AP p0="1.2 0 0" until="bye.end"/><sit id="rest" target="seat"/></path></actor>
        <say actor="ben" text="So that is settled."/><say id="bye" actor="ada" text="It is, and I am glad of it."/>)");
    bench.apply(required(coverAsStaged(bench)));
    const std::size_t shots = bench.stage->shots.size();
    bench.apply(required(coverAsStaged(bench)));
    CHECK(bench.stage->shots.size() == shots);
    CHECK(review(bench.scene, *bench.stage).empty());
    const auto cameraAt = [&](double time) { return bench.stage->actors[must(bench.stage->cameraAt(time))].id; };
    CHECK(cameraAt(bench.when("bye.end") + 1) == "master");
    CHECK(cameraAt(bench.when("ada.rest.beat")) == "ada_full");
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

TEST_CASE("Coverage opens on a car that drives up, and closes on it as it drives off", "[edit][framing]") {
    Workbench bench(R"(<actor id="cab" model="car"><path cruise="6" accel="3"><AP p0="-20 0 -3"/>
        <AP id="kerb" p0="0 0 -3" until="bye.end+3"/><AP p0="20 0 -3"/></path></actor>
        <actor id="ada" model="woman"/><actor id="ben" model="man" position="1.2 0 0"/>
        <say id="hi" actor="ben" text="There is your cab." start="cab.kerb+3"/><say id="bye" actor="ada" text="So it is."/>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK(review(bench.scene, *bench.stage).empty());
    const auto cameraAt = [&](const char* time) -> const StageActor& {
        return bench.stage->actors[must(bench.stage->cameraAt(bench.when(time)))];
    };
    CHECK(cameraAt("cab.kerb").id == "cab_full");
    CHECK(cameraAt("hi-1").id == "master");
    CHECK(cameraAt("bye.end+1").id == "master");
    CHECK(must(subjectOfCamera(cameraAt("cab.kerb.leave+1"), 0)).actor == 0);
    CHECK(placeOf(*bench.stage, "cab_full", 0).y == Approx(1.6).margin(0.05));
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

TEST_CASE("Coverage shows an entrance from inside the room, whichever way the wall runs", "[edit][framing]") {
    const std::string corners = GENERATE("-3 0 -3; 3 0 -3; 3 0 3; -3 0 3", "-3 0 3; 3 0 3; 3 0 -3; -3 0 -3");
    Workbench bench(R"(<wall closed="true" points=")" + corners + R"("><door id="door" position="-3 0 1"/></wall>
        <actor id="ada" model="woman" position="2 0 -1.5"/>
        <actor id="ben" model="man"><path><AP p0="-5 0 1" hold="1"/><open id="in" target="door"/><AP id="m" p0="1 0 -0.7"/></path></actor>
        <say actor="ben" text="You are still up." start="ben.m"/><say actor="ada" text="I am."/>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK(review(bench.scene, *bench.stage).empty());
    const double time = bench.when("ben.in.leave");
    CHECK(bench.stage->actors[must(bench.stage->cameraAt(time))].id == "door_full");
    CHECK(placeOf(*bench.stage, "door_full", time).x > -1.5);
}

TEST_CASE("An errand is covered with no warning, on whichever side of the line it ends", "[edit][framing]") {
    const std::string place = GENERATE("-3 0 5", "-3 0 -5");
    Workbench bench(R"(<actor id="top" model="table" position=")" + place + R"("/><actor id="ben" model="man"/>
        <actor id="ada" model="woman"><path><AP p0="1.8 0 0" until="bye.end"/><AP at="top" p0="1.1 0 0"/></path></actor>
        <say actor="ben" text="So that is settled."/><say id="bye" actor="ada" text="It is, and I am glad of it."/>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK(bench.stage->actors[must(bench.stage->cameraAt(bench.stage->duration))].id == "ada_full");
    CHECK(review(bench.scene, *bench.stage).empty());
}

} // namespace hitmark::test
