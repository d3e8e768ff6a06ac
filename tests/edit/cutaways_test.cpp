#include "edit/element_edits.h"
#include "edit/staged_coverage.h"
#include "stage/features/frame/frame.h"
#include "stage/features/frame/subject.h"
#include "stage/features/path/schema.h"
#include "stage/review/review.h"
#include "stage/review/view_review.h"
#include "support/camera_view.h"
#include "support/workbench.h"

namespace hitmark::test {

TEST_CASE("Coverage goes with one who walks off after the talk to sit down", "[edit][framing]") {
    Workbench bench(R"(<actor id="seat" model="chair" position="9 0 -3"/><actor id="ben" model="man"/>
        <actor id="ada" model="woman"><path><AP p0="1.2 0 0" until="bye.end"/><sit id="rest" target="seat"/></path></actor>
        <say actor="ben" text="So that is settled."/><say id="bye" actor="ada" text="It is, and I am glad of it."/>)");
    bench.apply(required(coverAsStaged(bench)));
    const std::size_t shots = bench.stage->shots.size();
    bench.apply(required(coverAsStaged(bench)));
    CHECK(bench.stage->shots.size() == shots);
    CHECK(review(bench.scene, *bench.stage).empty());
    CHECK(cameraIdAt(bench, bench.when("bye.end") + 1) == "master");
    CHECK(cameraIdAt(bench, bench.when("ada.rest.beat")) == "ada_full");
}

TEST_CASE("In a room, the shot of a walk to a near seat has the head of the one who stays", "[edit][framing]") {
    Workbench bench(fmt::format(R"(<wall closed="true" points="-3 0 -2.6; 3.5 0 -2.6; 3.5 0 2.6; -3 0 2.6"/>
        <actor id="couch" model="sofa" position="-0.7 0 2.07" euler="0 180 0"/><actor id="ben" model="man" position="0.9 0 0.2"/>
        <actor id="ada" model="{}"><path><AP p0="1.9 0 0" until="bye.end"/><sit id="rest" target="couch"/></path></actor>
        <say actor="ben" text="So that is settled."/><say id="bye" actor="ada" text="It is, and I am glad of it."/>)",
                                GENERATE("woman", "child")));
    bench.apply(required(coverAsStaged(bench)));
    const double time = bench.when("ada.rest.beat");
    REQUIRE(cameraIdAt(bench, time) == "ada_full");
    const CameraView view(*bench.stage, "ada_full", time);
    for (const char* person : {"ada", "ben"}) {
        CHECK(isInPicture(view.camera, view.eyes(person) + unitY * 0.12));
    }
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

TEST_CASE("Coverage shows an entrance from inside the room, whichever way the wall runs", "[edit][framing]") {
    const std::string corners = GENERATE("-3 0 -3; 3 0 -3; 3 0 3; -3 0 3", "-3 0 3; 3 0 3; 3 0 -3; -3 0 -3");
    Workbench bench(R"(<wall closed="true" points=")" + corners + R"("><door id="door" position="-3 0 1"/></wall>
        <actor id="ada" model="woman" position="2 0 -1.5"/>
        <actor id="ben" model="man"><path><AP p0="-5 0 1" hold="1"/><open id="in" target="door"/><AP id="m" p0="1 0 -0.7"/></path></actor>
        <say actor="ben" text="You are still up." start="ben.m"/><say actor="ada" text="I am."/>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK(review(bench.scene, *bench.stage).empty());
    const double time = bench.when("ben.in.leave");
    CHECK(cameraIdAt(bench, time) == "door_full");
    CHECK(placeOf(*bench.stage, "door_full", time).x > -1.5);
}

TEST_CASE("An errand is covered with no warning, on whichever side of the line it ends", "[edit][framing]") {
    const std::string place = GENERATE("-3 0 5", "-3 0 -5");
    Workbench bench(R"(<actor id="top" model="table" position=")" + place + R"("/><actor id="ben" model="man"/>
        <actor id="ada" model="woman"><path><AP p0="1.8 0 0" until="bye.end"/><AP at="top" p0="1.1 0 0"/></path></actor>
        <say actor="ben" text="So that is settled."/><say id="bye" actor="ada" text="It is, and I am glad of it."/>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK(cameraIdAt(bench, bench.stage->duration) == "ada_full");
    CHECK(review(bench.scene, *bench.stage).empty());
}

TEST_CASE("Coverage shows an exit by the door, however long a note makes the way to it", "[edit][framing]") {
    Workbench bench(
        R"(<wall closed="true" points="-3 0 -3; 5 0 -3; 5 0 3; -3 0 3"><door id="door" position="-3 0 1" angle="90"/></wall>
        <actor id="top" model="table" position="1 0 -1.5"/><actor id="stool" model="stool" position="0.3 0 0.3"/>
        <actor id="ben" model="man"><path><AP at="top" p0="-0.6 0 1"/></path></actor>
        <actor id="ada" model="woman"><path><AP at="top" p0="0.8 0 1.2" until="bye.end"/><AP p0="-5 0 1"/></path></actor>
        <say actor="ben" text="You are still up."/><say id="bye" actor="ada" text="Not for long."/>)");
    bench.apply(required(coverAsStaged(bench)));
    for (const double x : {1.0, 3.0}) {
        bench.apply(
            bench.scene.update(bench.uid("top"), [&](Element& top) { top.set(prop::position, Vec3(x, 0, -1.5)); }));
        double time = 0;
        while (placeOf(*bench.stage, "ada", time).x > -3) {
            time += 0.05;
        }
        CHECK(cameraIdAt(bench, time - 0.6) == "door_full");
        CHECK(cameraIdAt(bench, time + 0.6) == "door_full");
        CHECK(cameraIdAt(bench, bench.stage->duration - 1.5) == "ben_medium");
        CHECK(glm::distance(placeOf(*bench.stage, "ben", 0), placeOf(*bench.stage, "ben", bench.stage->duration)) <
              0.3);
        const Transform ben = frameAt(*bench.stage, "ben", bench.stage->duration);
        CHECK(angleBetween(ben.rotation * unitZ, Vec3(-3, 0, 1) - ben.position) < 0.05);
        CHECK(review(bench.scene, *bench.stage).empty());
    }
    CHECK(!contains(bench.xml(), "0000"));
    CHECK(!contains(bench.xml(), "9999"));
    const std::size_t shots = bench.stage->shots.size();
    bench.apply(bench.scene.update(bench.all(kinds::path).back(), [](Element& path) { path.set(prop::cruise, 1); }));
    bench.apply(required(coverAsStaged(bench)));
    CHECK(bench.stage->shots.size() == shots);
}

TEST_CASE("The cuts of an exit stay with the door when the mark beyond it moves", "[edit][framing]") {
    Workbench bench(
        R"(<wall closed="true" points="-3 0 -3; 5 0 -3; 5 0 3; -3 0 3"><door id="door" position="-3 0 1" angle="90"/></wall>
        <actor id="ben" model="man" position="1 0 0"/>
        <actor id="ada" model="woman"><path><AP p0="2.2 0 0.5" until="bye.end"/><close id="shut" target="door"/>
            <AP p0="-5 0 1"/></path></actor>
        <say actor="ben" text="You are still up."/><say id="bye" actor="ada" text="Not for long."/>)");
    bench.apply(required(coverAsStaged(bench)));
    const Uid beyond =
        required(required(bench.scene.withId(kinds::actor, "ada")).first(kinds::path)).children.back()->uid;
    bench.apply(bench.scene.update(beyond, [](Element& mark) { mark.set(prop::p0, Vec3(-12, 0, 1)); }));
    CHECK(cameraIdAt(bench, bench.when("ada.shut-1")) == "door_full");
    CHECK(cameraIdAt(bench, bench.when("ada.shut.beat")) == "door_full");
}

TEST_CASE("A speaker gets a fresh close-up once the listener has come round to the side", "[edit][framing]") {
    Workbench bench(R"(<actor id="ben" model="man"/>
        <actor id="ada" model="woman"><path><AP p0="0 0 2" until="wait.end"/><AP id="by" p0="1.2 0 0.4"/></path></actor>
        <say actor="ben" text="Who is there?"/><say actor="ada" text="Only me."/><say id="wait" actor="ben" text="Come closer."/>
        <say actor="ada" text="Like this?" start="ada.by"/><say id="last" actor="ben" text="That is better."/>)");
    bench.apply(required(coverAsStaged(bench)));
    const std::size_t shots = bench.stage->shots.size();
    bench.apply(required(coverAsStaged(bench)));
    CHECK(bench.stage->shots.size() == shots);
    for (const char* line : {"wait+0.5", "last+0.5"}) {
        const double time = bench.when(line);
        const Vec3 camera = placeOf(*bench.stage, cameraIdAt(bench, time), time);
        CHECK(angleBetween(horizontal(camera), placeOf(*bench.stage, "ada", time)) < glm::radians(45.0));
    }
    CHECK(cameraIdAt(bench, bench.when("last+0.5")) == "ben_close2");
}

TEST_CASE("Coverage cuts away to a car that drives up in a pause, and back for the next line", "[edit][framing]") {
    Workbench bench(R"(<actor id="cab" model="car"><path cruise="6" accel="3"><AP p0="-20 0 -3" until="ask.end"/>
        <AP id="kerb" p0="0 0 -3"/></path></actor>
        <actor id="ada" model="woman"/><actor id="ben" model="man" position="1.2 0 0"/>
        <say id="ask" actor="ben" text="Where is your cab?"/><say id="there" actor="ada" text="There." start="cab.kerb"/>)");
    for (int run = 0; run < 2; ++run) {
        bench.apply(required(coverAsStaged(bench)));
        CHECK(cameraIdAt(bench, bench.when("cab.kerb-1")) == "cab_full");
        CHECK(cameraIdAt(bench, bench.when("there")) == "ada_over_ben");
        CHECK(bench.stage->shots.size() == 3);
    }
}

TEST_CASE("A first line that comes as a car pulls up is seen, or a note that hides it gets a warning",
          "[edit][framing]") {
    Workbench bench(
        R"(<actor id="cab" model="car"><path cruise="6" accel="3"><AP p0="-20 0 3"/><AP p0="0 0 3"/></path></actor>
        <actor id="ada" model="woman"/><actor id="ben" model="man" position="1.2 0 0"/>
        <say id="hi" actor="ben" text="There is your cab." start="5"/><say actor="ada" text="So it is."/>)");
    for (int run = 0; run < 2; ++run) {
        bench.apply(required(coverAsStaged(bench)));
        CHECK(cameraIdAt(bench, 3) == "cab_full");
        CHECK(cameraIdAt(bench, 4.5) == "master");
    }
    CHECK(review(bench.scene, *bench.stage).empty());

    bench.apply(bench.scene.update(bench.uid("hi"), [](Element& line) { line.setText("start", "3"); }));
    Diagnostics found = review(bench.scene, *bench.stage);
    std::erase_if(found, [](const Diagnostic& each) { return each.code != "unseen-speaker"; });
    REQUIRE(found.size() == 1);
    bench.apply(applyFix(bench.scene, must(found.front().fix)));
    CHECK(cameraIdAt(bench, 3) == "master");
}

TEST_CASE("A car is seen to come to rest if the first line waits for it", "[edit][framing]") {
    Workbench bench(
        R"(<actor id="cab" model="car"><path cruise="6" accel="3"><AP p0="-20 0 3"/><AP id="kerb" p0="0 0 3"/></path></actor>
        <actor id="ada" model="woman"/><actor id="ben" model="man" position="1.2 0 0"/>
        <say id="hi" actor="ben" text="There is your cab." start="cab.kerb"/><say actor="ada" text="So it is."/>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK(cameraIdAt(bench, bench.when("cab.kerb-0.4")) == "cab_full");
    CHECK(cameraIdAt(bench, bench.when("hi")) == "master");
}

TEST_CASE("One who is left in a room follows the other with their head", "[edit][framing]") {
    Workbench bench(
        R"(<wall points="-4 0 -3; 4 0 -3; 4 0 4; -4 0 4" closed="true"><door id="door" position="4 0 3" angle="90"/></wall>
        <actor id="ben" model="man" position="-2 0 -2"/>
        <actor id="ada" model="woman"><path><AP p0="-3 0 -1" until="bye.end"/><AP p0="6 0 3"/></path></actor>
        <say actor="ben" text="So that is settled."/><say id="bye" actor="ada" text="It is, and I am glad of it."/>)");
    bench.apply(required(coverAsStaged(bench)));
    Evaluator evaluator(*bench.stage, bench.when("bye.end+3.5"));
    const SubjectPose ben = subjectPoseOf(evaluator, actorNamed(*bench.stage, "ben"));
    const Vec3 toAda = subjectPoseOf(evaluator, actorNamed(*bench.stage, "ada")).eyes - ben.eyes;
    CHECK(angleBetween(ben.front, toAda) > glm::radians(50.0));
    CHECK(angleBetween(ben.gaze, toAda) < glm::radians(25.0));
}

TEST_CASE("The two keep their sides of the picture in the shots of an exit by car", "[edit][framing]") {
    const char* ben = GENERATE("man", "child");
    const double z = GENERATE(-5.0, 5.0);
    Workbench bench(fmt::format(
        R"(<actor id="cab" model="car"><path cruise="6"><AP p0="-2 0 {0}" until="ada.in.beat+1.5"/><AP p0="20 0 {0}"/></path></actor>
        <actor id="ben" model="{1}"/>
        <actor id="ada" model="woman"><path><AP p0="-0.6 0 {2}" until="bye.end"/><sit id="in" target="cab"/></path></actor>
        <say actor="ben" text="So that is settled."/><say id="bye" actor="ada" text="It is, and I am glad of it."/>)",
        z, ben, z / 4));
    bench.apply(required(coverAsStaged(bench)));
    const auto isBenOnLeft = [&](const char* when) {
        const double time = bench.when(when);
        const Vec3 camera = placeOf(*bench.stage, cameraIdAt(bench, time), time);
        return glm::cross(placeOf(*bench.stage, "ben", time) - camera, placeOf(*bench.stage, "ada", time) - camera).y <
               0;
    };
    for (const char* when : {"ada.in", "ada.in+2", "ada.in.beat+1.5"}) {
        CHECK(isBenOnLeft(when) == isBenOnLeft("bye"));
    }
}

TEST_CASE("The master sees two people part from the side that it saw them talk from, and the one who stays turns",
          "[edit][framing]") {
    const char* ada = GENERATE("woman", "child");
    Workbench bench(fmt::format(
        R"(<actor id="oak" model="tree" position="-2 0 -7"/><actor id="elm" model="tree" position="4 0 -8"/>
        <actor id="ben" model="man"><path><AP p0="-1 0 0.3" time="bye.end"/><AP p0="9 0 -2" hold="1"/></path></actor>
        <actor id="ada" model="{}" position="1 0 -0.3"/>
        <say id="hi" actor="ada" text="So that is settled."/><say actor="ada" text="Off you go."/>
        <say id="bye" actor="ben" text="It is, and I am glad of it."/>)",
        ada));
    bench.apply(required(coverAsStaged(bench)));
    REQUIRE(cameraIdAt(bench, bench.when("bye.end+2")) == "master");
    const Vec3 parting = placeOf(*bench.stage, "master", bench.when("bye.end+2"));
    CHECK(angleBetween(parting, placeOf(*bench.stage, "master", 0)) < glm::radians(30.0));
    CHECK((frameAt(*bench.stage, "ada", bench.stage->duration).rotation * unitZ).x > 0.9);
}

TEST_CASE("A car that sets off during the last line is seen to go", "[edit][framing]") {
    Workbench bench(
        R"(<actor id="cab" model="car"><path cruise="6" accel="2.5"><AP p0="0 0 4" until="bye"/><AP p0="18 0 4"/></path></actor>
        <actor id="ada" model="woman"/><actor id="ben" model="man" position="1.2 0 0"/>
        <say actor="ben" text="I had better be off."/><say id="bye" actor="ada" text="There goes your cab."/>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK(cameraIdAt(bench, bench.when("bye.end")) != "cab_full");
    CHECK(cameraIdAt(bench, bench.when("bye.end+1")) == "cab_full");
}

TEST_CASE("Between boarding and driving off, coverage shows who is left, turned to the car wherever that is",
          "[edit][framing]") {
    Workbench bench(
        R"(<actor id="cab" model="car"><path cruise="6"><AP id="kerb" p0="6 0 0" until="ada.in.beat+1.5"/><AP p0="6 0 20"/></path></actor>
        <actor id="ben" model="man"/>
        <actor id="ada" model="woman"><path><AP p0="1.2 0 0" until="bye.end"/><sit id="in" target="cab"/></path></actor>
        <say actor="ben" text="So that is settled."/><say id="bye" actor="ada" text="It is, and I am glad of it."/>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK(cameraIdAt(bench, bench.when("ada.in")) == "ada_full");
    // By now she is in the bodywork.
    CHECK(cameraIdAt(bench, bench.when("ada.in+0.5")) == "ben_medium");
    CHECK(cameraIdAt(bench, bench.when("ada.in.beat")) == "ben_medium");
    CHECK(cameraIdAt(bench, bench.when("ada.in.beat+0.5")) == "cab_full");

    bench.apply(bench.scene.update(bench.uid("kerb"), [](Element& mark) { mark.set(prop::p0, Vec3(-6, 0, 3)); }));
    const Transform ben = frameAt(*bench.stage, "ben", bench.when("cab.kerb.leave"));
    CHECK(angleBetween(ben.rotation * unitZ, Vec3(-6, 0, 3)) < 0.4);
}

TEST_CASE("Coverage shows someone get into a car that is only a step away", "[edit][framing]") {
    Workbench bench(R"(<actor id="cab" model="car" position="3.5 0 0"/><actor id="ben" model="man"/>
        <actor id="ada" model="woman"><path><AP p0="1.2 0 0" until="bye.end"/><sit id="in" target="cab"/></path></actor>
        <say actor="ben" text="So that is settled."/><say id="bye" actor="ada" text="It is, and I am glad of it."/>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK(cameraIdAt(bench, bench.when("ada.in")) == "ada_full");
    CHECK(contains(bench.xml(), R"(target="cab" bone="head")"));
}

TEST_CASE("Whoever is left looks the way that the other went across the picture", "[edit][framing]") {
    const int turn = GENERATE(0, 70, 160, 250);
    Workbench bench(fmt::format(
        R"(<wall closed="true" points="-3.2 0 -2.6; 3.3 0 -2.6; 3.3 0 2.6; -3.2 0 2.6"><door id="door" position="3.3 0 1.2" angle="90"/></wall>
        <actor id="top" model="table" position="-1 0 0" euler="0 {} 0"/>
        <actor id="ben" model="man"><path><AP at="top" p0="1.2 0 0.7"/></path></actor>
        <actor id="ada" model="woman"><path><AP at="top" p0="1.2 0 -0.5" until="bye.end+1"/><AP p0="5 0 0"/></path></actor>
        <say actor="ben" text="You are still up."/><say id="bye" actor="ada" text="Not for long."/>)",
        turn));
    bench.apply(required(coverAsStaged(bench)));
    const Stage& stage = *bench.stage;
    const auto toDoorIn = [&](const std::string& camera, double time) {
        const Vec3 right = frameAt(stage, camera, time).rotation * unitX;
        return glm::dot(right, glm::normalize(placeOf(stage, "door", 0) - placeOf(stage, "ben", time)));
    };
    const Shot& parting = stage.shots[stage.shots.size() - 3];
    REQUIRE(stage.shots.back().name == "ben_medium");
    const double before = toDoorIn(parting.name, stage.shots[stage.shots.size() - 2].start);
    CHECK(before * toDoorIn("ben_medium", stage.duration) > -0.1);
}

TEST_CASE("A walk to a car is seen from its side, with most of it in the picture", "[edit][framing]") {
    const double gap = GENERATE(3.5, 6.0);
    Workbench bench(
        fmt::format(R"(<actor id="cab" model="car" position="0 0 {}" euler="0 90 0"/><actor id="ben" model="man"/>
        <actor id="ada" model="woman"><path><AP p0="1.2 0 0" until="bye.end"/><sit id="in" target="cab"/></path></actor>
        <say actor="ben" text="So that is settled."/><say id="bye" actor="ada" text="It is, and I am glad of it."/>)",
                    -gap));
    bench.apply(required(coverAsStaged(bench)));
    const CameraView view(*bench.stage, "ada_full", bench.when("ada.in"));
    CHECK(view.camera.pose.position.z > 2.5 - gap);
    for (const double along : {-1.2, 1.2}) {
        CHECK(view.placeOf({along, 0.6, -gap}).x == Approx(0.5).margin(0.5));
    }
}

TEST_CASE("A last word from a far seat gets a camera there, and the old one would get a warning", "[edit][framing]") {
    Workbench bench(R"(<actor id="seat" model="chair" position="9 0 0" euler="0 -90 0"/><actor id="ben" model="man"/>
        <actor id="ada" model="woman"><path><AP p0="1.2 0 0" until="go.end"/><sit id="down" target="seat"/></path></actor>
        <say actor="ben" text="Well?"/><say actor="ada" text="Well what?"/><say id="go" actor="ben" text="Sit down."/>
        <say id="last" actor="ada" text="There." start="ada.down.beat"/>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK(review(bench.scene, *bench.stage).empty());
    CHECK(cameraIdAt(bench, bench.when("ada.down-1")) == "ada_full");
    const double time = bench.when("last.end");
    CHECK(CameraView(*bench.stage, cameraIdAt(bench, time), time).distanceTo("ada") < 2.5);

    bench.apply(bench.scene.update(required(bench.stage->shotAt(time)).element,
                                   [](Element& shot) { shot.setText("camera", "ada_over_ben"); }));
    CHECK(std::ranges::count(review(bench.scene, *bench.stage), "wrong-size", &Diagnostic::code) == 1);
}

TEST_CASE("The master fills the wait of a car that a note makes later", "[edit][framing]") {
    Workbench bench(
        R"(<actor id="cab" model="car"><path cruise="6" accel="3"><AP id="off" p0="-20 0 3"/><AP id="kerb" p0="0 0 3"/></path></actor>
        <actor id="ada" model="woman"/><actor id="ben" model="man" position="1.2 0 0"/>
        <say actor="ben" text="There is your cab." start="cab.kerb"/><say actor="ada" text="So it is."/>)");
    bench.apply(required(coverAsStaged(bench)));
    CHECK(cameraIdAt(bench, 0) == "cab_full");
    const std::string later = std::to_string(bench.when("cab.kerb") + 2);
    bench.apply(bench.scene.update(bench.uid("kerb"), [&](Element& mark) { mark.setText("time", later); }));
    CHECK(cameraIdAt(bench, 1.9) == "master");
    CHECK(cameraIdAt(bench, 2.1) == "cab_full");
}

TEST_CASE("Coverage ends on a parked car with its passenger in it", "[edit][framing]") {
    Workbench bench(fmt::format(
        R"(<actor id="cab" model="car" position="6 0 0"/><actor id="ben" model="man"/>
        <actor id="ada" model="woman"><path><AP p0="1.2 0 0" until="bye.end"/><sit id="in" target="cab" pace="{}"/></path></actor>
        <say actor="ben" text="So that is settled."/><say id="bye" actor="ada" text="It is, and I am glad of it."/>)",
        GENERATE(1.0, 1.6)));
    bench.apply(required(coverAsStaged(bench)));
    CHECK(cameraIdAt(bench, bench.when("ada.in+1")) == "ben_medium");
    CHECK(cameraIdAt(bench, bench.stage->duration - 1.2) == "cab_full");
}

} // namespace hitmark::test
