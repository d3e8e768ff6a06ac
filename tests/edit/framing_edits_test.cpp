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

} // namespace hitmark::test
