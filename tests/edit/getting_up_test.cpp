#include "edit/action_edits.h"
#include "edit/contact_edits.h"
#include "edit/dressing_edits.h"
#include "edit/element_edits.h"
#include "stage/features/action/action.h"
#include "support/landing.h"
#include "support/workbench.h"

#include <fmt/format.h>

namespace hitmark::test {

namespace {

/// Ada sits at +X of the table, facing it, `gap` from its end.
std::string dinerAt(double gap, const std::string& model, const std::string& steps, double turn = 0) {
    return fmt::format(R"(<actor id="table" model="table" euler="0 {} 0"/>
        <actor id="chair" model="chair" parent="table" position="{} 0 0" euler="0 -90 0"/>
        <actor id="mug" model="mug" parent="table" position="0.55 0.75 -0.2"/>
        <actor id="ada" model="{}"><path><sit id="down" target="chair" hold="1"/>{}</path></actor>)",
                       turn, 0.7 + gap, model, steps);
}

Diagnostics collisionsOn(const Workbench& bench) {
    Diagnostics found = review(bench.scene, *bench.stage);
    std::erase_if(found, [](const Diagnostic& each) { return each.code != "collision"; });
    return found;
}

} // namespace

TEST_CASE("Anyone gets on and off a chair that is dropped at any side of a table", "[edit][getting-up]") {
    const std::string model = GENERATE("man", "woman", "child");
    const Vec3 dropped = GENERATE(Vec3(1.1, 0, 0.08), Vec3(-0.9, 0, 0), Vec3(0, 0, 0.8), Vec3(0.6, 0, -0.8));
    const double side = GENERATE(-2.0, 2.0);
    Workbench bench(R"(<actor id="table" model="table"/>)");
    bench.apply(required(dropItem(bench, "chair", {dropped})));
    std::string xml = bench.xml();
    xml.insert(xml.rfind("</scene>"), fmt::format(R"(<actor id="ada" model="{0}"><path>
        <AP at="chair" p0="{1} 0 -1"/><sit target="chair" hold="1"/><AP at="chair" p0="{1} 0 -1"/></path></actor>)",
                                                  model, side));
    bench.apply(parseScene(xml));
    INFO(xml);
    CHECK(warningsOf(bench.scene, *bench.stage).empty());
}

TEST_CASE("A chair that is too close to a table's end is pulled out, and offered no detour", "[edit][getting-up]") {
    Workbench bench(dinerAt(0.2, GENERATE("man", "woman"), R"(<AP p0="2 0 -2"/>)"));
    const Diagnostics collisions = collisionsOn(bench);
    REQUIRE_FALSE(collisions.empty());
    for (const Diagnostic& collision : collisions) {
        CHECK(must(collision.fix).label == "Pull it out");
        CHECK_FALSE(mayClearContact(bench, collision, Remedy::Detour));
        CHECK_FALSE(mayClearContact(bench, collision, Remedy::Wait));
    }
    bench.apply(applyFix(bench.scene, must(collisions.front().fix)));
    CHECK(warningsOf(bench.scene, *bench.stage).empty());
}

TEST_CASE("No elbow is forced up by a hand that stays on the table as one turns to get up", "[stage][getting-up]") {
    const Stage stage = stageOf(dinerAt(GENERATE(0.22, 0.3), "woman", R"(<AP p0="2 0 -2"/>)"));
    const double start = timeOf(stage, "ada.down.leave");
    double leastDrop = infinity;
    for (int tick = 0; tick < 54; ++tick) {
        const double time = start + 0.05 * tick;
        for (const std::string side : {"l", "r"}) {
            leastDrop = std::min(leastDrop, placeOf(stage, "ada:upper_arm_" + side, time).y -
                                                placeOf(stage, "ada:forearm_" + side, time).y);
        }
    }
    CHECK(leastDrop > 0.08);
}

TEST_CASE("Short legs clear the corner of the seat as they swing out from a table", "[stage][getting-up]") {
    const double height = GENERATE(1.1, 1.2, 1.3, 1.4);
    // The depth is measured at intervals, which a quick swing could fall between.
    const double hold = GENERATE(1.0, 1.02, 1.04, 1.06);
    const Scene scene = sceneOf(fmt::format(R"(<actor id="table" model="table"/>
        <actor id="chair" model="chair" position="0 0 -0.85"/><actor id="ada" model="child" height="{}">
        <path><sit target="chair" hold="{}"/><AP p0="2 0 -2"/></path></actor>)",
                                            height, hold));
    INFO(height << " m, after " << hold << " s");
    CHECK(landingOf(scene, stageOf(scene)).faults().empty());
}

TEST_CASE("Whoever is cast gets up on the side on which they go on", "[stage][getting-up]") {
    const std::string model = GENERATE("man", "woman", "child");
    const double side = GENERATE(-1.0, 1.0);
    const Stage stage = stageOf(
        dinerAt(0.48, model, fmt::format(R"(<stand id="up"/><AP at="table" p0="0.9 0 {}"/>)", 0.75 * side), 40));
    CHECK(frameAt(stage, "table", 0).unapply(placeOf(stage, "ada", timeOf(stage, "ada.up"))).z * side > 0.2);
}

TEST_CASE("Nobody gets up into another person for the sake of a shorter walk", "[stage][getting-up]") {
    const Stage stage = stageOf(dinerAt(0.48, "woman", R"(<stand id="up"/><AP p0="3 0 2"/>)") +
                                R"(<actor id="ben" model="man" position="1.2 0 0.9"/>)");
    CHECK(placeOf(stage, "ada", timeOf(stage, "ada.up")).z < -0.2);
}

TEST_CASE("After a stand, a thing is taken standing and with no walk round the chair", "[edit][getting-up]") {
    Workbench bench(dinerAt(0.48, GENERATE("man", "woman", "child"), R"(<take id="take" target="mug"/>)"));
    const Uid ada = bench.uid("ada");
    bench.apply(required(standUp(bench, {ada})));
    CHECK(contains(bench.xml(), R"(<stand id="stand"/>)"));
    CHECK(warningsOf(bench.scene, *bench.stage).empty());
    CHECK_FALSE(isSeatedAt(bench.actor(ada), bench.when("ada.stand+0.35")));
    const Trajectory& way = *bench.actor(ada).path->trajectory;
    CHECK(way.distanceAt(bench.when("ada.take")) < 0.8);
    CHECK(bench.when("ada.take.beat") - bench.when("ada.stand") < 2);
    CHECK(placeOf(*bench.stage, "mug", bench.when("ada.take.leave")) != placeOf(*bench.stage, "mug", 0));
    CHECK_FALSE(standUp(bench, {ada}));
}

TEST_CASE("A stand may end a path or wait, and leaves one who is up where they are", "[stage][getting-up]") {
    const Stage last = stageOf(dinerAt(0.48, "woman", R"(<stand id="up" until="9"/>)"));
    CHECK(problemsOf(last).empty());
    CHECK(timeOf(last, "ada.up.leave") == Approx(9));
    CHECK(placeOf(last, "ada:head", 9).y > placeOf(last, "ada:head", 0).y + 0.3);

    const Stage pinned = stageOf(dinerAt(0.48, "woman", R"(<stand id="up" hit="8"/>)"));
    CHECK(problemsOf(pinned).empty());
    CHECK(timeOf(pinned, "ada.up.beat") == Approx(8));
    CHECK(contains(problemsOf(stageOf(dinerAt(0.48, "woman", R"(<stand hit="1"/>)"))), "is late"));

    const Stage up = stageOf(R"(<actor id="ada" model="woman"><path>
        <stand/><AP p0="0 0 2"/><stand id="up"/></path></actor>)");
    CHECK(problemsOf(up).empty());
    CHECK(glm::distance(placeOf(up, "ada", timeOf(up, "ada.up.leave")), Vec3(0, 0, 2)) < 1e-6);
}

TEST_CASE("People look round at one who opens the door of their room, unless told where to look", "[stage][entrance]") {
    const Stage stage = stageOf(R"(
        <wall points="-3 0 -3; 3 0 -3; 3 0 3; -3 0 3" closed="true"><door id="door" position="-3 0 0"/></wall>
        <actor id="lamp" model="lamp" position="0 0 2.7"/>
        <actor id="idle" model="woman" position="0 0 -1"/>
        <actor id="told" model="woman" position="0 0 1"><look target="lamp" bone="head"/></actor>
        <actor id="outside" model="woman" position="5 0 0"/>
        <actor id="ben" model="man"><path><AP p0="-6 0 0"/><open id="in" target="door" hold="8"/></path></actor>)");
    REQUIRE(problemsOf(stage).empty());
    const auto turnOf = [&](const std::string& id, double sinceBeat) {
        const Quat head = frameAt(stage, id + ":head", timeOf(stage, "ben.in.beat") + sinceBeat).rotation;
        return glm::degrees(yawOf(head * glm::conjugate(frameAt(stage, id + ":head", 0.5).rotation) * unitZ));
    };
    CHECK(std::abs(turnOf("idle", 0)) < 30);
    CHECK(turnOf("idle", 2) < -45);
    CHECK(std::abs(turnOf("idle", 7)) < 30);
    CHECK(std::abs(turnOf("told", 2)) < 10);
    CHECK(std::abs(turnOf("outside", 2)) < 30);
}

} // namespace hitmark::test
