#include "base/numbers.h"
#include "base/text.h"
#include "edit/dressing_edits.h"
#include "edit/mark_edits.h"
#include "edit/mark_ties.h"
#include "edit/resting_props.h"
#include "edit/set_edits.h"
#include "stage/features/path/schema.h"
#include "support/recasts.h"
#include "support/workbench.h"

namespace hitmark::test {

namespace {

Workbench emptyRoom() {
    Workbench bench("");
    bench.apply(addWall(bench.scene, {{0, 0, 0}, {6, 0, 0}, {6, 0, 4}, {0, 0, 4}}, true));
    return bench;
}

void drop(Workbench& bench, const std::string& item, const Touch& touch) {
    bench.apply(required(dropItem(bench, item, touch)));
    REQUIRE(problemsOf(*bench.stage).empty());
}

bool standsAt(const Workbench& bench, const std::string& id, const Vec3& position, const Vec3& forward) {
    const Transform frame = frameAt(*bench.stage, id, 99);
    return glm::distance(frame.position, position) < 2e-3 && glm::distance(frame.rotation * unitZ, forward) < 2e-3;
}

} // namespace

TEST_CASE("Dropped things find their places in a room", "[edit]") {
    Workbench bench = emptyRoom();
    CHECK(!dropItem(bench, "door", {{3, 0, 2}}));
    drop(bench, "door", {{0.06, 1.4, 1}, unitX, bench.uid("room1")});
    CHECK(standsAt(bench, "door", {0, 0, 1}, unitX));
    drop(bench, "sofa", {{3, 1, 3.94}, -unitZ, bench.uid("room1")});
    CHECK(standsAt(bench, "sofa", {3, 0, 3.94 - 0.47}, -unitZ));
    drop(bench, "stairs", {{5.6, 0, 0.9}});
    CHECK(standsAt(bench, "stairs", {5.44, 0, 0.9}, unitZ));
    drop(bench, "table", {{2.5, 0, 1.8}});
    drop(bench, "chair", {{3.5, 0, 1.9}});
    CHECK(standsAt(bench, "chair", {3.68, 0, 1.8}, -unitX));
    drop(bench, "mug", {{2.2, 0.75, 1.7}, unitY, bench.uid("table")});
    CHECK(contains(bench.xml(), R"(<actor id="mug" model="mug" parent="table" position="-0.3 0.75 -0.1"/>)"));
    CHECK(contains(bench.xml(), R"(model="chair" parent="table")"));
    bench.apply(restOn(bench, bench.uid("mug"), {{3, 0.45, 3.3}, unitY, bench.uid("sofa")}));
    CHECK(standsAt(bench, "mug", {3, 0.45, 3.3}, unitZ));
    CHECK(contains(bench.xml(), R"(model="mug" parent="sofa")"));
}

TEST_CASE("A small import is put down on its bottom, wherever its origin is", "[edit]") {
    const TempFolder folder;
    folder.write("gem.obj",
                 "v 1 -0.1 0\nv 1.1 0.1 0.1\nv 0.9 0.1 0.1\nv 1 0.1 -0.1\nf 1 2 3\nf 1 3 4\nf 1 4 2\nf 2 4 3\n");
    Workbench bench(fmt::format(R"(<model id="m" file="{}"/><actor id="gem" model="m" position="4 0 0"/>
        <actor id="top" model="table"/>)",
                                (folder / "gem.obj").string()));
    REQUIRE(isLooseProp(bench.actor(bench.uid("gem")), 0));
    bench.apply(restOn(bench, bench.uid("gem"), {{0.2, 0.75, 0}, unitY, bench.uid("top")}));
    CHECK(contains(bench.xml(), R"(position="-0.8 0.85 0")"));
    CHECK(contains(bench.xml(), R"(parent="top")"));
}

TEST_CASE("A sofa that is dropped in a corner stays out of both walls", "[edit]") {
    Workbench bench = emptyRoom();
    drop(bench, "sofa", {{0.6, 1, 3.94}, -unitZ, bench.uid("room1")});
    const double halfWidth = bench.actor(bench.uid("sofa")).model->bounds.size().x / 2;
    CHECK(placeOf(*bench.stage, "sofa", 0).x - halfWidth == Approx(0.08).margin(0.01));
}

TEST_CASE("A room's floor and door go with its corners, and a landing with the top of its stairs", "[edit]") {
    Workbench bench = emptyRoom();
    drop(bench, "door", {{5.8, 0, 1}});
    bench.apply(moveCorners(bench, bench.uid("room1"), {{0, 0, 0}, {8, 0, 0}, {8, 0, 8}, {0, 0, 4}}));
    CHECK(standsAt(bench, "door", {8, 0, 2}, -unitX));
    CHECK(worldCornersOf(bench, bench.uid("floor1")) == worldCornersOf(bench, bench.uid("room1")));
    CHECK(moveCorners(bench, bench.uid("floor1"), {{0, 0, 0}, {8, 0, 8}, {8, 0, 0}, {0, 0, 4}}).isSameAs(bench.scene));

    drop(bench, "stairs", {{-9, 0, 0}});
    bench.apply(addLanding(bench, bench.uid("stairs")));
    bench.apply(setSteps(bench, bench.uid("stairs"), 4));
    CHECK(bench.stage->ground.heightAt({-9, 9, 4 * 0.28 + 0.5}) == Approx(0.7));
    CHECK(contains(bench.xml(), R"(thickness="0.7")"));
}

TEST_CASE("A new landing reaches the walls that are near it", "[edit]") {
    // Without walls it covers x from 1.5 to 2.5, and z from -1.4 to -2.4. A wall's face is 0.06 from its line.
    const auto cornersAmong = [](const std::string& walls) {
        Workbench bench(R"(<stairs id="stairs" position="2 0 0" euler="0 180 0" steps="5"/>)" + walls);
        bench.apply(addLanding(bench, bench.uid("stairs")));
        REQUIRE(problemsOf(*bench.stage).empty());
        std::vector<Vec2> plan;
        for (const Vec3& corner : worldCornersOf(bench, bench.uid("landing1"))) {
            plan.emplace_back(roundTo(corner.x, 3), roundTo(corner.z, 3));
        }
        return plan;
    };
    const std::vector<Vec2> alone{{2.5, -1.4}, {1.5, -1.4}, {1.5, -2.4}, {2.5, -2.4}};
    CHECK(cornersAmong("") == alone);
    CHECK(cornersAmong(R"(<wall points="-3 0 -2.7; 3 0 -2.7; 3 0 3"><window position="2 0 -2.7"/></wall>)") ==
          std::vector<Vec2>{{2.94, -1.4}, {1.5, -1.4}, {1.5, -2.64}, {2.94, -2.64}});
    // Too far, too low, and already met.
    CHECK(cornersAmong(R"(<wall points="-3 0 -3.2; 3.3 0 -3.2; 3.3 0 3"/>)") == alone);
    CHECK(cornersAmong(R"(<wall points="-3 0 -2.7; 3 0 -2.7" height="0.5"/>)") == alone);
    CHECK(cornersAmong(R"(<wall points="-3 0 -2.42; 3 0 -2.42"/>)") == alone);
    const std::vector<Vec2> askew = cornersAmong(R"(<wall points="0 0 -2.3; 4 0 -3.1"/>)");
    CHECK(askew[2].y == Approx(-2.6 + 0.061).margin(0.002));
    CHECK(askew[3].y == Approx(-2.8 + 0.061).margin(0.002));
}

TEST_CASE("A chair that is moved up to a table faces it and goes with it, until it is taken away", "[edit]") {
    Workbench bench(
        R"(<actor id="table" model="table" position="3 0 0" euler="0 90 0"/><actor id="chair" model="chair" position="3.7 0 0.1"/>)");
    bench.apply(drawUpToTable(bench, bench.uid("chair")));
    CHECK(contains(bench.xml(), R"(parent="table" position="-0.1 0 0.7" euler="0 180 0")"));
    bench.apply(Snapshot(bench).scene.update(bench.uid("chair"),
                                             [](Element& chair) { chair.set(prop::position, unitZ * 1.6); }));
    bench.apply(drawUpToTable(bench, bench.uid("chair")));
    CHECK(contains(bench.xml(), R"(model="chair" position="4.6 0 0")"));
}

TEST_CASE("Furniture that is dropped on a hand prop stands on the floor", "[edit]") {
    Workbench bench(R"(<actor id="bag" model="bag" position="1 0 0"/>)");
    bench.apply(required(dropItem(bench, "stool", {.point = {1, 0.3, 0}, .thing = bench.uid("bag")})));
    CHECK(contains(bench.xml(), R"(model="stool" position="1 0 0")"));
}

TEST_CASE("Furniture that is moved into a wall stops at it, whichever way it is turned", "[edit]") {
    const int turn = GENERATE(0, 30, 90, 135, 200);
    Workbench bench(fmt::format(R"(<wall points="0 0 0; 6 0 0; 6 0 6; 0 0 6" closed="true" thickness="0.2"/>
        <actor id="sofa" model="sofa" position="3 0 3" euler="0 {} 0"/>)",
                                turn));
    const Uid sofa = bench.uid("sofa");
    CHECK(slideStoppedAtWalls(bench, sofa, {-1, 0, 1}) == Vec3(-1, 0, 1));
    const Vec3 place = Vec3(3, 0, 3) + slideStoppedAtWalls(bench, sofa, {-2.7, 0, -2.65});
    bench.apply(bench.scene.update(sofa, [&](Element& moved) { moved.set(prop::position, place); }));
    Bounds box;
    box.add(bench.actor(bench.uid("sofa")).model->bounds, frameAt(*bench.stage, "sofa", 0).matrix());
    CHECK(box.min.x == Approx(0.125).margin(0.02));
    CHECK(box.min.z == Approx(0.125).margin(0.02));
    CHECK(slideStoppedAtWalls(bench, sofa, Vec3(0)) == Vec3(0));
}

TEST_CASE("A mark that is dropped on a prop stands beside it, faces it, and is freed when it is taken far away",
          "[edit]") {
    Workbench bench(
        R"(<actor id="table" model="table" position="3 0 0"/><actor id="mug" model="mug" parent="table" position="0 0.75 0.3"/><actor id="a" model="mannequin"/>)");
    const Touch touch{{3, 0.84, 0.3}, unitY, bench.uid("mug")};
    const Edit edit = addMark(bench, bench.uid("a"), standingPointFor(bench, touch));
    const Uid mark = *edit.made.begin();
    bench.apply(edit);
    bench.apply(tieToNearest(bench, mark, touch.thing));
    CHECK(contains(bench.xml(), R"(at="mug" p0="0 -0.75 0.45" speed="0" toward="mug")"));
    CHECK(standsAt(bench, "a", {3, 0, 0.75}, -unitZ));
    bench.apply(putMark(bench, mark, {-4, 0, 0}));
    bench.apply(tieToNearest(bench, mark, 0));
    CHECK(contains(bench.xml(), R"(<AP id="m2" p0="-4 0 0" speed="0"/>)"));
}

TEST_CASE("A mark beside a vehicle that has driven up moves with where that parks", "[edit]") {
    Workbench bench(
        R"(<actor id="car" model="car"><path><AP p0="0 0 -20"/><AP id="park" p0="0 0 0" time="20"/></path></actor>
        <actor id="a" model="man"><path><AP p0="9 0 0"/><AP id="by" p0="2.5 0 0" heading="0"/></path></actor>)");
    bench.time = 10;
    CHECK(tieToNearest(bench, bench.uid("by"), 0).isSameAs(bench.scene));
    bench.time = 20;
    bench.apply(tieToNearest(bench, bench.uid("by"), 0));
    bench.apply(putMark(bench, bench.uid("park"), {0, 0, 3}));
    CHECK(standsAt(bench, "a", {2.5, 0, 3}, unitZ));
}

TEST_CASE("A mark ties to an imported thing that it is near, but not to a house for being on its lawn", "[edit]") {
    Workbench bench(R"(<model id="j" file="/usr/share/assimp/models/MS3D/jeep1.ms3d" scale="0.25"/>
        <model id="h" file="/usr/share/assimp/models/OBJ/regr01.obj" scale="0.012" up="z"/>
        <actor id="jeep" model="j" position="-30 0 0" set="true"/><actor id="house" model="h" set="true"/>
        <actor id="a" model="man"><path><AP p0="-40 0 9"/><AP id="by" p0="-40 0 5"/></path></actor>)");
    const auto tieAt = [&](const Vec3& place) {
        Workbench moved = bench;
        moved.apply(putMark(bench, bench.uid("by"), place));
        return required(tieToNearest(moved, bench.uid("by"), 0).find(bench.uid("by"))).value(prop::at).text();
    };
    CHECK(tieAt({-27, 0, 0}) == "jeep");
    CHECK(tieAt({-25.5, 0, 0}).empty());
    const Bounds& lot = bench.actor(bench.uid("house")).model->bounds;
    const Vec3 edge(lot.max.x, 1, lot.center().z);
    const Vec3 wall = horizontal(edge) - unitX * must(bench.stage->ground.hitBy({edge, -unitX}, 99)).distance;
    REQUIRE(edge.x - wall.x > 3.5);
    CHECK(tieAt(wall + unitX) == "house");
    CHECK(tieAt(wall + unitX * 3.5).empty());
}

TEST_CASE("A mark on the porch of an imported house goes with the house", "[edit]") {
    const TempFolder folder;
    // A deck that is 0.2 m high, and so wide that its edges are out of reach.
    folder.write("deck.obj", "v -6 0.2 -6\nv -6 0.2 6\nv 6 0.2 6\nv 6 0.2 -6\nv -6 0 -6\nv -6 4 -6\nv 6 4 -6\n"
                             "f 1 2 3 4\nf 5 6 7\n");
    const Workbench bench(fmt::format(R"(<model id="h" file="{}"/><actor id="house" model="h" set="true"/>
        <actor id="a" model="man"><path><AP p0="0 0 12"/><AP id="on" p0="0 0.2 1"/></path></actor>)",
                                      (folder.path() / "deck.obj").string()));
    const Scene tied = tieToNearest(bench, bench.uid("on"), bench.uid("house"));
    CHECK(required(tied.find(bench.uid("on"))).value(prop::at).text() == "house");
}

TEST_CASE("Someone who starts beside a table goes with it, once they have a path", "[edit]") {
    Workbench bench(R"(<actor id="top" model="table"/><actor id="a" model="man" position="1.3 0 0"/>)");
    bench.apply(withStartsTied(bench, addMark(bench, bench.uid("a"), {6, 0, 6}).scene));
    bench.apply(withAttribute(bench.scene, "top", "position", "1 0 -2"));
    CHECK(glm::distance(placeOf(*bench.stage, "a", 0), Vec3(2.3, 0, -2)) < 1e-3);
}

TEST_CASE("An exit from a car goes with the car, but a walk across a room does not go with its table", "[edit]") {
    const std::string walker =
        R"(<actor id="a" model="man"><path><AP at="it" p0="1.5 0 0" hold="3"/><AP id="exit" p0="6 0 0"/></path></actor>)";
    const Workbench entrance(R"(<actor id="it" model="car"/>)" + replaceAll(walker, R"( hold="3")", ""));
    CHECK_FALSE(required(tieToNearest(entrance, entrance.uid("exit"), 0).find(entrance.uid("exit"))).has(prop::at));
    const auto ridesOn = [&](const std::string& set) {
        const Workbench bench(set + walker);
        return required(tieToNearest(bench, bench.uid("exit"), 0).find(bench.uid("exit"))).has(prop::at);
    };
    CHECK(ridesOn(R"(<actor id="it" model="car"/>)"));
    CHECK_FALSE(ridesOn(R"(<actor id="it" model="car" position="-6 0 0"/>)"));
    CHECK_FALSE(
        ridesOn(R"(<actor id="it" model="table"/><wall points="-3 0 -3; 8 0 -3; 8 0 3; -3 0 3" closed="true"/>)"));
}

TEST_CASE("A prop that comes to rest anywhere on a car is that car's child", "[edit]") {
    const Workbench bench(R"(<model id="j" file="/usr/share/assimp/models/MS3D/jeep1.ms3d" scale="0.22" forward="-z"/>
        <actor id="jeep" model="j" set="true"/>)");
    Random random(3);
    int slid = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const Vec3 eye(0, 4, 5);
        const Ray ray{eye, glm::normalize(horizontal(random.vector(1.5)) + unitY - eye)};
        const Ground::Hit hit = must(bench.stage->ground.hitBy(ray));
        const Touch touch{ray.at(hit.distance), hit.normal, hit.owner};
        const Edit edit = required(dropItem(bench, "book", touch));
        const Element& book = required(edit.scene.find(*edit.made.begin()));
        const bool isOffGround = book.value(prop::position).y > 0.01;
        CHECK(book.has(prop::parentThing) == isOffGround);
        slid += isOffGround && !touch.isLevel() ? 1 : 0;
    }
    CHECK(slid > 0);
}

TEST_CASE("A mark beside someone who stands at a thing rides on that, and not on what was left", "[edit]") {
    Workbench bench(R"(<actor id="oak" model="car" position="-6 0 0"/><actor id="top" model="table" position="2 0 0"/>
        <actor id="a" model="woman"><path><AP at="top" p0="-1.1 0 0"/></path></actor>
        <actor id="b" model="man"><path><AP at="oak" p0="1.5 0 0"/><AP id="meet" p0="-0.7 0 0"/></path></actor>)");
    const Uid mark = bench.uid("meet");
    CHECK(required(tieToNearest(bench, mark, 0).find(mark)).value(prop::at).text() == "top");
}

TEST_CASE("A first room gets a ceiling, and the light that a scene has is left alone", "[edit]") {
    const std::vector<Vec3> corners{{0, 0, 0}, {4, 0, 0}, {4, 0, 4}, {0, 0, 4}};
    CHECK(stageOf(addWall(sceneOf(""), corners, true).scene).environment.rooms);
    CHECK_FALSE(stageOf(addWall(sceneOf(""), corners, false).scene).environment.rooms);
    CHECK_FALSE(stageOf(addWall(sceneOf(R"(<environment azimuth="20"/>)"), corners, true).scene).environment.rooms);
}

} // namespace hitmark::test
