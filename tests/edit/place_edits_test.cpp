#include "edit/attribute_edits.h"
#include "edit/copy_edits.h"
#include "edit/element_edits.h"
#include "edit/mark_edits.h"
#include "edit/place_edits.h"
#include "stage/features/path/schema.h"
#include "support/workbench.h"

namespace hitmark::test {

namespace {

const std::string diningRoom = R"(
    <actor id="dining" position="2 0 1" euler="0 30 0" scale="1.25"/>
    <actor id="table" model="table" parent="dining" position="0.5 0 0"/>
    <actor id="mug" model="mug" parent="table" position="0.2 0.75 0"/>
    <actor id="shelf" model="shelf" position="-4 0 0" euler="0 -70 0"/>
    <actor id="ball" model="sphere" euler="10 20 30"><key time="0" position="0 3 0" ease="bezier" position-out="2 0 0" euler="0 0 0"/><key time="2" position="1 4 1" euler="40 80 0"/></actor>
    <projectile id="stone" from="0 1 -6" velocity="1 9 0"/>
    <actor id="ada" model="mannequin"><path><AP p0="-6 0 5" heading="40" hold="1"/><AP p0="-2 0 5" v0="1 0 0"/>
        <AP id="by" at="table" p0="0 0 1.2" toward="mug" hold="2"/></path></actor>
    <actor id="ben" model="mannequin"><path><AP p0="9 0 9"/><AP id="meet" at="ada.by" p0="1 0 -1" heading="10"/></path></actor>)";

/// Whatever is on both stages moves just the same.
void requireNothingMoved(const Stage& before, const Stage& after) {
    REQUIRE(problemsOf(after).empty());
    for (const double time : {0.0, 0.7, 1.6, 3.0, 30.0}) {
        const Frame was = evaluate(before, time);
        const Frame now = evaluate(after, time);
        for (std::size_t i = 0; i < after.actors.size(); ++i) {
            if (const std::optional<std::size_t> old = before.indexOf(after.actors[i].element)) {
                INFO(after.actors[i].id << " at " << time);
                // A projectile takes no scale from a parent.
                const Vec3 corner(after.actors[i].id == "stone" ? 0 : 1);
                REQUIRE(glm::distance(was.actors[*old].world.apply(corner), now.actors[i].world.apply(corner)) < 5e-3);
            }
        }
    }
}

} // namespace

TEST_CASE("Parenting, grouping, ungrouping, tying and untying move nothing", "[edit]") {
    Random random(154);
    for (int trial = 0; trial < 6; ++trial) {
        Workbench bench(diningRoom);
        const Stage first = *bench.stage;
        const auto any = [&](const Names& ids) { return bench.uid(random.pick(ids)); };
        const Names things{"table", "mug", "shelf", "ball", "ada", "ben", "stone"};
        for (int step = 0; step < 8; ++step) {
            switch (random.below(4)) {
            case 0:
                bench.apply(setParent(bench, {any(things)}, random.chance(0.2) ? 0 : any({"dining", "shelf", "table"}))
                                .value_or(bench.scene));
                break;
            case 1: bench.apply(required(groupThings(bench, {any(things), any(things)}))); break;
            case 2: bench.apply(ungroup(bench, {any({"group1", "group2"})})); break;
            default:
                bench.apply(
                    rideOn(bench, any({"by", "meet"}), random.chance(0.3) ? 0 : any({"shelf", "mug", "dining"})));
            }
            INFO(bench.xml());
            requireNothingMoved(first, *bench.stage);
        }
    }
}

TEST_CASE("A thing cannot go under its own child", "[edit]") {
    const Workbench bench(diningRoom);
    CHECK(!setParent(bench, {bench.uid("dining")}, bench.uid("mug")));
    CHECK(!setAttribute(bench, bench.uid("table"), {bench.uid("table")}, prop::parentThing, "nothing"));
}

TEST_CASE("What stood on, rode on or faced a deleted thing stays as it was, and a group takes its members", "[edit]") {
    for (const char* id : {"mug", "by", "ada"}) {
        Workbench bench(diningRoom);
        const Vec3 meeting = placeOf(*bench.stage, "ben", 99);
        bench.apply(deleteElements(bench, {bench.uid(id)}));
        CHECK(problemsOf(*bench.stage).empty());
        CHECK(glm::distance(placeOf(*bench.stage, "ben", 99), meeting) < 1e-3);
    }
    Workbench bench(diningRoom);
    const Stage first = *bench.stage;
    bench.apply(deleteElements(bench, {bench.uid("table")}));
    CHECK(glm::distance(placeOf(*bench.stage, "mug", 0), placeOf(first, "mug", 0)) < 1e-3);
    CHECK(glm::distance(placeOf(*bench.stage, "ada", 99), placeOf(first, "ada", 99)) < 1e-3);
    bench.apply(deleteElements(bench, {bench.uid("dining")}));
    CHECK(bench.uid("mug") == 0);
    CHECK(problemsOf(*bench.stage).empty());
}

TEST_CASE("A rename follows into parents and ties, and a tied mark is dragged in the world", "[edit]") {
    Workbench bench(diningRoom);
    const Stage first = *bench.stage;
    for (const char* id : {"table", "mug", "by", "ada"}) {
        bench.apply(required(renameElement(bench, bench.uid(id), std::string("new_") + id)));
    }
    requireNothingMoved(first, *bench.stage);
    bench.apply(moveMarks(bench, {bench.uid("meet")}, [](const Vec3& point) { return point + Vec3(2, 0, 1); }));
    CHECK(glm::distance(placeOf(*bench.stage, "ben", 99), placeOf(first, "ben", 99) + Vec3(2, 0, 1)) < 1e-3);
    CHECK(contains(bench.xml(), R"(at="new_ada.new_by")"));
}

TEST_CASE("A duplicate has its own copy of all that is under it", "[edit]") {
    Workbench bench(
        diningRoom +
        R"(<wall id="w" points="0 0 -9; 6 0 -9"><door id="d" position="2 0 -9"/></wall><actor id="lamp" model="lamp" parent="d"/>)");
    const Edit edit = duplicateActors(bench.scene, {bench.uid("dining"), bench.uid("mug"), bench.uid("w")});
    bench.apply(edit);
    CHECK(problemsOf(*bench.stage).empty());
    CHECK(edit.made == UidSet{bench.uid("dining1"), bench.uid("w1")});
    for (const std::string id : {"mug", "table", "d", "lamp"}) {
        CHECK(glm::distance(placeOf(*bench.stage, id + "1", 0), placeOf(*bench.stage, id, 0) + unitX) < 1e-9);
    }
}

TEST_CASE("A group comes from another scene with its models, and without what it was tied to", "[edit]") {
    const Workbench other(
        diningRoom + R"(<model id="tube" file="tube.ms3d"/><model id="spare" file="tube.ms3d"/><cue id="go" time="3"/>
        <actor id="vase" model="tube" parent="table"><key time="go" opacity="0"/></actor>)");
    Workbench bench(R"(<actor id="table" model="box"/><model id="tube" file="tube.ms3d" scale="2"/>)");
    bench.apply(importThings(bench.scene, other, {other.uid("dining")}));
    INFO(bench.xml());
    CHECK(problemsOf(*bench.stage).empty());
    CHECK(bench.stage->actors.size() == 5);
    CHECK(bench.uid("spare") == 0);
    CHECK(contains(bench.xml(), R"(<actor id="vase" model="tube1" parent="table1">)"));
    CHECK(contains(bench.xml(), R"(<key time="3")"));
    CHECK(placeOf(*bench.stage, "mug", 0) == placeOf(*other.stage, "mug", 0));
}

} // namespace hitmark::test
