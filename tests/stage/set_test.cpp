#include "stage/cutaway.h"
#include "stage/features/dismiss/dismiss.h"
#include "stage/review/review.h"
#include "support/staging.h"

namespace hitmark::test {

namespace {

std::string roomWith(const std::string& openings) {
    return R"(<wall id="room" points="-3 0 -2; 3 0 -2; 3 0 2; -3 0 2" closed="true">)" + openings + "</wall>";
}

std::string walkerThrough(const std::string& marks, const std::string& more = "") {
    return R"(<actor id="a" model="mannequin"><path )" + more + ">" + marks + "</path></actor>";
}

/// The codes of all that `check` would report.
std::string codesOf(const Scene& scene) {
    const Stage stage = stageOf(scene);
    std::string codes;
    for (const Diagnostics& list : {stage.diagnostics, review(scene, stage)}) {
        for (const Diagnostic& each : list) {
            codes += each.code + " ";
        }
    }
    return codes;
}

} // namespace

TEST_CASE("A fault in the set is an error on its own line", "[stage]") {
    std::string crowded;
    for (int i = 0; i <= 1000; ++i) {
        crowded += fmt::format("{} 0 {};", i, i % 2);
    }
    const auto [body, expected] = GENERATE_REF(table<std::string, std::string>({
        {"\n<wall points='1 0 1'/>", "needs two points"},
        {"\n<wall points='1 0 1; 1 2 1'/>", "needs two points"},
        {"<wall points='0 0 0; 0.8 0 0'>\n<door position='0 0 0'/></wall>",
         "0.9 m wide, which is wider than its wall, of 0.8 m"},
        {"<wall points='0 0 0; 3 0 0' height='2'>\n<window position='0 0 0'/></wall>", "above its wall"},
        {"\n<floor points='0 0 0; 2 0 2; 2 0 0; 0 0 2'/>", "crosses itself"},
        {"\n<floor points='0 0 0; 1 0 1; 2 0 2'/>", "not in a line"},
        {"\n<floor points='0 0 0; 2 1 0; 2 0 2'/>", "a floor is level"},
        {"\n<stairs steps='0'/>", "at least 1"},
        {"\n<wall points='" + crowded + "'/>", "more than 1,000 points"},
    }));
    const Stage stage = stageOf(body);
    INFO(problemsOf(stage));
    REQUIRE(stage.diagnostics.size() == 1);
    CHECK(problemsOf(stage).starts_with("scene:2: error: "));
    CHECK(contains(problemsOf(stage), expected));
}

TEST_CASE("A set past its limit is refused at the piece that passes it", "[stage]") {
    std::string body;
    for (int i = 0; i < 100; ++i) {
        body += "<stairs steps='1000'/>\n";
    }
    CHECK(problemsOf(stageOf(body)) ==
          "scene:84: error: there are more than 2,000,000 triangles in the set, which is the limit\n");
}

TEST_CASE("A door sits on its wall's nearest point, and swings about its hinge into the room", "[stage]") {
    const auto [hinge, swing, handle] = GENERATE(table<std::string, std::string, Vec3>(
        {{"left", "in", {-2.1, 1, -0.4}}, {"right", "in", {-2.1, 1, 0.4}}, {"left", "out", {-3.9, 1, -0.4}}}));
    const Stage stage = stageOf(roomWith(fmt::format(
        R"(<door id="d" position="-2.6 1 0" hinge="{}" swing="{}"><key time="0" angle="0"/><key time="1" angle="90"/></door><window position="0 0 2"/>)",
        hinge, swing)));
    REQUIRE(problemsOf(stage).empty());
    CHECK(glm::distance(placeOf(stage, "d", 0), {-3, 0, 0}) < 1e-9);
    CHECK(std::abs(placeOf(stage, "d:handle", 0).x + 3) < 0.07);
    CHECK(glm::distance(placeOf(stage, "d:handle", 1), handle) < 0.05);
    CHECK(placeOf(stage, "d:leaf", 0) == placeOf(stage, "d:leaf", 1));
    CHECK(stage.actors.back().id == "window#1");
}

TEST_CASE("Two walls that end together are mitred as one would be", "[stage]") {
    const Stage stage =
        stageOf(R"(<wall points="0 0 0; 2 0 0" thickness="0.4"/><wall points="2 0 3; 2 0 0" thickness="0.4"/>)");
    CHECK(stage.ground.heightAt({2.19, 9, -0.19}) == Approx(2.6));
    CHECK(stage.ground.heightAt({-0.01, 9, 0}) == 0);
}

TEST_CASE("Marks drop to the highest surface within a step above them, and the plane gives way to a pit", "[stage]") {
    const std::string floors =
        R"(<floor points="0 3 0; 4 3 0; 4 3 4; 0 3 4"/><floor points="0 0.3 0; 4 0.3 0; 4 0.3 4; 0 0.3 4"/><floor points="10 -2 0; 14 -2 0; 14 -2 4; 10 -2 4"/>)";
    const auto [written, height] = GENERATE(table<std::string, double>(
        {{"2 0 2", 0.3}, {"2 2.4 2", 0.3}, {"2 2.7 2", 3}, {"2 50 2", 3}, {"7 5 2", 0}, {"12 0 2", -2}}));
    CHECK(placeOf(stageOf(floors + walkerThrough("<AP p0='" + written + "'/>")), "a", 0).y ==
          Approx(height).margin(1e-6));
}

TEST_CASE("Without a set, a gait or a routed path, marks stay where they are written", "[stage]") {
    const std::string marks = "<AP p0='-2 1 0'/><AP p0='2 1 0'/>";
    const std::string table = "<actor id='t' model='table'/>";
    const std::string box = "<actor id='a' model='box'><path>" + marks + "</path></actor>";
    for (const std::string& body : {walkerThrough(marks), table + walkerThrough(marks, "route='direct'"),
                                    "<actor id='t' model='table' set='false'/>" + walkerThrough(marks),
                                    "<actor id='t' model='mug'/>" + walkerThrough(marks), table + box,
                                    "<model id='table' file='tube.ms3d'/>" + table + walkerThrough(marks)}) {
        INFO(body);
        const Vec3 middle = placeOf(stageOf(body), "a", 1.9);
        CHECK(middle.y == 1);
        CHECK(middle.z == 0);
    }
}

TEST_CASE("A piece of the set can be keyed by the times of those who go round it", "[stage]") {
    const Stage stage = stageOf(
        R"(<actor id="t" model="table"><key time="a.end" position="0 0 0"/><key time="a.end+1" position="0 0 5"/></actor>
        <actor id="car" model="car"><path><AP p0="20 0 0"/><AP at="a.end" p0="4 0 0" time="a.end+9"/></path></actor>)" +
        walkerThrough("<AP p0='-3 0 0'/><AP id='end' p0='3 0 0'/>"));
    CHECK(problemsOf(stage).empty());
    CHECK(std::abs(placeOf(stage, "a", timeOf(stage, "a.end") / 2).z) > 0.6);
}

TEST_CASE("Problems says what is wrong in a room, and nothing of what is meant", "[stage]") {
    const std::string furniture =
        R"(<floor points="-3 0 -2; 3 0 -2; 3 0 2; -3 0 2"/><actor id="t" model="table"/><actor id="c" model="chair" parent="t" position="0 0 -0.4"/>
        <actor id="m" model="mug" parent="t" position="0 0.75 0"/><stairs id="s" position="2.4 0 -1" steps="5"/>)";
    const std::string marks = "<AP p0='-5 0 1'/><AP at='t' p0='0 0 0.6' hold='1'/><AP at='s' p0='0 0.875 1.26'/>";
    const std::string shut = roomWith("<door id='d' position='-3 0 1'/>") + furniture;
    const std::string open = roomWith("<door position='-3 0 1' angle='90'/>") + furniture;
    CHECK(codesOf(sceneOf(open + walkerThrough(marks))).empty());
    CHECK(codesOf(sceneOf(shut + walkerThrough(marks))) == "shut-door ");
    CHECK(codesOf(sceneOf(roomWith("") + furniture + walkerThrough(marks))) == "no-route ");
    CHECK(codesOf(sceneOf(open + walkerThrough("<AP p0='-2 0 0.35'/><AP p0='1.4 0 0.35'/>", "route='direct'"))) ==
          "collision ");

    SECTION("A dismissed warning stays dismissed, and no other goes with it") {
        const Scene scene = sceneOf(shut + walkerThrough(marks));
        const Diagnostic warning = review(scene, stageOf(scene)).at(0);
        const std::string saved = writeScene(scene.add(dismissalOf(scene, warning)));
        CHECK(contains(saved, R"(<dismiss code="shut-door" about="a d"/>)"));
        CHECK(codesOf(parseScene(saved)).empty());
        CHECK(codesOf(sceneOf(shut + walkerThrough(marks) + "<dismiss code='shut-door' about='b d'/>")) ==
              "shut-door ");
        CHECK(codesOf(sceneOf("<actor id='a' parent='a'/><dismiss code='circular-parent' about='a'/>")) ==
              "circular-parent ");
    }
}

TEST_CASE("Standing where a door opens to is a warning, and standing beside it is not", "[stage]") {
    const auto codesAt = [](const std::string& position) {
        return codesOf(sceneOf(roomWith("<door position='-3 0 0' width='1'><key time='1' angle='0'/>"
                                        "<key time='2' angle='90'/></door>") +
                               "<actor id='a' model='woman' position='" + position + "'/>"));
    };
    // The leaf ends up square to the wall, half a metre to one side of the door's middle.
    CHECK(codesAt("-2.2 0 0.48") + codesAt("-2.2 0 -0.48") == "open-door ");
    CHECK((codesAt("-2.2 0 0.8") + codesAt("-2.2 0 -0.8") + codesAt("-1.6 0 0")).empty());
}

TEST_CASE("Walkers meet as capsules, so two can pass shoulder to shoulder", "[stage]") {
    const auto passing = [](double apart) {
        return codesOf(
            sceneOf(walkerThrough("<AP p0='0 0 -3'/><AP p0='0 0 3'/>") +
                    fmt::format(R"(<actor id="b" model="mannequin" position="{} 0 0" euler="0 45 0"/>)", apart)));
    };
    CHECK(passing(0.42).empty());
    CHECK(passing(0.38) == "collision ");
}

TEST_CASE("The walls between a view and the room are cut away", "[stage]") {
    const Stage stage = stageOf(roomWith("<door position='0 0 2'/>"));
    const Frame frame = evaluate(stage, 0);
    const auto cutIn = [&](const Cutaway& cutaway) {
        std::string panels;
        for (std::size_t panel = 0; panel < 4; ++panel) {
            panels += cutaway.cuts(0, panel) ? "x" : "-";
        }
        return panels + (cutaway.removes(stage.actors[1]) ? " door" : "");
    };
    const auto view = [](double yaw, double pitch, double distance) {
        return Orbit{{0, 1, 0}, yaw, pitch, distance}.camera({320, 240});
    };
    CHECK(cutIn(Cutaway::forWork(stage, frame, view(0.8, 0.4, 12))) == "-xx- door");
    CHECK(cutIn(Cutaway::forWork(stage, frame, view(pi, 0.4, 12))) == "x---");
    CHECK(cutIn(Cutaway::forWork(stage, frame, view(0.8, 0.1, 1.5))) == "----");
    CHECK(cutIn(Cutaway::forWork(stage, frame, view(0, pi / 2, 12))) == "xxxx door");
    CHECK(cutIn(Cutaway::forShot(stage, frame, view(0, 0.1, 4), 2.5)) == "--x- door");
    CHECK(cutIn(Cutaway::forShot(stage, frame, view(0, 0.1, 9), 2.5)) == "----");
    CHECK(cutIn(Cutaway::forShot(stage, frame, view(0, 0.1, 4), 0)) == "----");
}

TEST_CASE("Whatever travels over an imported model is offered to make it part of the set", "[stage]") {
    const TempFolder folder;
    // A lawn, with a roof over one corner that makes its box tall.
    folder.write("house.obj",
                 "v -9 0 -9\nv 9 0 -9\nv 9 0 9\nv -9 0 9\nf 1 4 3 2\nv 7 4 7\nv 9 4 7\nv 9 4 9\nf 5 7 6\n");
    for (const char* motion : {R"(<path><AP p0="0 0.5 0"/><AP p0="3 0.5 0"/></path>)",
                               R"(<key time="0" position="0 0.5 0"/><key time="2" position="3 0.5 0"/>)"}) {
        const Scene scene = sceneOf(fmt::format(
            R"(<model id="m" file="house.obj"/><actor id="house" model="m"/><actor id="a" model="box">{}</actor>)",
            motion));
        const Stage stage = stageOf(scene, folder.path());
        const Diagnostics found = review(scene, stage);
        REQUIRE(found.size() == 1);
        const Fix::Change change = must(found[0].fix).changes.at(0);
        CHECK(change.element == stage.actors[actorNamed(stage, "house")].element);
        const Scene fixed =
            scene.update(change.element, [&](Element& house) { house.setText(change.attribute, must(change.text)); });
        CHECK(warningsOf(fixed, stageOf(fixed, folder.path())).empty());
    }
}

} // namespace hitmark::test
