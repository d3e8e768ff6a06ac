#include "stage/features/path/schema.h"
#include "support/staging.h"

namespace hitmark::test {

TEST_CASE("Times follow marks and cues, whatever order the file has them in", "[stage]") {
    const Stage stage = stageOf(R"(<cue id="late" time="bang+12f"/><cue id="bang" time="a.stop.leave-0.5"/>
        <actor id="a"><path><AP p0="0 0 0" time="1" speed="2"/><AP id="on" p0="4 0 0" speed="2"/><AP id="stop" p0="8 0 0" hold="2"/></path></actor>)");
    CHECK(problemsOf(stage).empty());
    CHECK(timeOf(stage, "a.on") == Approx(3));
    const double stop = 5 + 2 / 1.5 / 2;
    CHECK(timeOf(stage, "late") == Approx(stop + 2));
    CHECK(stage.duration == Approx(stop + 2));
}

TEST_CASE("A tied arrival stays exact after any move of any mark", "[stage]") {
    Scene scene = sceneOf(
        R"(<actor id="b"><path><AP p0="2 0 9"/><AP p0="5 0 6"/><AP id="meet" p0="8 0 1" time="a.table"/></path></actor>
        <actor id="a"><path><AP p0="0 0 0"/><AP p0="4 0 2" speed="2"/><AP id="table" p0="8 0 0" hold="1"/></path></actor>)");
    Random random(60);
    for (int move = 0; move < 300; ++move) {
        const Element* mark = random.pick(random.pick(scene.all(kinds::actor))->first(kinds::path)->all(kinds::mark));
        scene = scene.update(mark->uid, [&](Element& moved) { moved.set(prop::p0, horizontal(random.vector(12))); });
        const Stage stage = stageOf(scene);
        REQUIRE(std::abs(timeOf(stage, "a.table") - timeOf(stage, "b.meet")) < 1e-9);
        REQUIRE(glm::distance(placeOf(stage, "b", timeOf(stage, "a.table")),
                              required(stage.actors[0].path).spec.marks[2].position) < 1e-6);
    }
}

TEST_CASE("A can wait for B, and B later for A", "[stage]") {
    const Stage stage = stageOf(R"(
        <actor id="a"><path><AP p0="0 0 0"/><AP id="first" p0="2 0 0" speed="0" time="b.first"/><AP id="second" p0="20 0 0"/></path></actor>
        <actor id="b"><path><AP p0="0 0 9"/><AP id="first" p0="9 0 9" speed="0"/><AP id="second" p0="11 0 9" time="a.second"/></path></actor>)");
    CHECK(problemsOf(stage).empty());
    CHECK(timeOf(stage, "a.first") == Approx(9 / 1.4 + 1.4 / 1.5));
    CHECK(timeOf(stage, "b.first") == timeOf(stage, "a.first"));
    CHECK(timeOf(stage, "b.second") == timeOf(stage, "a.second"));
}

TEST_CASE("A mark can be timed from an earlier one of its own path, or back from a later pin", "[stage]") {
    const Stage stage =
        stageOf(R"(<actor id="a"><path><AP p0="0 0 0"/><AP id="x" p0="3 0 0"/><AP id="y" p0="6 0 0" time="a.x+4"/>
        <AP id="z" p0="9 0 0" time="a.end-2"/><AP id="end" p0="12 0 0" time="12"/></path></actor>)");
    CHECK(problemsOf(stage).empty());
    CHECK(timeOf(stage, "a.y") == Approx(timeOf(stage, "a.x") + 4));
    CHECK(timeOf(stage, "a.z") == Approx(10));
}

TEST_CASE("A circle is an error that names it, and the rest still plays", "[stage]") {
    const Stage stage = stageOf(R"(<cue id="go" time="b.end"/>
        <actor id="a"><path><AP p0="0 0 0"/><AP id="end" p0="3 0 0" time="go"/></path></actor>
        <actor id="b"><path><AP p0="0 0 2"/><AP id="end" p0="3 0 2" time="a.end"/></path></actor>)");
    CHECK(contains(problemsOf(stage), "scene:1: error: circular time: go -> b.end -> a.end -> go"));
    CHECK(placeOf(stage, "a", 100) == Vec3(3, 0, 0));
    CHECK(contains(problemsOf(stageOf(R"(<cue id="me" time="me+1"/>)")), "me -> me"));
}

TEST_CASE("Random ties always end, in an answer or an error", "[stage]") {
    Random random(61);
    for (int run = 0; run < 400; ++run) {
        std::string body;
        for (int actor = 0; actor < 3; ++actor) {
            body +=
                fmt::format(R"(<actor id="a{}"><path solver="{}">)", actor, random.chance(0.2) ? "strict" : "natural");
            for (int mark = 0; mark < 4; ++mark) {
                const std::string tie = fmt::format(R"( time="a{}.m{}{}+{}")", random.below(3), random.below(4),
                                                    random.chance(0.4) ? ".leave" : "", random.below(9));
                body += fmt::format(R"(<AP id="m{}" p0="{} 0 0" speed="{}"{}/>)", mark, 3 * mark, mark == 1 ? 0 : 1,
                                    random.chance(0.3) ? tie : "");
            }
            body += "</path></actor>";
        }
        const Scene scene = sceneOf(body);
        const Stage stage = stageOf(scene);
        INFO(body);
        REQUIRE(stage.times.size() == 12);
        scene.visit([&](const Element& element, const Element& actor) {
            if (element.has(prop::arrival) && !hasErrors(stage.diagnostics) &&
                actor.first(kinds::path)->value(prop::solver) == "natural") {
                REQUIRE(must(stage.timeOf(element.uid)).start ==
                        Approx(must(stage.resolve(element.value(prop::arrival)))));
            }
        });
    }
}

TEST_CASE("A long chain of cues needs no deep stack", "[stage]") {
    std::string body;
    for (int i = 0; i < 50000; ++i) {
        body += fmt::format(R"(<cue id="c{}" time="c{}+1"/>)", i, i + 1);
    }
    CHECK(timeOf(stageOf(body + R"(<cue id="c50000" time="0"/>)"), "c0") == 50000);
}

TEST_CASE("Unknown names in times suggest the nearest", "[stage]") {
    const std::string problems = problemsOf(stageOf(R"(<actor id="jav"><path><AP id="table" p0="0 0 0"/></path>
        <key time="jav.tabel"/><key time="jaw.table"/><key time="jav"/></actor>)"));
    CHECK(contains(problems,
                   "scene:2: error: in the time 'jav.tabel': 'jav' has no mark 'tabel'; did you mean 'table'?"));
    CHECK(contains(problems, "did you mean 'jav'?"));
    CHECK(contains(problems, "'jav' is an actor"));
}

TEST_CASE("A scene lasts until its last timed thing, endless loops aside", "[stage]") {
    CHECK(stageOf(R"(<actor id="a" model="mannequin"><play clip="walk" loop="true"/></actor>)").duration == 10);
    CHECK(stageOf(R"(<actor id="a" model="mannequin"><play clip="wave" start="1" rate="2"/></actor>)").duration ==
          Approx(2));
    CHECK(stageOf(parseScene(R"(<scene fps="24000/1001" duration="48f"/>)")).duration == Approx(2.002));
}

TEST_CASE("Each warning about implausible motion has a fix that clears it", "[stage]") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"impossible-speed", R"(<path><AP p0="0 0 0"/><AP p0="30 0 0" time="1"/></path>)"},
        {"sharp-corner", R"(<path><AP p0="0 0 0"/><AP p0="2 0 0" speed="5"/><AP p0="0 0 1"/></path>)"},
        {"gait-range", R"(<path><AP p0="0 0 0"/><AP p0="190 0 0" speed="16"/></path>)"},
        {"unsolved-leg", R"(<path solver="strict"><AP p0="0 0 0"/><AP p0="9 0 0"/></path>)"},
        {"no-time", R"(<path><AP p0="0 0 0" hold="3"/><AP p0="9 0 0" time="2"/></path>)"},
        {"out-of-reach",
         R"(<path><AP p0="0 0 -3"/><AP p0="0 0 0" hold="9"/></path><reach target="cup" bone="hand_r" start="6" end="7"/>)"}};
    for (const auto& [code, body] : cases) {
        Scene scene =
            sceneOf(R"(<actor id="cup" position="0 1.1 1.6"/><actor id="a" model="mannequin">)" + body + "</actor>");
        const Stage stage = stageOf(scene);
        INFO(problemsOf(stage));
        REQUIRE(stage.diagnostics.size() == 1);
        CHECK(stage.diagnostics[0].code == code);
        for (const Fix::Change& change : must(stage.diagnostics[0].fix).changes) {
            scene = scene.update(change.element, [&](Element& e) {
                change.text ? e.setText(change.attribute, *change.text) : e.unset(change.attribute);
            });
        }
        CHECK(problemsOf(stageOf(scene)).empty());
    }
}

} // namespace hitmark::test
