#include "stage/features/say/say.h"
#include "support/body_measures.h"
#include "support/talking.h"

namespace hitmark::test {

namespace {

const std::string longExchange = R"(
    <say id="first" actor="jon" start="3" text="I waited at the station for three whole hours."/>
    <say actor="mara" text="Nobody asked you to wait, and nobody made you stay."/>
    <say actor="jon" text="Then tell me what I should have done instead."/>
    <say id="last" actor="mara" text="Gone home, eaten your dinner, and left the light on."/>)";

/// In degrees, from where the face points to the other's head.
double degreesOffFace(const Stage& stage, const std::string& who, const std::string& other, double time) {
    const Transform head = frameAt(stage, who + ":head", time);
    return glm::degrees(angleBetween(head.rotation * unitZ, placeOf(stage, other + ":head", time) - head.position));
}

/// In degrees a second.
double fastestHeadTurn(const Stage& stage, const std::string& who, double from, double to) {
    constexpr double step = 1.0 / 60;
    double fastest = 0;
    Quat before = frameAt(stage, who + ":head", from).rotation;
    for (int i = 1; from + i * step < to; ++i) {
        const Quat now = frameAt(stage, who + ":head", from + i * step).rotation;
        fastest =
            std::max(fastest, glm::length(toRotationVector(now * glm::conjugate(std::exchange(before, now)))) / step);
    }
    return glm::degrees(fastest);
}

/// The farthest that the lines take a bone from where it would be without them.
double movedByTalk(const std::string& cast, const std::string& bone) {
    const Stage silent = stageOf(cast + R"(<cue id="pad" time="20"/>)");
    const Stage talking = stageOf(cast + R"(<cue id="pad" time="20"/>)" + longExchange);
    double farthest = 0;
    for (int step = 0; step < 170; ++step) {
        farthest =
            std::max(farthest, glm::distance(placeOf(silent, bone, step / 10.0), placeOf(talking, bone, step / 10.0)));
    }
    return farthest;
}

/// From Jon's wrist to the bone of his thigh.
double handOverThigh(const Stage& stage, const std::string& side, double time) {
    const Vec3 wrist = placeOf(stage, "jon:hand_" + side, time);
    return gapBetweenSegments(wrist, wrist, placeOf(stage, "jon:thigh_" + side, time),
                              placeOf(stage, "jon:shin_" + side, time));
}

std::string jonWith(const std::string& children) {
    return R"(<actor id="jon" model="man" position="-0.8 0 0" euler="0 90 0">)" + children +
           R"(</actor><actor id="mara" model="woman" position="0.8 0 0" euler="0 -90 0"/>)";
}

} // namespace

TEST_CASE("Two who talk look at each other from the first word to the last, and then let go", "[stage][dialogue]") {
    const Stage stage = stageOf(jonAndMara + longExchange + R"(<cue id="pad" time="last.end+4"/>)");
    REQUIRE(problemsOf(stage).empty());
    double worst = 0;
    for (int step = 0; 3.5 + step / 10.0 < timeOf(stage, "last.end"); ++step) {
        worst = std::max({worst, degreesOffFace(stage, "jon", "mara", 3.5 + step / 10.0),
                          degreesOffFace(stage, "mara", "jon", 3.5 + step / 10.0)});
    }
    CHECK(worst < 11);
    reportFigure("a face off the other, degrees", worst);
    const Stage silent = stageOf(jonAndMara);
    for (const double time : {1.5, timeOf(stage, "last.end+2.5")}) {
        CHECK(frameAt(stage, "mara:head", time) == frameAt(silent, "mara:head", time));
    }
}

TEST_CASE("A third who has joined in follows the speaker, and another pair keeps to itself", "[stage][dialogue]") {
    const Stage stage = stageOf(jonAndMara + R"(<actor id="kid" model="man" position="0 0 1.4" euler="0 180 0"/>
        <actor id="x" model="man" position="5 0 0"/><actor id="y" model="man" position="5 0 2" euler="0 180 0"/>
        <say actor="kid" to="jon" text="Tell her."/>
        <say id="his" actor="jon" to="mara" text="We are leaving in the morning."/>
        <say id="hers" actor="mara" to="jon" text="Not without me, you are not."/>
        <say actor="x" to="y" start="0.5" end="7" text="Nice weather." voice="none"/>)");
    CHECK(degreesOffFace(stage, "kid", "jon", timeOf(stage, "his.end")) < 10);
    CHECK(degreesOffFace(stage, "kid", "mara", timeOf(stage, "hers.end")) < 10);
    CHECK(degreesOffFace(stage, "y", "x", timeOf(stage, "hers.end")) < 10);
}

TEST_CASE("A look, a reach, a clip and a carried thing each win over talk", "[stage][dialogue]") {
    const auto eitherHand = [](const std::string& cast) {
        return std::max(movedByTalk(cast, "jon:hand_l"), movedByTalk(cast, "jon:hand_r"));
    };
    CHECK(eitherHand(jonWith("")) > 0.2);
    CHECK(eitherHand(jonWith(R"(<play clip="arms_crossed" loop="true"/>)")) < 1e-9);
    const std::string ball = R"(<actor id="ball" position="-0.4 1.2 0.3"/>)";
    CHECK(movedByTalk(ball + jonWith(R"(<reach bone="hand_r" target="ball"/>)"), "jon:hand_r") < 1e-9);
    CHECK(movedByTalk(R"(<actor id="cup" model="mug"><attach to="jon:hand_r"/></actor>)" + jonWith(""), "jon:hand_r") <
          1e-9);
    CHECK(movedByTalk(ball + jonWith(R"(<look bone="head" target="ball"/>)"), "jon:eye_l") < 1e-9);
    CHECK(movedByTalk(
              R"(<actor id="top" model="table" position="0 0 -3"/><actor id="cup" model="mug" position="0 0.75 -2.7"/>
        <actor id="jon" model="man"><path><AP p0="0 0 -2.3" heading="180"/><take target="cup" hand="right"/></path></actor>
        <actor id="mara" model="woman" position="0 0 -4.5"/>)",
              "cup") < 0.02);
}

TEST_CASE("A speaker whose hands lie on a table lifts one, and lays it down again", "[stage][dialogue]") {
    const std::string cast =
        fmt::format(R"(<actor id="top" model="table"/><actor id="seat" model="chair" position="0 0 -0.66"/>
        <actor id="jon" model="{}"><path><sit target="seat"/></path></actor>
        <actor id="mara" model="woman" position="0 0 1.5"/>)",
                    GENERATE("woman", "child"));
    CAPTURE(cast);
    const Stage stage = stageOf(cast + longExchange);
    const auto higherHandAt = [&](double time) {
        return std::max(placeOf(stage, "jon:hand_l", time).y, placeOf(stage, "jon:hand_r", time).y);
    };
    constexpr double tableTop = 0.75;
    double highest = 0;
    for (int step = 0; step < 10 * stage.duration; ++step) {
        highest = std::max(highest, higherHandAt(step / 10.0));
        CHECK(std::min(placeOf(stage, "jon:hand_l", step / 10.0).y, placeOf(stage, "jon:hand_r", step / 10.0).y) >
              tableTop);
    }
    CHECK(highest > tableTop + 0.1);
    CHECK(higherHandAt(stage.duration + 2) < tableTop + 0.05);
}

TEST_CASE("No head snaps, and no sitter's gesture goes through the table or the lap", "[stage][dialogue]") {
    Random random(181);
    double fastest = 0;
    int gestured = 0;
    for (int trial = 0; trial < 12; ++trial) {
        // Mara walks past, and perhaps behind him.
        const double angle = random.between(-pi, pi);
        const std::string cast = fmt::format(
            R"(<actor id="top" model="table"/><actor id="seat" model="chair" position="0 0 {}"/>
            <actor id="jon" model="{}" seed="{}"><path><sit target="seat"/></path></actor>
            <actor id="mara" model="woman"><path><AP p0="{} 0 {}" hold="6"/><AP p0="{} 0 {}"/></path></actor>)",
            random.between(-1.1, -0.7), random.pick(std::array{"man", "woman", "child"}), trial, 2.4 * std::sin(angle),
            2.4 * std::cos(angle), 2.4 * std::sin(angle + 1.6), 2.4 * std::cos(angle + 1.6));
        CAPTURE(cast);
        const Stage stage = stageOf(cast + longExchange);
        const Stage silent = stageOf(cast);
        fastest = std::max(fastest, fastestHeadTurn(stage, "jon", 1, stage.duration));
        const std::size_t jon = actorNamed(stage, "jon");
        const auto verticesInTop = [&](const Stage& played, double time) {
            return std::ranges::count_if(
                verticesOf(played.actors[jon], Evaluator(played, time).actor(jon)), [](const Vec3& at) {
                    return std::abs(at.x) < 0.695 && std::abs(at.z) < 0.395 && at.y > 0.71 && at.y < 0.745;
                });
        };
        bool moved = false;
        for (int step = 0; step < 10 * stage.duration; ++step) {
            const double time = step / 10.0;
            if (std::ranges::any_of(std::array{"jon:hand_l", "jon:hand_r"}, [&](const char* hand) {
                    return glm::distance(placeOf(stage, hand, time), placeOf(silent, hand, time)) > 0.02;
                })) {
                moved = true;
                CHECK(handOverThigh(stage, "l", time) > 0.9 * handOverThigh(silent, "l", time));
                CHECK(handOverThigh(stage, "r", time) > 0.9 * handOverThigh(silent, "r", time));
                CHECK(verticesInTop(stage, time) <= verticesInTop(silent, time));
            }
        }
        gestured += moved ? 1 : 0;
    }
    CHECK(fastest < 240);
    CHECK(gestured >= 4);
    reportFigure("fastest head, degrees a second", fastest);
    reportFigure("sitters of 12 who gestured", gestured);
}

TEST_CASE("One who stays watches the other go", "[stage]") {
    const Stage stage = stageOf(R"(<actor id="a" model="woman"/>
        <actor id="b" model="man"><path><AP id="m" p0="0 0 1.4" toward="a" until="bye.end"/><AP p0="6 0 5"/></path></actor>
        <say id="bye" actor="b" to="a" text="I am off, then."/>)");
    const double time = timeOf(stage, "b.m.leave") + 4;
    const Vec3 toLeaver = placeOf(stage, "b", time) - placeOf(stage, "a", time);
    REQUIRE(yawOf(toLeaver) > 0.6);
    CHECK(yawOf(frameAt(stage, "a:head", time).rotation * unitZ) == Approx(yawOf(toLeaver)).margin(0.2));
}

TEST_CASE("A long speech is never without a gesture for long", "[stage]") {
    const Stage stage =
        stageOf(R"(<actor id="a" model="woman"/><say id="all" actor="a" text="I posted the papers this morning.
        We cannot afford it, and nobody has driven it since your father left. The man is coming for it on Monday,
        and I would like you to be here when he does."/>)");
    double lastRaised = 0;
    for (int step = 0; 0.1 * step < timeOf(stage, "all.end") - 2.5; ++step) {
        const double time = 0.1 * step;
        const bool isRaised = std::max(placeOf(stage, "a:hand_l", time).z, placeOf(stage, "a:hand_r", time).z) > 0.15;
        lastRaised = isRaised ? time : lastRaised;
        CHECK(time - lastRaised < 2.5);
    }
}

} // namespace hitmark::test
