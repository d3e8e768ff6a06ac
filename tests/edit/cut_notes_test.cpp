#include "edit/camera_edits.h"
#include "edit/coverage.h"
#include "edit/element_edits.h"
#include "edit/framing_edits.h"
#include "stage/features/shot/schema.h"
#include "support/recasts.h"
#include "support/workbench.h"

namespace hitmark::test {

namespace {

/// Jon comes in to Mara, they talk, she goes off, and he sits down.
std::string homecoming(const std::string& maraModel, double tableTurn = 0) {
    return fmt::format(R"(<wall points="-3.3 0 -2.8; 2.8 0 -2.8; 2.8 0 2.5; -3.3 0 2.5" closed="true">
          <door id="front" position="-3.3 0 -0.6"/></wall>
        <actor id="table" model="table" euler="0 {} 0"/>
        <actor id="hers" model="chair" parent="table" position="0 0 -0.9"/>
        <actor id="his" model="chair" parent="table" position="0 0 0.9" euler="0 180 0"/>
        <actor id="mara" model="{}"><path><sit target="hers" until="line3.end"/>
          <AP p0="1.6 0 -2.1"/><AP id="gone" p0="2.3 0 2"/></path></actor>
        <actor id="jon" model="man"><path><AP id="out" p0="-3.9 0 -0.6" hold="0.5"/><open target="front"/>
          <AP id="near" p0="-1.5 0 -0.3" until="mara.gone"/><sit id="down" target="his" hold="2"/></path></actor>
        <say id="line1" actor="jon" voice="none" text="Where were you?" start="jon.near"/>
        <say id="line2" actor="mara" voice="none" text="Out walking."/>
        <say id="line3" actor="jon" voice="none" text="All night long?"/>)",
                       tableTurn, maraModel);
}

Workbench coveredHomecoming(const std::string& maraModel, double tableTurn = 0) {
    Workbench bench(homecoming(maraModel, tableTurn));
    bench.isInteractive = true;
    bench.apply(required(coverConversation(bench.scene, {.endsOnMaster = true})));
    return bench;
}

std::string startOfLastShot(const Workbench& bench) {
    return bench.element(bench.stage->shots.back().element).value(prop::start).text();
}

Diagnostics warningsOfCut(const Workbench& bench) {
    Diagnostics found = review(bench.scene, *bench.stage);
    std::erase_if(found, [](const Diagnostic& each) { return !each.code.ends_with("-shot"); });
    return found;
}

} // namespace

TEST_CASE("A shot that is framed within two frames of a cut takes its place and its tie", "[edit][framing]") {
    const Workbench covered = coveredHomecoming("woman");
    const double frame = std::round(covered.stage->shots.back().start * 24);
    for (const int off : {-2, -1, 0, 1, 2}) {
        Workbench bench = covered;
        bench.time = (frame + off) / 24;
        bench.apply(required(frameActor(bench, bench.uid("mara"), Framing::Full)));
        REQUIRE(bench.stage->shots.size() == covered.stage->shots.size());
        CHECK(bench.stage->shots.back().name == "mara_full");
        CHECK(startOfLastShot(bench) == "line3.end+0.5");
    }
}

TEST_CASE("A new cut is tied to what happens, and so follows a note", "[edit][framing]") {
    const Workbench covered = coveredHomecoming("woman");
    const double turn = must(covered.actor(covered.uid("mara")).path->timeAt(1, MarkMoment::Arrival));
    for (const int framesLater : {-1, 0, 1, 12}) {
        Workbench bench = covered;
        bench.time = (std::round(turn * 24) + framesLater) / 24;
        bench.apply(cutTo(bench, "jon_close"));
        const double start = bench.stage->shots.back().start;
        CHECK(startOfLastShot(bench).starts_with("mara.m1"));
        if (framesLater == 12) {
            CHECK(cutsOf(*bench.stage, 0, bench.stage->lastFrame()).back().first == std::lround(bench.time * 24));
        } else {
            CHECK(start == Approx(turn));
        }
        bench.apply(withAttribute(bench.scene, "out", "hold", "2.5"));
        CHECK(bench.stage->shots.back().start == Approx(start + 2).margin(0.01));
    }

    Workbench script = covered;
    script.isInteractive = false;
    script.time = std::ceil(turn) + 1;
    script.apply(cutTo(script, "jon_close"));
    CHECK_FALSE(required(parseTime(startOfLastShot(script))).isTied());
}

TEST_CASE("A flash shot and a shot that is never seen are warnings, whose fix keeps the tie", "[edit][framing]") {
    const auto cutAt = [](const std::string& start) {
        return Workbench(fmt::format(R"(<actor id="man" model="man"/><cue id="bell" time="2"/><cue id="end" time="9"/>
            <camera id="a" position="0 1 5"/><camera id="b" position="1 1 5"/><camera id="c" position="2 1 5"/>
            <shot camera="a"/><shot camera="b" start="bell" note="It rings."/><shot camera="c" start="{}"/>)",
                                     start));
    };
    CHECK(warningsOfCut(cutAt("58f")).empty());
    for (const auto& [start, code] : {std::pair("2", "unseen-shot"), {"49f", "flash-shot"}, {"57f", "flash-shot"}}) {
        Workbench bench = cutAt(start);
        const Diagnostics found = warningsOfCut(bench);
        REQUIRE(found.size() == 1);
        CHECK(found[0].code == code);
        CHECK(found[0].element == bench.stage->shots[1].element);
        bench.apply(applyFix(bench.scene, must(found[0].fix)));
        CHECK(warningsOfCut(bench).empty());
        CHECK(bench.stage->shots.size() == 2);
        CHECK(contains(bench.xml(), R"(<shot camera="c" start="bell" note="It rings."/>)"));
    }
}

TEST_CASE("A master holds the head of one who comes in, and stays with him when the other goes", "[edit][framing]") {
    const std::string model = GENERATE("woman", "child");
    const double tableTurn = GENERATE(0, 43, -60);
    const Workbench bench = coveredHomecoming(model, tableTurn);
    const Stage& stage = *bench.stage;
    const auto checkHead = [&](const std::string& actor, double from, double to) {
        for (int step = 0; from + step * 0.25 < to; ++step) {
            const double time = from + step * 0.25;
            INFO(model << ", table at " << tableTurn << ": " << actor << " at " << time);
            const Camera camera = cameraOf(stage, actorNamed(stage, "master"), time, {stage.aspect, 1});
            const Vec3 crown = placeOf(stage, actor + ":eye_l", time) + unitY * 0.14;
            const Vec2 place = must(camera.project(crown)) / camera.size;
            CHECK(place == glm::clamp(place, Vec2(0.03), Vec2(0.97)));
        }
    };
    checkHead("mara", 0, stage.shots[1].start);
    checkHead("jon", bench.when("jon.near-1.5"), stage.shots[1].start);
    checkHead("jon", stage.shots.back().start, stage.duration);
    CHECK_FALSE(contains(warningsOf(bench.scene, stage), "out of frame"));
}

TEST_CASE("A framed camera that tracks behind someone is a warning, however quickly it passes", "[edit][framing]") {
    const Workbench bench(R"(<actor id="a" model="man"><path><AP p0="-6 0 0"/><AP p0="6 0 0"/></path></actor>
        <actor id="b" model="man" position="0 0 1.5"/>
        <camera id="c" lens="35"><frame subject="a" size="full" follow="track" angle="-90" time="3" elevation="0"/></camera>
        <shot camera="c"/>)");
    const ShotMeasure shot = measureShot(*bench.stage, cutsOf(*bench.stage, 0, bench.stage->lastFrame()).front(), 0);
    REQUIRE(shot.hiddenSeconds > 0);
    REQUIRE(shot.hiddenSeconds < 0.3);
    CHECK(contains(warningsOf(bench.scene, *bench.stage), "'b' hides the face of 'a'"));
}

TEST_CASE("A closing shot outlasts a line that has grown past the action", "[edit]") {
    const Workbench bench(R"(<actor id="a" model="man"/><say id="last" actor="a" text="Well, that is that."/>
        <camera id="c"><frame subject="a"/></camera><shot camera="c" start="last.end+0.5"/>)");
    CHECK(bench.stage->duration == Approx(bench.when("last.end") + 2));
}

} // namespace hitmark::test
