// With HITMARK_TRIALS these print their figures. HITMARK_RIG is the `model` element of another person to measure.

#include "support/body_measures.h"

#include <cstdlib>

namespace hitmark::test {

namespace {

struct Player {
    std::string attributes;
    double size = 1; ///< Of its legs. Like speeds go as the root of that.

    Stage walking(const std::string& path, const std::string& more = "") const {
        const char* rig = std::getenv("HITMARK_RIG");
        return rig ? stageOf(fmt::format(
                         R"({}{}<actor id="a" model="rig" height="1.75">{}<gait clips="idle walk run sprint"/></actor>)",
                         rig, more, path))
                   : stageOf(fmt::format(R"({}<actor id="a" {}>{}</actor>)", more, attributes, path));
    }
    double like(double speed) const { return speed * std::sqrt(size); }
};

std::vector<Player> players() {
    if (std::getenv("HITMARK_RIG")) {
        return {{"the rig"}};
    }
    return {{R"(model="mannequin")"},
            {R"(model="man")"},
            {R"(model="man" height="2" build="1")", 1.13},
            {R"(model="woman")", 0.94},
            {R"(model="woman" height="1.5" build="0")", 0.83},
            {R"(model="child")", 0.61},
            {R"(model="child" height="1.4")", 0.75}};
}

/// Marks at any angle, with stops, turns on the spot, and legs that face a post or keep one heading.
std::string randomWalk(Random& random, const Player& player) {
    const bool keepsHeading = random.chance(0.3);
    std::string path = fmt::format(R"(<path cruise="{}" face="{}">)", player.like(random.between(0.5, 1.6)),
                                   keepsHeading ? "none" : "travel");
    Vec3 place(0);
    for (int mark = 0; mark < 5; ++mark) {
        path += fmt::format(R"(<AP p0="{}")", formatValue(place));
        if (random.chance(0.4)) {
            path += fmt::format(R"( hold="{}" heading="{}")", random.between(1, 2), random.between(-180, 180));
        }
        path += mark > 0 && random.chance(0.2) ? R"( facing="post"/>)" : "/>";
        place += yawRotation(random.between(-pi, pi)) * unitZ * random.between(1.5, 3.5);
    }
    return path + "</path>";
}

} // namespace

TEST_CASE("Walking any way round, legs do not cross, knees do not snap, and toes neither drag nor slide",
          "[stage][people]") {
    const Player player = GENERATE(from_range(players()));
    const char* asked = std::getenv("HITMARK_TRIALS");
    Random random(160);
    BodyMeasures worst;
    for (int trial = 0; trial < (asked ? std::stoi(asked) : 6); ++trial) {
        const std::string path = randomWalk(random, player);
        const Stage stage = player.walking(path, R"(<actor id="post" position="9 0 14"/>)");
        const BodyMeasures found = measureBody(stage, 0, stage.duration + 2);
        CAPTURE(player.attributes, trial, path, found.shinGap.time, found.kneeSpeed.time, found.toeClearance.time,
                found.slide.time);
        CHECK(found.shinGap.value >= 0.07);
        CHECK(found.kneeSpeed.value <= 800);
        CHECK(found.toeClearance.value >= 0.008);
        CHECK(found.slide.value < 0.01);
        worst.shinGap.lower(found.shinGap.value, 0);
        worst.kneeSpeed.raise(found.kneeSpeed.value, 0);
        worst.toeClearance.lower(found.toeClearance.value, 0);
        worst.slide.raise(found.slide.value, 0);
    }
    reportFigure("least gap between shins, m", worst.shinGap.value);
    reportFigure("fastest knee, degrees a second", worst.kneeSpeed.value);
    reportFigure("lowest swinging toe, m", worst.toeClearance.value);
    reportFigure("longest slide, m", worst.slide.value);
}

TEST_CASE("Cadence is a person's at any speed, and a runner's knees never lock", "[stage][people]") {
    const Player player = GENERATE(from_range(players()));
    const auto [speed, usual] = GENERATE(std::pair(1.16, 107.0), std::pair(4.3, 180.0), std::pair(9.0, 250.0));
    const Stage stage = player.walking(
        fmt::format(R"(<path><AP p0="0 0 0" speed="{0}"/><AP p0="0 0 400" speed="{0}"/></path>)", player.like(speed)));
    const BodyMeasures found = measureBody(stage, 2, 22);
    const double stepsAMinute = 3 * found.steps * std::sqrt(player.size);
    CAPTURE(player.attributes, speed);
    CHECK(stepsAMinute == Approx(usual).epsilon(speed < 9 ? 0.15 : 0.12));
    CHECK(found.slide.value < 0.01);
    reportFigure(fmt::format("steps a minute at {} m/s", speed), stepsAMinute);
    if (speed > 2) {
        CHECK(found.straightestKnee.value >= 10);
        reportFigure("straightest knee in a run, degrees", found.straightestKnee.value);
    } else {
        CHECK(found.hipBounce == Approx(0.04).margin(0.012));
    }
}

TEST_CASE("Walking backwards or sideways is no lunge", "[stage][people]") {
    const Player player = GENERATE(from_range(players()));
    const double speed = GENERATE(0.6, 1.4);
    const std::string end = GENERATE("0 0 -12", "12 0 0", "-9 0 -9");
    const Stage stage = player.walking(
        fmt::format(R"(<path face="none" cruise="{}"><AP p0="0 0 0"/><AP p0="{}"/></path>)", player.like(speed), end));
    const BodyMeasures found = measureBody(stage, 0, stage.duration + 1);
    CAPTURE(player.attributes, speed, end, found.shinGap.time, found.kneeSpeed.time);
    CHECK(found.hipBounce <= (end == "0 0 -12" ? 0.06 : 0.09));
    CHECK(found.shinGap.value >= 0.07);
    CHECK(found.kneeSpeed.value <= 800);
    reportFigure("rise and fall of the hips toward " + end + ", m", found.hipBounce);
}

TEST_CASE("Eyes, head, chest and hips turn in that order", "[stage][people]") {
    const Player player = GENERATE(from_range(players()));
    const std::string corner =
        GENERATE(R"(<AP p0="0 0 4"/><AP p0="4 0 4"/>)", R"(<AP p0="0 0 4" hold="3"/><AP p0="4 0 4"/>)");
    const Stage stage = player.walking(R"(<path><AP p0="0 0 0"/>)" + corner + "</path>");
    const Skeleton& skeleton = stage.actors.back().skeleton();
    const auto halfTurnedAt = [&](const char* part) {
        const BoneIndex bone = skeleton.part(part);
        const Quat atStart = glm::conjugate(Evaluator(stage, 0).actor(0).boneRotation(bone));
        double time = 0;
        for (; time < 20 && yawOf(Evaluator(stage, time).actor(0).boneRotation(bone) * atStart * unitZ) < pi / 4;
             time += 0.01) {
        }
        return time;
    };
    CAPTURE(player.attributes, corner);
    const double lead = halfTurnedAt("hips") - halfTurnedAt("head");
    CHECK(lead > 0.15);
    CHECK(lead < 0.5);
    CHECK(halfTurnedAt("head") < halfTurnedAt("chest"));
    CHECK((skeleton.part("eye_l") == noBone || halfTurnedAt("eye_l") < halfTurnedAt("head")));
    reportFigure("the head leads by, s", lead);
}

} // namespace hitmark::test
