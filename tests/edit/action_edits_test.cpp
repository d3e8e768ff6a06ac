#include "edit/action_edits.h"
#include "edit/copy_edits.h"
#include "edit/element_edits.h"
#include "edit/mark_edits.h"
#include "edit/time_edits.h"
#include "stage/features/action/schema.h"
#include "support/workbench.h"

namespace hitmark::test {

namespace {

/// Ada has `steps` after her first mark. Ben has no path.
Workbench actingBench(const std::string& steps = "", const std::string& more = "") {
    return Workbench(R"(<wall points="-5 0 -4; 5 0 -4"><door id="door" position="0 0 -4"/></wall>
        <actor id="chair" model="chair" position="-3 0 0"/><actor id="bed" model="bed" position="-3 0 4"/>
        <actor id="table" model="table" position="3 0 -1"/><actor id="mug" model="mug" position="3 0.75 -0.75"/>
        <actor id="ben" model="man" position="3 0 2.5"/><actor id="ada" model="woman">)" +
                     (steps.empty() ? "" : R"(<path><AP id="start" p0="0 0 0"/>)" + steps + "</path>") + "</actor>" +
                     more);
}

Names verbsOn(const Workbench& bench, const std::string& target, const std::string& after = "") {
    Names names;
    for (const Verb& verb :
         verbsFor(bench, {bench.uid("ada"), after.empty() ? 0 : bench.uid(after)}, bench.uid(target))) {
        names.push_back(describe(bench, verb, bench.uid(target)));
    }
    return names;
}

void perform(Workbench& bench, const std::string& actor, const Verb& verb, const std::string& target) {
    bench.apply(addAction(bench, {bench.uid(actor)}, verb, bench.uid(target)));
    INFO(bench.xml());
    REQUIRE(problemsOf(*bench.stage).empty());
}

} // namespace

TEST_CASE("The verbs for a thing go by what is held and how a door stands at that step", "[edit][acting]") {
    const Workbench bench = actingBench(R"(<open id="opens" target="door"/><take id="takes" target="mug"/>)");
    CHECK(verbsOn(bench, "door", "start") == Names{"Open door"});
    CHECK(verbsOn(bench, "door", "opens") == Names{"Close door"});
    CHECK(verbsOn(bench, "table", "opens").empty());
    CHECK(verbsOn(bench, "table", "takes") == Names{"Put mug on table"});
    CHECK(verbsOn(bench, "bed") == Names{"Sit on bed", "Lie on bed", "Put mug on bed"});
    CHECK(verbsOn(bench, "ben").at(0) == "Give mug to ben");
    CHECK(verbsOn(bench, "mug").empty());
    CHECK(verbsOn(bench, "ada").empty());
    CHECK(verbsFor(bench, {bench.uid("table")}, bench.uid("chair")).empty());
}

TEST_CASE("The verbs for a box go by its size", "[edit][acting]") {
    const Workbench bench = actingBench("", R"(<actor id="parcel" model="box" position="9 0.1 0" scale="0.2"/>
        <actor id="bench" model="box" position="12 0.2 0" scale="2 0.4 0.6"/><actor id="tower" model="box" position="20 3 0" scale="6"/>)");
    CHECK(verbsOn(bench, "parcel") == Names{"Take parcel"});
    CHECK(verbsOn(bench, "bench") == Names{"Sit on bench", "Lie on bench"});
    CHECK(verbsOn(bench, "tower").empty());
}

TEST_CASE("A partner who is later given a path is met where it starts", "[edit][acting]") {
    Workbench bench = actingBench(R"(<greet id="shake" target="ben"/>)");
    if (const bool byAction = GENERATE(false, true); byAction) {
        perform(bench, "ben", {kinds::sit}, "chair");
    } else {
        bench.apply(addMark(bench, bench.uid("ben"), {8, 0, 2}));
    }
    CHECK(contains(bench.xml(), R"(<greet id="shake" target="ben.m1"/>)"));
    CHECK(problemsOf(*bench.stage).empty());
}

TEST_CASE("Blows are traded in the order in which they are added, wherever the playhead is", "[edit][acting]") {
    Workbench bench = actingBench();
    bench.time = 1;
    perform(bench, "ada", {kinds::strike}, "ben");
    perform(bench, "ben", {kinds::strike, "shove"}, "ada");
    perform(bench, "ada", {kinds::strike, "kick"}, "ben");
    CHECK(bench.when("ada.strike.beat") < bench.when("ben.shove.beat"));
    CHECK(bench.when("ben.shove.beat") < bench.when("ada.kick.beat"));
}

TEST_CASE("To take what another holds is to have them give it", "[edit][acting]") {
    Workbench bench = actingBench(R"(<take id="takes" target="mug"/>)");
    perform(bench, "ben", {kinds::take}, "mug");
    CHECK(contains(bench.xml(), R"(<give id="give" item="mug" target="ben"/>)"));
    CHECK(itemsHeldBy(bench, {bench.uid("ben")}) == std::vector{bench.uid("mug")});
}

TEST_CASE("An action takes only a target that suits it", "[edit][acting]") {
    Workbench bench = actingBench(R"(<sit id="down" target="chair" angle="30" hold="2"/>)");
    for (const char* thing : {"chair", "mug", "door", "ben", "ada"}) {
        CHECK(!retarget(bench, bench.uid("down"), bench.uid(thing)));
    }
    bench.apply(must(retarget(bench, bench.uid("down"), bench.uid("bed"))));
    CHECK(contains(bench.xml(), R"(<sit id="down" target="bed" hold="2"/>)"));
}

TEST_CASE("Renaming a target or an action keeps all that names it", "[edit][acting]") {
    Workbench bench = actingBench(R"(<take id="takes" target="mug"/><give id="gives" item="mug" target="ben"/>)",
                                  R"(<cue id="clink" time="ada.gives.beat+1"/>)");
    perform(bench, "ben", {kinds::greet}, "ada");
    for (const auto& [from, to] : {std::pair("mug", "tea"), {"ben", "bo"}, {"gives", "offers"}}) {
        bench.apply(required(renameElement(bench, bench.uid(from), to)));
    }
    CHECK(contains(bench.xml(), R"(<give id="offers" item="tea" target="bo.m1"/>)"));
    CHECK(contains(bench.xml(), R"(target="ada.offers")"));
    CHECK(contains(bench.xml(), R"(time="ada.offers.beat+1")"));
    CHECK(problemsOf(*bench.stage).empty());
}

TEST_CASE("Deleting a thing takes the actions that need it, and frees what was tied to them", "[edit][acting]") {
    Workbench bench = actingBench(
        R"(<take id="takes" target="mug"/><give id="gives" item="mug" target="ben"/><sit id="down" target="chair"/>)",
        R"(<cue id="clink" time="ada.gives.beat"/>)");
    const double clink = bench.when("clink");
    bench.apply(deleteElements(bench, {bench.uid("mug")}));
    CHECK(placeInPath(bench.scene, bench.uid("down")) == std::pair<std::size_t, std::size_t>(1, 2));
    CHECK(bench.when("clink") == Approx(clink).margin(1e-3));
    CHECK(problemsOf(*bench.stage).empty());
}

TEST_CASE("Deleting one blow or a partner's path leaves the other blows", "[edit][acting]") {
    Workbench bench = actingBench(R"(<strike id="jab" target="rex.shove"/><strike id="kick" target="rex.swing"/>)",
                                  R"(<actor id="rex" model="man"><path><AP p0="0 0 3"/>
        <strike id="shove" target="ada.start"/><strike id="swing" target="ada.jab"/></path></actor>)");
    SECTION("a blow") {
        bench.apply(deleteElements(bench, {bench.uid("shove")}));
        CHECK(contains(bench.xml(), R"(<strike id="jab" target="rex.m1"/>)"));
        CHECK(bench.all(kinds::strike).size() == 3);
    }
    SECTION("a path") {
        bench.apply(deleteElements(bench, {bench.all(kinds::path).at(1)}));
        CHECK(contains(bench.xml(), R"(<strike id="kick" target="rex"/>)"));
    }
    CHECK(problemsOf(*bench.stage).empty());
}

TEST_CASE("Actions are repeated as a run, and copied with their actor and target", "[edit][acting]") {
    Workbench bench = actingBench(R"(<sit id="down" target="chair" hit="6"/><greet id="shake" target="ben"/>)");
    SECTION("repeated") {
        bench.apply(repeatActions(bench.scene, {bench.uid("down"), bench.uid("shake")}));
        CHECK(contains(bench.xml(), R"(<sit id="down2" target="chair"/>)"));
        CHECK(placeInPath(bench.scene, bench.uid("down2")).first == 3);
        CHECK(placeInPath(bench.scene, bench.uid("shake2")).first == 4);
    }
    SECTION("copied") {
        bench.apply(duplicateActors(bench.scene, {bench.uid("ada"), bench.uid("chair"), bench.uid("ben")}));
        CHECK(contains(bench.xml(), R"(<sit id="down" target="chair1" hit="6"/>)"));
        CHECK(contains(bench.xml(), R"(<greet id="shake" target="ben1"/>)"));
    }
}

TEST_CASE("An action's beat is tied, freed, and moved by inserted time", "[edit][acting]") {
    Workbench bench = actingBench(R"(<sit id="down" target="chair"/>)", R"(<cue id="bell" time="8"/>)");
    const double natural = bench.when("ada.down.beat");
    bench.apply(tie(bench, bench.uid("down"), bench.uid("bell"), MarkMoment::Arrival));
    CHECK(bench.when("ada.down.beat") == Approx(8));
    bench.apply(untie(bench, {bench.uid("down")}));
    CHECK(bench.when("ada.down.beat") == Approx(natural));
    bench.apply(insertTime(bench, 1, 2));
    CHECK(bench.when("ada.down.beat") == Approx(natural + 2).margin(0.05));
}

TEST_CASE("A thing that a child cannot reach is moved along its table by a fix", "[edit]") {
    Workbench bench(R"(<actor id="top" model="table" size="1.6 0.75 1.6" euler="0 30 0"/>
        <actor id="mug" model="mug" parent="top" position="0 0.75 0.1"/>
        <actor id="a" model="child"><path><AP p0="0 0 4"/><take id="t" target="mug"/></path></actor>)");
    REQUIRE(bench.stage->diagnostics.size() == 1);
    bench.apply(applyFix(bench.scene, must(bench.stage->diagnostics[0].fix)));
    CHECK(bench.stage->diagnostics.empty());
    const Vec3 onTop = frameAt(*bench.stage, "top", 0).unapply(placeOf(*bench.stage, "mug", 0));
    CHECK(onTop.y == Approx(0.75).margin(1e-3));
    CHECK(std::max(std::abs(onTop.x), std::abs(onTop.z)) < 0.8);
}

TEST_CASE("A child lifts a bag off a table with both hands, and an adult by its handle", "[edit]") {
    for (const auto& [model, usesBoth] : {std::pair("child", true), {"man", false}}) {
        const Workbench bench(fmt::format(R"(<actor id="top" model="table"/>
            <actor id="bag" model="bag" parent="top" position="0 0.75 0.25"/>
            <actor id="a" model="{}"><path><AP p0="0 0 3"/><take id="t" target="bag"/></path></actor>)",
                                          model));
        CHECK(bench.stage->diagnostics.empty());
        const auto heightOf = [&](const char* hand) { return placeOf(*bench.stage, hand, bench.when("a.t.beat")).y; };
        CHECK((std::abs(heightOf("a:hand_l") - heightOf("a:hand_r")) < 0.05) == usesBoth);
        CHECK((std::max(heightOf("a:hand_l"), heightOf("a:hand_r")) < 0.75 + 0.33) == usesBoth);
    }
}

TEST_CASE("An action that is added after a last mark waits for the talk, or for a typed tie", "[edit][actions]") {
    for (const std::string moment : {"two.end", "one.end"}) {
        Workbench bench =
            actingBench(R"(<AP id="stop" p0="2 0 2"/>)", R"(<say id="one" actor="ada" text="Hello." start="ada.stop"/>
            <say id="two" actor="ben" text="Do sit down."/>)");
        if (moment == "one.end") {
            bench.typed = required(parseTime(moment));
            bench.time = bench.when(moment);
        }
        bench.apply(addAction(bench, {bench.uid("ada")}, {kinds::sit}, bench.uid("chair")));
        CHECK(bench.when("ada.stop.leave") == Approx(bench.when(moment)));
    }
}

TEST_CASE("An added action waits for a last line that has no id", "[edit][actions]") {
    Workbench bench = actingBench(R"(<AP id="stop" p0="2 0 2"/>)", R"(<say actor="ada" text="Hello." start="ada.stop"/>
        <say actor="ben" text="Do sit down."/>)");
    const double talkEnd = bench.stage->duration;
    bench.apply(addAction(bench, {bench.uid("ada")}, {kinds::sit}, bench.uid("chair")));
    CHECK(bench.when("ada.stop.leave") == Approx(talkEnd).margin(0.5));
}

TEST_CASE("Once through a door, someone crosses the room at their cruise", "[edit][actions]") {
    for (const double cruise : {1.4, 2.0}) {
        const Stage stage = stageOf(fmt::format(
            R"(<wall closed="true" points="-3 0 -3; 7 0 -3; 7 0 3; -3 0 3"><door id="door" position="-3 0 0"/></wall>
            <actor id="ben" model="man"><path cruise="{}"><AP p0="-5 0 0"/><open id="in" target="door"/><AP id="m" p0="5 0 0"/></path></actor>)",
            cruise));
        CHECK(topSpeedOf(stage, "ben", timeOf(stage, "ben.in.leave"), timeOf(stage, "ben.m")) ==
              Approx(cruise).margin(0.03));
    }
}

TEST_CASE("A sitter who is leaving anyway gets up to hand something to one who stands well off", "[edit][actions]") {
    const auto gapAtBeat = [](const std::string& afterwards) {
        const Stage stage = stageOf(
            R"(<actor id="top" model="table"/><actor id="seat" model="chair" position="1.18 0 0" euler="0 -90 0"/>
            <actor id="mug" model="mug" position="0.47 0.75 0"/><actor id="ben" model="man" position="0.1 0 0.99" euler="0 125 0"/>
            <actor id="ada" model="woman"><path><sit target="seat" hold="1"/><take target="mug"/><give id="give" item="mug" target="ben"/>)" +
            afterwards + "</path></actor>");
        CHECK(problemsOf(stage).empty());
        const double beat = timeOf(stage, "ada.give.beat");
        // She gets up on his side, though her way out is on the other.
        for (int tenth = 0; tenth < 10 * beat; ++tenth) {
            CHECK(placeOf(stage, "ada:hips", tenth / 10.0).z > -0.15);
        }
        return glm::length(horizontal(placeOf(stage, "ada:hips", beat) - placeOf(stage, "ben", beat)));
    };
    CHECK(gapAtBeat("") > 1.3);
    CHECK(gapAtBeat(R"(<AP p0="-4 0 -3"/>)") < 1.2);
}

TEST_CASE("A child does not walk round the table for a spot that is a step away in a straight line",
          "[edit][actions]") {
    const Scene scene = sceneOf(R"(<wall points="-3.3 0 -2.55; 2.75 0 -2.55; 2.75 0 2.1; -3.3 0 2.1" closed="true"/>
        <actor id="top" model="table" position="0.48 0 -0.65" euler="0 60 0"/>
        <actor id="seat" model="chair" parent="top" position="1.18 0 0" euler="0 -90 0"/>
        <actor id="mug" model="mug" parent="top" position="0.46 0.75 -0.05"/>
        <actor id="ben" model="man"><path><AP id="m" at="top" p0="-0.36 0 0.89" toward="kid"/></path></actor>
        <actor id="kid" model="child"><path><sit id="sit" target="seat" hold="1"/><take target="mug"/>
            <give id="give" item="mug" target="ben.m"/><AP p0="-2.5 0 1"/></path></actor>)");
    const Stage stage = stageOf(scene);
    CHECK(warningsOf(scene, stage).empty());
    CHECK(timeOf(stage, "kid.give.beat") - timeOf(stage, "kid.sit.leave") < 10);
}

TEST_CASE("Someone who faces a sitter across a table turns only when she comes round it", "[edit][actions]") {
    const std::string wayOn = GENERATE("", R"(<AP p0="5 0 3"/>)");
    const Stage stage =
        stageOf(R"(<actor id="top" model="table"/><actor id="seat" model="chair" position="-1.18 0 0" euler="0 90 0"/>
        <actor id="mug" model="mug" position="-0.53 0.75 0.12"/>
        <actor id="ada" model="woman"><path><sit target="seat" until="8"/><take target="mug"/><give id="give" item="mug" target="ben.m"/></path></actor>
        <actor id="ben" model="man"><path><AP p0="3 0 1"/><AP id="m" p0="1.2 0 0.05" toward="ada" until="ada.give.beat+4"/>)" +
                wayOn + "</path></actor>");
    CHECK(problemsOf(stage).empty());
    for (const double time : {6.0, timeOf(stage, "ada.give.beat"), timeOf(stage, "ada.give.beat+3")}) {
        const Transform ben = frameAt(stage, "ben", time);
        CHECK(angleBetween(ben.rotation * unitZ, horizontal(placeOf(stage, "ada:hips", time) - ben.position)) < 0.35);
    }
}

TEST_CASE("One who waits for a thing watches it being fetched, and turns for a fetch behind them", "[edit][actions]") {
    const Stage stage =
        stageOf(R"(<actor id="top" model="table" position="0 0 -6"/><actor id="mug" model="mug" position="0 0.75 -5.7"/>
        <actor id="ada" model="woman"><path><AP p0="2 0 0" until="ask.end"/><take id="get" target="mug"/><give id="give" item="mug" target="ben.m"/></path></actor>
        <actor id="ben" model="man"><path><AP p0="-3 0 1"/><AP id="m" p0="0 0 0" toward="ada"/></path></actor>
        <say id="ask" actor="ben" text="Would you be so good as to bring me the mug from the table over there?" start="ben.m"/>)");
    REQUIRE(problemsOf(stage).empty());
    for (const char* moment : {"ask.end", "ada.get.beat", "ada.get.leave+1.5"}) {
        const double time = timeOf(stage, moment);
        const Vec3 toAda = horizontal(placeOf(stage, "ada", time) - placeOf(stage, "ben", time));
        CHECK(angleBetween(frameAt(stage, "ben", time).rotation * unitZ, toAda) < 0.5);
        CHECK(angleBetween(horizontal(frameAt(stage, "ben:head", time).rotation * unitZ), toAda) < 0.2);
    }
}

TEST_CASE("A mug that is handed over is taken low, so that it shows, unless it is to be put down", "[edit][actions]") {
    const auto handAboveFoot = [](const std::string& afterwards) {
        const Stage stage = stageOf(
            R"(<actor id="top" model="table"/><actor id="mug" model="mug" position="0 0.75 0.3" euler="0 -90 0"/>
            <actor id="ada" model="woman"><path><AP p0="0 0 2"/><take target="mug"/><give id="give" item="mug" target="ben.m"/></path></actor>
            <actor id="ben" model="man"><path><AP id="m" p0="2 0 2"/>)" +
            afterwards + "</path></actor>");
        CHECK(problemsOf(stage).empty());
        const double beat = timeOf(stage, "ada.give.beat");
        return placeOf(stage, "ben:hand_r", beat).y - placeOf(stage, "mug", beat).y;
    };
    CHECK(handAboveFoot("") < handAboveFoot(R"(<put item="mug" target="top"/>)") - 0.03);
}

} // namespace hitmark::test
