#include "support/body_measures.h"
#include "support/playing.h"

namespace hitmark::test {

namespace {

double weightOfMorph(const Stage& stage, const std::string& morph, double time) {
    const Names& names = stage.actors[0].model->morphNames;
    return Evaluator(stage, time).actor(0).morphWeights.at(std::ranges::find(names, morph) - names.begin());
}

double yawOfBone(const Stage& stage, const std::string& bone, double time) {
    return glm::degrees(yawOf(frameAt(stage, bone, time).rotation * unitZ));
}

std::string codesIn(const std::string& body) {
    std::string codes;
    for (const Diagnostic& problem : stageOf(body).diagnostics) {
        codes += problem.code + " ";
    }
    return codes;
}

} // namespace

TEST_CASE("Any model is scaled to its height, and only a person takes a look", "[stage][people]") {
    const Stage stage =
        stageOf(R"(<actor id="a" model="mannequin" height="1.2"/><actor id="b" model="box" height="3"/>)");
    CHECK(stage.actors[0].model->bounds.size().y == Approx(1.2));
    CHECK(stage.actors[1].model->bounds.size().x == Approx(3));
    CHECK(codesIn(R"(<actor id="a" model="mannequin" hair="bob"/>)") == "unused-look ");
}

TEST_CASE("Keys blend one expression into the next, through no other", "[stage][people]") {
    const Stage stage = stageOf(
        R"(<actor id="a" model="woman"><key time="1" expression="neutral"/><key time="3" expression="angry"/></actor>)");
    CHECK(weightOfMorph(stage, "brows_angry", 1) == 0);
    CHECK(weightOfMorph(stage, "brows_angry", 2) == Approx(0.5));
    CHECK(weightOfMorph(stage, "brows_angry", 4) == 1);
    for (int tenth = 10; tenth <= 30; ++tenth) {
        REQUIRE(weightOfMorph(stage, "smile", tenth / 10.0) == 0);
    }
}

TEST_CASE("People blink about fifteen times a minute", "[stage][people]") {
    const Stage stage = stageOf(R"(<actor id="a" model="man"/>)");
    int blinks = 0;
    bool wasShut = false;
    for (int frame = 0; frame < 60 * 24; ++frame) {
        const bool isShut = weightOfMorph(stage, "blink", frame / 24.0) > 0.95;
        blinks += isShut && !std::exchange(wasShut, isShut) ? 1 : 0;
        wasShut = isShut;
    }
    CHECK(blinks == Approx(15).margin(3));
}

TEST_CASE("Two who stand alike move differently, on feet that stay put, unless they share a seed", "[stage][people]") {
    const auto greatestDifference = [](const std::string& seed) {
        const Stage stage =
            stageOf(fmt::format(R"(<actor id="a" model="man" {0}/><actor id="b" model="man" {0}/>)", seed));
        double greatest = 0;
        for (int second = 0; second < 20; ++second) {
            greatest =
                std::max(greatest, glm::distance(placeOf(stage, "a:head", second), placeOf(stage, "b:head", second)));
            REQUIRE(glm::distance(placeOf(stage, "a:toe_l", second), placeOf(stage, "a:toe_l", 0)) < 0.002);
        }
        return greatest;
    };
    CHECK(greatestDifference("") > 0.02);
    CHECK(greatestDifference("seed='4'") == 0);
}

TEST_CASE("The eyes get to a target before the head does", "[stage][people]") {
    const Stage stage =
        stageOf(R"(<actor id="a" model="man"><gait clips=""/><look target="b" bone="head" start="2"/></actor>
        <actor id="b" position="1 1.65 4"/>)");
    CHECK(yawOfBone(stage, "a:eye_l", 1.75) > yawOfBone(stage, "a:head", 1.75) + 3);
    CHECK(yawOfBone(stage, "a:eye_l", 3) == Approx(14).margin(1.5));
}

TEST_CASE("A leg with facing is walked backwards, facing that thing", "[stage][people]") {
    const Stage stage = stageOf(R"(<actor id="dog" position="0 0 3"/>
        <actor id="a" model="man"><path><AP p0="0 0 0"/><AP p0="3 0 -4" facing="dog"/></path></actor>)");
    for (const double time : {1.5, 2.5, 3.5}) {
        const Transform frame = frameAt(stage, "a", time);
        CHECK(angleBetween(frame.rotation * unitZ, unitZ * 3.0 - frame.position) < glm::radians(8.0));
    }
}

TEST_CASE("Reaching to the floor takes a person's time, and watches its target", "[stage][people]") {
    const std::string model = GENERATE("mannequin", "man", "woman", "child");
    const Stage stage = stageOf(fmt::format(
        R"(<actor id="a" model="{}"><gait clips="idle"/><reach target="coin" bone="hand_r" start="3" end="3.5"/></actor>
        <actor id="coin" position="-0.15 0.12 0.4"/>)",
        model));
    const Body::Side arm = Body(stage.actors[0].skeleton().bodyParts).sides[1];
    const auto elbowAt = [&](int step) {
        return bendOf(Evaluator(stage, step / 120.0).actor(0), arm.upperArm, arm.forearm, arm.hand);
    };
    double fastestElbow = 0;
    for (int step = 0; step < 6 * 120; ++step) {
        fastestElbow = std::max(fastestElbow, 120 * std::abs(elbowAt(step + 1) - elbowAt(step)));
    }
    const double fastestHead = topSpeedOf(stage, "a:head", 0, 6);
    CAPTURE(model);
    reportFigure("head in a reach to the floor, m/s", fastestHead);
    reportFigure("elbow in a reach to the floor, degrees a second", fastestElbow);
    CHECK(fastestHead < 1.6);
    CHECK(fastestElbow < 700);
    const Vec3 coin = placeOf(stage, "coin", 0);
    CHECK(glm::distance(placeOf(stage, "a:hand_r", 3.2), coin) < 0.005);
    const Transform head = frameAt(stage, "a:head", 3);
    CHECK(angleBetween(head.rotation * unitZ, coin - head.position) < glm::radians(30.0));
}

TEST_CASE("A punch and a throw turn the pelvis, over feet that stay put", "[stage][people]") {
    const std::string model = GENERATE("mannequin", "woman");
    const std::string clip = GENERATE("punch", "throw");
    const Stage stage =
        stageOf(fmt::format(R"(<actor id="a" model="{}"><play clip="{}" start="1"/></actor>)", model, clip));
    double turned = 0;
    for (int frame = 24; frame < 72; ++frame) {
        turned = std::max(turned, std::abs(yawOfBone(stage, "a:hips", frame / 24.0) - yawOfBone(stage, "a:hips", 1)));
        REQUIRE(glm::distance(placeOf(stage, "a:toe_l", frame / 24.0), placeOf(stage, "a:toe_l", 0)) < 0.002);
    }
    reportFigure("turn of the pelvis in a " + clip + ", degrees", turned);
    CHECK(turned >= 20);
}

TEST_CASE("A kick keeps its standing foot planted, or warns that the actor is moving", "[stage][people]") {
    const auto kicking = [](const std::string& start) {
        return R"(<actor id="a" model="man"><path><AP p0="0 0 0"/><AP id="m" p0="0 0 6" hold="4"/></path>
            <play clip="kick" start=")" +
               start + R"("/></actor>)";
    };
    CHECK(codesIn(kicking("2")) == "moving-strip ");
    const Stage stage = stageOf(kicking("a.m+1"));
    CHECK(problemsOf(stage).empty());
    const double start = timeOf(stage, "a.m+1");
    double slide = 0;
    for (int frame = 0; frame < 40; ++frame) {
        slide = std::max(
            slide, glm::distance(placeOf(stage, "a:toe_l", start + frame / 24.0), placeOf(stage, "a:toe_l", start)));
    }
    reportFigure("slide of the standing foot in a kick, m", slide);
    CHECK(slide < 0.02);
}

TEST_CASE("One who falls stays down until they get up, and is warned against going on", "[stage][people]") {
    const std::string strips =
        R"(<play clip="fall" start="1"/><play clip="wave" start="4"/><play clip="get_up" start="6"/>)";
    const Stage stage = stageOf("<actor id='a' model='man'>" + strips + "</actor>");
    for (int frame = 25; frame < 62; ++frame) {
        REQUIRE(placeOf(stage, "a:hips", frame / 10.0).y < 0.25);
    }
    CHECK(placeOf(stage, "a:hips", 12).y > 0.9);
    CHECK(codesIn("<actor id='a' model='man'><path><AP p0='0 0 0' hold='3'/><AP p0='2 0 0'/></path>"
                  "<play clip='fall' start='1'/></actor>") == "moving-strip ");
}

TEST_CASE("Slips in casting and posing are caught", "[stage][people]") {
    CHECK(codesIn("<actor id='a' model='man' height='178'/>") == "odd-height ");
    CHECK(codesIn("<model id='rig' file='faults/rigs/rig_unreal.gltf'/>"
                  "<actor id='a' model='rig'><play clip='beckon'/></actor>") == "no-gait ");
    const Stage stage = stageOf("<actor id='a' model='man'><key time='0' bone='hips' ik='0 -2 0'/></actor>");
    CHECK(placeOf(stage, "a:hips", 0).y == Approx(0.12).margin(0.03));
}

TEST_CASE("A person who has grown a tentacle stands, is posed and is shoved as before", "[stage][people]") {
    const auto handWith = [](const std::string& more) {
        return placeOf(
            stageOf(R"(<actor id="a" model="man"><play clip="kneel" start="0.5"/><play clip="punch" start="0.8"/>
            <key time="0" bone="hand_l" ik="0 0.2 0.2"/><force time="0.9" bone="chest" vector="0 0 -4"/>)" +
                    more + "</actor>"),
            "a:hand_l", 1);
    };
    CHECK(glm::distance(handWith(R"(<tentacle id="tail" parent="hips" count="4"/>)"), handWith("")) < 1e-9);
}

TEST_CASE("A shove moves the hips, and not the feet", "[stage][people]") {
    const Stage stage =
        stageOf(R"(<actor id="a" model="mannequin"><force time="1" bone="chest" vector="0 0 -8"/></actor>)");
    CHECK(placeOf(stage, "a:hips", 1.2).z < placeOf(stage, "a:hips", 0).z - 0.02);
    CHECK(glm::distance(placeOf(stage, "a:foot_l", 1.2), placeOf(stage, "a:foot_l", 0)) < 1e-6);
}

TEST_CASE("A runner who goes limp does not land in the splits", "[stage][people]") {
    const double moment = GENERATE(range(2.0, 2.65, 0.09));
    const Stage stage = played(fmt::format(R"(<actor id="a" model="man"><ragdoll time="{}"/>
        <path><AP p0="0 0 0" speed="5"/><AP p0="0 0 40" speed="5"/></path></actor>)",
                                           moment),
                               7);
    const auto thigh = [&](const std::string& side) {
        return placeOf(stage, "a:shin_" + side, 6.5) - placeOf(stage, "a:thigh_" + side, 6.5);
    };
    CAPTURE(moment);
    CHECK(glm::degrees(angleBetween(thigh("l"), thigh("r"))) < 95);
}

TEST_CASE("A soldier who strikes does not skate", "[stage][people]") {
    const Stage stage = played(R"(<crowd id="red" count="20" position="0 0 -4" enemy="blue"/>
        <crowd id="blue" count="20" position="0 0 4" euler="0 180 0" enemy="red"/>)",
                               14);
    std::vector<double> speeds;
    for (int frame = 8 * 24; frame < 14 * 24; ++frame) {
        const Agents agents(stage, stage.crowds[0], frame / 24.0);
        for (std::size_t agent = 0; agent < 20; ++agent) {
            if (agents.stateOf(agent).attack > 0.9) {
                speeds.push_back(glm::length(agents.stateOf(agent).velocity));
            }
        }
    }
    REQUIRE(speeds.size() > 500);
    std::ranges::sort(speeds);
    reportFigure("speed that 95% of striking soldiers are under, m/s", speeds[speeds.size() * 95 / 100]);
    CHECK(speeds[speeds.size() * 95 / 100] < 0.03);
}

} // namespace hitmark::test
