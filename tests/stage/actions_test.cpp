#include "base/numbers.h"
#include "edit/contact_edits.h"
#include "edit/element_edits.h"
#include "stage/review/contacts.h"
#include "stage/review/review.h"
#include "support/landing.h"
#include "support/playing.h"
#include "support/workbench.h"

namespace hitmark::test {

namespace {

const std::string tableWithMug = R"(<actor id="table" model="table"/>
<actor id="mug" model="mug" parent="table" position="0.3 0.75 0.25"/>
)";

std::string acting(const std::string& id, const std::string& model, const std::string& steps) {
    return fmt::format("<actor id=\"{}\" model=\"{}\"><path>{}</path></actor>\n", id, model, steps);
}

/// It has no problems, and every action in it lands.
Stage landed(const std::string& body) {
    const Scene scene = sceneOf(body);
    Stage stage = stageOf(scene);
    const std::string faults = problemsOf(stage) + landingOf(scene, stage).faults();
    INFO(faults);
    CHECK(faults.empty());
    return stage;
}

double floorDistance(const Stage& stage, const std::string& a, const std::string& b, double time) {
    return glm::length(horizontal(placeOf(stage, a, time) - placeOf(stage, b, time)));
}

} // namespace

TEST_CASE("A sitter leans over the feet going down and getting up", "[stage][actions]") {
    const std::string model = GENERATE("man", "woman", "mannequin");
    const Stage stage =
        landed(R"(<actor id="chair" model="chair"/>)" +
               acting("a", model, R"(<AP p0="2 0 3"/><sit id="s" target="chair" hold="2"/><AP p0="-2 0 3"/>)"));
    const auto leanAt = [&](const std::string& time) {
        return placeOf(stage, "a:head", timeOf(stage, time)).z - placeOf(stage, "a:hips", timeOf(stage, time)).z;
    };
    CHECK(leanAt("a.s.beat-0.4") > 0.25);
    CHECK(leanAt("a.s.beat+1.5") < 0.12);
    CHECK(leanAt("a.s.leave+0.8") > 0.25);
    CHECK(timeOf(stage, "a.s.leave") == Approx(timeOf(stage, "a.s.beat+2")));
}

TEST_CASE("A path that starts with a sit starts seated, and takes what is in reach from there", "[stage][actions]") {
    const Stage stage =
        landed(tableWithMug + R"(<actor id="chair" model="chair" position="0.2 0 0.85" euler="0 180 0"/>)" +
               acting("a", "woman", R"(<sit target="chair" hold="1"/><take id="t" target="mug"/>)"));
    CHECK(placeOf(stage, "a:hips", 0).y < 0.65);
    CHECK(placeOf(stage, "a:hips", stage.duration).y < 0.65);
    CHECK(glm::distance(placeOf(stage, "mug", stage.duration), placeOf(stage, "mug", 0)) > 0.1);
}

TEST_CASE("A chair that is pushed in is sat on sideways, and the legs swing under the table", "[stage][actions]") {
    const std::string model = GENERATE("man", "woman");
    const Stage stage =
        landed(tableWithMug + R"(<actor id="chair" model="chair" position="-0.1 0 0.62" euler="0 180 0"/>)" +
               acting("a", model, R"(<AP p0="3 0 2"/><sit id="s" target="chair" hold="1"/><AP p0="3 0 2"/>)"));
    CHECK(placeOf(stage, "a:shin_l", timeOf(stage, "a.s.leave")).z < 0.42);
}

TEST_CASE("A place is free once its thing has been taken, and a seat is not while a thing is left on it",
          "[stage][actions]") {
    const std::string stand = R"(<actor id="stand" model="table" size="0.4 0.6 0.3" position="3 0 0"/>
        <actor id="book" model="book" position="3 0.6 0"/><actor id="chair" model="chair" position="6 0 0"/>)";
    const auto problemsAfter = [&](const std::string& steps) {
        return problemsOf(
            stageOf(tableWithMug + stand + acting("a", "man", R"(<AP p0="0 0 3"/><take target="mug"/>)" + steps)));
    };
    CHECK(contains(problemsAfter(R"(<put item="mug" target="stand"/>)"), "no free, level place"));
    CHECK(problemsAfter(R"(<take target="book"/><put item="mug" target="stand"/>)").empty());
    CHECK(contains(problemsAfter(R"(<put item="mug" target="chair"/><sit target="chair"/>)"), "'mug' is on it"));
}

TEST_CASE("Those who trade blows keep their guard up between them", "[stage][actions]") {
    const Stage stage = landed(acting("a", "man", R"(<AP p0="0 0 3"/><strike id="s" target="b.m"/>)") +
                               acting("b", "man", R"(<AP id="m" p0="0 0 0"/><strike id="s" target="a.s" hold="3"/>)"));
    CHECK(placeOf(stage, "a:hand_l", timeOf(stage, "b.s.beat-0.5")).y > 1.2);
    CHECK(placeOf(stage, "a:hand_l", timeOf(stage, "b.s.beat+2.5")).y < 1);
}

TEST_CASE("Three share a sofa, and a fourth is told that it is full", "[stage][actions]") {
    std::string body = R"(<actor id="sofa" model="sofa"/>)";
    const auto sitter = [](const std::string& id, const std::string& model, int z) {
        return acting(id, model, fmt::format(R"(<AP p0="0 0 {}"/><sit target="sofa"/>)", z));
    };
    body += sitter("a", "man", 3) + sitter("b", "woman", 7) + sitter("c", "child", 11);
    const Stage stage = landed(body);
    CHECK(floorDistance(stage, "a:hips", "b:hips", stage.duration) > 1);
    CHECK(floorDistance(stage, "a:hips", "c:hips", stage.duration) > 0.5);
    CHECK(floorDistance(stage, "b:hips", "c:hips", stage.duration) > 0.5);
    CHECK(contains(problemsOf(stageOf(body + sitter("d", "man", 20))), "every place on 'sofa' is taken"));
}

TEST_CASE("A sitter waves without putting a hand through the seat", "[stage][actions]") {
    const Scene scene = sceneOf(R"(<actor id="sofa" model="sofa"/>
        <actor id="a" model="man"><path><sit target="sofa"/></path><play clip="wave" start="1"/></actor>)");
    const Stage stage = stageOf(scene);
    CHECK(placeOf(stage, "a:hand_r", 2).y > placeOf(stage, "a:chest", 2).y);
    CHECK(placeOf(stage, "a:hips", 2).y < 0.65);
    CHECK(landingOf(scene, stage).inSet.value < 0.03);
}

TEST_CASE("A box is sat on, and a written seat says where and which way", "[stage][actions]") {
    const Stage stage = landed(R"(<actor id="bench" model="box" position="0 0.22 0" scale="1.6 0.44 0.4">
        <seat position="0.25 0.5 0" euler="0 180 0"/></actor>)" +
                               acting("a", "man", R"(<AP p0="0 0 3"/><sit target="bench"/>)"));
    CHECK(placeOf(stage, "a:hips", stage.duration).x == Approx(0.4).margin(0.02));
    CHECK(placeOf(stage, "a:shin_l", stage.duration).z < -0.25);
}

TEST_CASE("A sitter rides with a car, and gets out where it stops", "[stage][actions]") {
    const Stage stage =
        landed(acting("car", "car", R"(<AP p0="0 0 0" until="a.in.beat+1"/><AP id="stop" p0="4 0 12"/>)") +
               acting("a", "man", R"(<AP p0="4 0 0"/><sit id="in" target="car" until="car.stop"/><AP p0="9 0 12"/>)"));
    const auto inCar = [&](const std::string& time) {
        return frameAt(stage, "car", timeOf(stage, time)).unapply(placeOf(stage, "a:hips", timeOf(stage, time)));
    };
    CHECK(glm::distance(inCar("a.in.beat+1"), inCar("car.stop-3")) < 0.01);
    CHECK(glm::distance(inCar("a.in.beat+1"), inCar("car.stop")) < 0.01);
    CHECK(topSpeedOf(stage, "a:hips", timeOf(stage, "car.stop"), stage.duration) < 2);
}

TEST_CASE("A mug is carried level up the stairs, and put on the floor", "[stage][actions]") {
    const Scene scene = sceneOf(
        tableWithMug + R"(<stairs position="3 0 0" euler="0 90 0" steps="4"/>
        <floor points="4.12 0.7 -2; 8 0.7 -2; 8 0.7 2; 4.12 0.7 2"/>)" +
        acting("a", "woman", R"(<AP p0="0 0 3"/><take target="mug"/><AP p0="6 0.7 0" speed="0"/><put item="mug"/>)"));
    const Stage stage = stageOf(scene);
    CHECK(problemsOf(stage).empty());
    CHECK(landingOf(scene, stage).tilt.value < 1);
    CHECK(placeOf(stage, "mug", stage.duration).y == Approx(0.7).margin(0.002));
}

TEST_CASE("What is put down rests at its place, and then moves with what it is on", "[stage][actions]") {
    const Stage stage = stageOf(
        tableWithMug + R"(<actor id="cart" model="table" position="4 0 0">
        <key time="20" position="4 0 0"/><key time="22" position="4 0 -3"/></actor>)" +
        acting("a", "man", R"(<AP p0="0 0 3"/><take target="mug"/><put item="mug" target="cart" p0="0.2 0 0.1"/>)"));
    CHECK(problemsOf(stage).empty());
    CHECK(glm::distance(placeOf(stage, "mug", 19), Vec3(4.2, 0.75, 0.1)) < 0.003);
    CHECK(glm::distance(placeOf(stage, "mug", 22), Vec3(4.2, 0.75, -2.9)) < 0.003);
}

TEST_CASE("A large box is carried in both hands, unless it has a grip", "[stage][actions]") {
    const bool hasGrip = GENERATE(false, true);
    const Stage stage = landed(fmt::format(R"(<actor id="box" model="box" position="0 0.17 0" scale="0.34">{}</actor>)",
                                           hasGrip ? R"(<grip position="0 0.5 0"/>)" : "") +
                               acting("a", "man", R"(<AP p0="0 0 3"/><take target="box"/><AP p0="3 0 0"/>)"));
    const auto isOnIt = [&](const std::string& hand) {
        return glm::distance(placeOf(stage, hand, stage.duration), placeOf(stage, "box", stage.duration)) < 0.32;
    };
    CHECK(isOnIt("a:hand_r"));
    CHECK(isOnIt("a:hand_l") == !hasGrip);
}

TEST_CASE("A door is pushed or pulled with the free hand, and goes with it", "[stage][actions]") {
    const std::string swing = GENERATE("in", "out");
    const Stage stage =
        landed(tableWithMug +
               fmt::format(R"(<wall points="4 0 -3; 4 0 3"><door id="d" position="4 0 0" swing="{}"/></wall>)", swing) +
               acting("a", "woman",
                      R"(<AP p0="0 0 3"/><take target="mug" hand="right"/><open id="o" target="d"/><AP p0="7 0 0"/>)"));
    const double beat = timeOf(stage, "a.o.beat");
    const auto handOnLeaf = [&](double time) {
        return frameAt(stage, "d:leaf", time).unapply(placeOf(stage, "a:hand_l", time));
    };
    CHECK(glm::distance(handOnLeaf(beat), handOnLeaf(beat + 0.5)) < 0.04);
    const auto leafAt = [&](double time) { return frameAt(stage, "d:leaf", time).rotation * unitX; };
    CHECK(angleBetween(leafAt(0), leafAt(beat)) < 1e-6);
    CHECK(angleBetween(leafAt(0), leafAt(stage.duration)) == Approx(pi / 2));
}

TEST_CASE("Whoever is early for a gift waits, and the other then carries it", "[stage][actions]") {
    const int farOff = GENERATE(5, 20);
    const Stage stage = landed(
        tableWithMug +
        acting("a", "woman", R"(<AP p0="0 0 3"/><take target="mug"/><give id="g" item="mug" target="b.meet"/>)") +
        acting("b", "man", fmt::format(R"(<AP p0="{} 0 2"/><AP id="meet" p0="3 0 2"/><AP p0="3 0 8"/>)", farOff)));
    CHECK(timeOf(stage, "a.g.beat") > timeOf(stage, "b.meet"));
    CHECK(timeOf(stage, "a.g.beat") < timeOf(stage, "b.meet.leave"));
    CHECK(floorDistance(stage, "mug", "b", stage.duration) < 0.6);
}

TEST_CASE("A blow pushes the partner along it, and a strong one fells a rag doll", "[stage][actions]") {
    const std::string move = GENERATE("punch", "kick", "shove");
    const auto fight = [&](double power) {
        return acting("a", "man",
                      fmt::format(R"(<AP p0="0 0 4"/><strike id="s" target="b" move="{}" power="{}"/>)", move, power)) +
               R"(<actor id="b" model="man"><ragdoll/></actor>)";
    };
    const Stage stage = simulated(landed(fight(1)), 10);
    CHECK(placeOf(stage, "b:head", timeOf(stage, "a.s.beat+0.4")).z < placeOf(stage, "b:head", 0).z - 0.15);
    CHECK(placeOf(stage, "b:head", stage.duration).y > 1.4);
    const Stage felled = played(fight(2), 10);
    CHECK(placeOf(felled, "b:head", timeOf(felled, "a.s.beat+2")).y < 0.4);
}

TEST_CASE("A pinned beat is met by waiting or by hurrying, or else missed", "[stage][actions]") {
    const auto pinned = [](double time) {
        return stageOf(
            tableWithMug +
            acting("a", "man", fmt::format(R"(<AP p0="0 0 10"/><take id="t" target="mug" hit="{}"/>)", time)));
    };
    for (const double time : {5.0, 8.0, 20.0}) {
        const Stage stage = pinned(time);
        CHECK(problemsOf(stage).empty());
        CHECK(timeOf(stage, "a.t.beat") == Approx(time));
    }
    const Stage late = pinned(0.3);
    CHECK(std::ranges::count(late.diagnostics, "missed", &Diagnostic::code) == 1);
}

TEST_CASE("What is missed does not happen, and its fix mends it", "[stage][actions]") {
    SECTION("a thing that is out of reach stays where it is") {
        const Stage stage = stageOf(R"(<actor id="mug" model="mug" position="0 3 0"/>)" +
                                    acting("a", "man", R"(<AP p0="0 0 3"/><take target="mug"/><AP p0="3 0 0"/>)"));
        CHECK(contains(problemsOf(stage), "m out of reach"));
        CHECK(placeOf(stage, "mug", stage.duration) == Vec3(0, 3, 0));
    }
    SECTION("nobody flinches from a blow that falls short") {
        const Scene scene = sceneOf(acting("a", "child", R"(<AP p0="0 0 3"/><strike id="s" target="b"/>)") +
                                    R"(<actor id="b" model="man" height="2"/>)");
        const Stage stage = stageOf(scene);
        CHECK(topSpeedOf(stage, "b:head", 0, stage.duration) < 0.15);
        const Scene lower = applyFix(scene, must(stage.diagnostics.at(0).fix));
        CHECK(contains(writeScene(lower), R"(bone="chest")"));
    }
    SECTION("a thing that is not in the hand is taken first") {
        const Scene scene =
            sceneOf(tableWithMug + acting("a", "man", R"(<AP p0="0 0 3"/><give item="mug" target="b"/>)") +
                    R"(<actor id="b" model="woman" position="3 0 2"/>)");
        const Stage stage = stageOf(scene);
        CHECK(stage.diagnostics.at(0).code == "missed");
        CHECK(problemsOf(stageOf(applyFix(scene, must(stage.diagnostics.at(0).fix)))).empty());
    }
}

TEST_CASE("An action that makes no sense is an error at its line", "[stage][actions]") {
    const auto errorOf = [](const std::string& model, const std::string& step, const std::string& more = "") {
        const Stage stage = stageOf(tableWithMug + acting("a", model, R"(<AP p0="0 0 3"/>)" + step) + more);
        const auto error = std::ranges::find(stage.diagnostics, Severity::Error, &Diagnostic::severity);
        return error == stage.diagnostics.end() ? "" : fmt::format("{} {}", error->code, error->line);
    };
    CHECK(errorOf("man", R"(<take target="jug"/>)") == "unknown-id 3");
    CHECK(errorOf("box", R"(<take target="mug"/>)") == "not-humanoid 3");
    CHECK(errorOf("man", R"(<greet target="table"/>)") == "not-humanoid 3");
    CHECK(errorOf("man", R"(<open target="table"/>)") == "bad-target 3");
    CHECK(errorOf("man", R"(<greet target="b.end"/><AP id="end" p0="3 0 3"/>)",
                  acting("b", "man", R"(<AP p0="0 0 8"/><greet target="a.end"/><AP id="end" p0="3 0 8"/>)"))
              .starts_with("circular-"));
}

TEST_CASE("A prop that attaches across a gap is warned of", "[stage][actions]") {
    const auto warningsWith = [](const std::string& reach) {
        const Scene scene = sceneOf(fmt::format(R"(<actor id="a" model="man">{}</actor>
            <actor id="mug" model="mug" position="-0.2 1.3 0.4"><attach to="a:hand_r" start="2"/></actor>)",
                                                reach));
        const Stage stage = stageOf(scene);
        return std::ranges::count(stage.diagnostics, "attach-gap", &Diagnostic::code) +
               std::ranges::count(review(scene, stage), "attach-gap", &Diagnostic::code);
    };
    CHECK(warningsWith("") == 1);
    CHECK(warningsWith(R"(<reach target="mug" bone="hand_r" start="1.8" end="2.2"/>)") == 0);
}

TEST_CASE("A walker goes round someone who stands in the way", "[stage][actions]") {
    const Stage stage = landed(tableWithMug + R"(<actor id="b" model="man" position="0.3 0 4"/>)" +
                               acting("a", "woman", R"(<AP p0="0.3 0 8"/><take target="mug"/>)"));
    CHECK(findContacts(stage).empty());
}

TEST_CASE("A wait or a detour parts two who are on their way from one action to another", "[stage][actions]") {
    const Remedy remedy = GENERATE(Remedy::Detour, Remedy::Wait);
    const auto crossing = [](const std::string& id, const std::string& turn) {
        return fmt::format(R"(<actor id="{0}_row" euler="0 {1} 0"/>
            <actor id="{0}_from" model="chair" parent="{0}_row" position="0 0 -4"/>
            <actor id="{0}_to" model="chair" parent="{0}_row" position="0 0 4" euler="0 180 0"/>)",
                           id, turn) +
               acting(id, "man", fmt::format(R"(<sit target="{0}_from" hold="1"/><sit target="{0}_to"/>)", id));
    };
    Workbench bench(crossing("a", "0") + crossing("b", "90"));
    const Result<Edit> cleared = clearContact(bench, review(bench.scene, *bench.stage).at(0), remedy);
    REQUIRE(cleared);
    bench.apply(*cleared);
    CHECK(findContacts(*bench.stage).empty());
    CHECK(problemsOf(*bench.stage).empty());
}

TEST_CASE("Whoever sits on a stool faces the table that it is drawn up to", "[stage][actions]") {
    const std::string model = GENERATE("man", "child");
    const std::string from = GENERATE("0 0 5", "4 0 1.3", "-4 0 3");
    const Stage stage = landed(R"(<actor id="top" model="table"/><actor id="seat" model="stool" position="0 0 1.3"/>)" +
                               acting("a", model, fmt::format(R"(<AP p0="{}"/><sit target="seat"/>)", from)));
    CHECK(angleBetween(horizontal(frameAt(stage, "a:hips", stage.duration).rotation * unitZ), -unitZ) < 0.2);
}

TEST_CASE("Whoever starts on a stool in the open faces the one who comes up", "[stage][actions]") {
    const Vec3 visitor = GENERATE(Vec3(2, 0, 0), Vec3(0, 0, -2), Vec3(-2, 0, 0));
    const Stage stage = landed(
        R"(<actor id="seat" model="stool"/>)" +
        acting("a", "woman", R"(<sit target="seat" until="12"/><AP p0="1 0 5"/>)") +
        acting("b", "man",
               fmt::format(R"(<AP p0="{}"/><AP p0="{}"/>)", formatVector(4.0 * visitor), formatVector(visitor))));
    CHECK(angleBetween(horizontal(frameAt(stage, "a:hips", 1).rotation * unitZ), visitor) < 0.5);
}

TEST_CASE("A child who must get up to hand something over does so on that side", "[stage][actions]") {
    const double side = GENERATE(-1.0, 1.0);
    const Stage stage =
        landed(fmt::format(R"(<actor id="top" model="table"/><actor id="seat" model="chair" position="0 0 -0.7"/>
            <actor id="mug" model="mug" position="0 0.75 -0.25"/><actor id="b" model="man" position="{} 0 -0.05"/>)",
                           1.21 * side) +
               acting("a", "child",
                      fmt::format(R"(<sit target="seat"/><take target="mug"/><give id="give" item="mug" target="b"/>
            <AP p0="{} 0 -3"/>)",
                                  -4 * side)));
    const double beat = timeOf(stage, "a.give.beat");
    for (int step = 0; step <= 40; ++step) {
        CHECK(side * placeOf(stage, "a:hips", beat * step / 40).x > -0.15);
    }
}

} // namespace hitmark::test
