// Getting up, backing away, turning and hurrying up a flight of stairs.

#include "support/body_measures.h"

namespace hitmark::test {

namespace {

/// Of the hip joints of `a` above its path, in lengths of a leg. One who stands has 1.09.
double lowestHipsBetween(const Stage& stage, double from, double to) {
    const auto boneAt = [&](const std::string& bone, double time) { return placeOf(stage, "a:" + bone, time); };
    const double leg = glm::distance(boneAt("thigh_l", 0), boneAt("shin_l", 0)) +
                       glm::distance(boneAt("shin_l", 0), boneAt("foot_l", 0));
    double lowest = infinity;
    for (int frame = 0; from + frame / 24.0 < to; ++frame) {
        const double time = from + frame / 24.0;
        const double hips = (boneAt("thigh_l", time).y + boneAt("thigh_r", time).y) / 2;
        lowest = std::min(lowest, (hips - placeOf(stage, "a", time).y) / leg);
    }
    return lowest;
}

/// `a` comes from the side to a flight of eight steps, by way of the mark `foot`.
Stage climbFromTheSide(const std::string& model, const std::string& foot) {
    return stageOf(fmt::format(
        R"(<stairs steps="8"/><floor points="-0.5 1.4 2.24; 0.5 1.4 2.24; 0.5 1.4 3.24; -0.5 1.4 3.24"/>
           <actor id="a" model="{}"><path><AP p0="-4 0 0"/><AP p0="-1.65 0 -1.2"/><AP id="foot" {}/>
           <AP id="top" p0="0 1.4 2.76"/></path></actor>)",
        model, foot));
}

/// Over the middle four of those treads.
double treadsPerSecondOn(const Stage& stage) {
    int ticks = 0;
    for (int tick = 0; tick < 100 * stage.duration; ++tick) {
        const double along = placeOf(stage, "a", tick / 100.0).z;
        ticks += along > 0.56 && along < 1.68 && placeOf(stage, "a", tick / 100.0).y > 0.1 ? 1 : 0;
    }
    return 400.0 / ticks;
}

/// `a` sits at a table, and leaves `wait` seconds after `b` has spoken from her left.
Stage riseAfterLine(const std::string& model, double wait) {
    return stageOf(fmt::format(
        R"(<actor id="top" model="table"/><actor id="chair" model="chair" position="0 0 -0.7"/>
           <actor id="b" model="man" position="1.8 0 1" euler="0 -130 0"/>
           <actor id="a" model="{}"><path><sit id="down" target="chair" until="last.end+{}"/><stand id="up"/>
           <AP p0="-3 0 -2"/></path></actor>
           <say id="last" actor="b" to="a" start="2" end="3" text="It used to." voice="none"/>)",
        model, wait));
}

} // namespace

TEST_CASE("Nobody lunges in turning between backwards and forwards", "[stage][people][exits]") {
    const std::string model = GENERATE("woman", "child");
    const bool backsFirst = GENERATE(true, false);
    const std::string faced = GENERATE("0 1 -9", "10 1 -4", "-8 1 -6");
    // So that the turn comes at any moment of a stride.
    const double length = GENERATE(2.6, 2.85, 3.1, 3.35, 3.6);
    const char* facing = R"(facing="post")";
    const Stage stage = stageOf(fmt::format(
        R"(<actor id="post" position="{}"/><actor id="a" model="{}"><path><AP p0="0 0 0"/>
           <AP id="turn" p0="0 0 {}" {}/><AP p0="-0.5 0 {}" speed="1.8" {}/></path></actor>)",
        faced, model, length, backsFirst ? facing : "", length + 3, backsFirst ? "" : facing));
    const double turn = timeOf(stage, "a.turn");
    CAPTURE(model, backsFirst, faced, length);
    CHECK(lowestHipsBetween(stage, turn - 0.5, turn + 1.5) > 0.88);
    const BodyMeasures found = measureBody(stage, turn - 0.5, turn + 1.5);
    CHECK(found.shinGap.value >= 0.07);
    CHECK(found.slide.value < 0.01);
}

TEST_CASE("The first steps of a walk are taken on nearly straight legs", "[stage][people][exits]") {
    const Stage stage =
        stageOf(R"(<actor id="a" model="man"><path><AP p0="0 0 0" hold="1"/><AP p0="0 0 6"/></path></actor>)");
    CHECK(lowestHipsBetween(stage, 1, 1.52) > 1.065);
}

TEST_CASE("A jog at the foot of the stairs carries up the flight, with no warning", "[stage][routes][exits]") {
    const std::string model = GENERATE("woman", "child");
    // A jog on the level before the flight, or its speed on a tread.
    const auto [place, speed] =
        GENERATE(std::pair("0 0 -0.4", 2.2), std::pair("0 0.175 0.05", 1.4), std::pair("0 0.175 0.26", 1.4));
    INFO(model << " at " << place);
    const Stage walk = climbFromTheSide(model, fmt::format(R"(p0="{}")", place));
    const Stage jog = climbFromTheSide(model, fmt::format(R"(p0="{}" speed="{}")", place, speed));
    CHECK(problemsOf(walk).empty());
    CHECK(problemsOf(jog).empty());
    // People walk up about two steps a second, and run up about twice as many.
    CHECK(treadsPerSecondOn(walk) == Approx(2).margin(0.3));
    CHECK(treadsPerSecondOn(jog) == Approx(4.1).margin(0.7));
    const double foot = timeOf(jog, "a.foot");
    CHECK(std::abs(yawOf(frameAt(jog, "a", foot).rotation * unitZ)) < 0.02);
    const Vec3 passed = frameAt(jog, "a", foot + 1e-4).position - frameAt(jog, "a", foot - 1e-4).position;
    CHECK(glm::length(passed) / 2e-4 == Approx(speed).epsilon(0.01));
    CHECK(lowestHipsBetween(jog, foot - 1, timeOf(jog, "a.top")) > 0.75);
    CHECK(measureBody(jog, 0, jog.duration).slide.value < 0.01);
}

TEST_CASE("A corner that is too sharp says what speed would do", "[stage][exits]") {
    const auto problemsAt = [](const std::string& speed) {
        return problemsOf(stageOf(fmt::format(
            R"(<actor id="a"><path><AP p0="0 0 0"/><AP p0="4 0 0" speed="{}"/><AP p0="4 0 4"/></path></actor>)",
            speed)));
    };
    const std::string warning = problemsAt("7");
    const std::string lead = "too sharp to take at 7.0 m/s without skidding; slow to ";
    REQUIRE(contains(warning, lead));
    CHECK(problemsAt(warning.substr(warning.find(lead) + lead.size(), 3)).empty());
}

TEST_CASE("A sitter holds the speaker's eye until she moves, and is up from the table briskly", "[stage][exits]") {
    const std::string model = GENERATE("woman", "child");
    const double wait = GENERATE(0.6, 2.0);
    CAPTURE(model, wait);
    const Stage stage = riseAfterLine(model, wait);
    REQUIRE(problemsOf(stage).empty());
    const double leave = timeOf(stage, "a.down.leave");
    const Transform head = frameAt(stage, "a:head", leave + 0.15);
    CHECK(glm::degrees(angleBetween(head.rotation * unitZ, placeOf(stage, "b:head", leave) - head.position)) < 12);
    CHECK(timeOf(stage, "a.up") - leave < 1.9);
    CHECK(measureBody(stage, leave, stage.duration).kneeSpeed.value < 800);
}

} // namespace hitmark::test
