#include "stage/features/camera/camera.h"
#include "stage/features/frame/frame.h"
#include "stage/review/review.h"
#include "stage/review/view_review.h"
#include "support/camera_view.h"

namespace hitmark::test {

namespace {

Diagnostics allProblemsOf(const std::string& body) {
    const Scene scene = sceneOf(body);
    const Stage stage = stageOf(scene);
    Diagnostics all = stage.diagnostics;
    std::ranges::copy(review(scene, stage), std::back_inserter(all));
    return all;
}

std::string messagesOf(const std::string& body) {
    std::string all;
    for (const Diagnostic& each : allProblemsOf(body)) {
        all += each.code + ": " + each.message + "\n";
    }
    return all;
}

ShotMeasure measureOnlyShot(const Stage& stage, const std::string& subject) {
    return measureShot(stage, cutsOf(stage, 0, stage.lastFrame()).front(), actorNamed(stage, subject));
}

} // namespace

TEST_CASE("Each size shows its part of anyone, with any lens, and leaves headroom", "[stage][framing]") {
    const auto [model, height] = GENERATE(std::pair("man", 1.95), std::pair("woman", 1.6), std::pair("child", 1.1));
    const double lens = GENERATE(35, 85);
    // The bottom of the picture is between these two bones.
    for (const auto& [size, shown, unshown] : {std::tuple("wide", "toe_l", ""),
                                               {"full", "toe_l", ""},
                                               {"medium", "chest", "shin_l"},
                                               {"close", "neck", "hips"}}) {
        const Stage stage =
            stageOf(fmt::format(R"(<actor id="a" model="{}" height="{}" position="3 0 1" euler="0 50 0"/>
            <camera id="c" lens="{}"><frame subject="a" size="{}"/></camera>)",
                                model, height, lens, size));
        INFO(model << " " << lens << " " << size);
        const CameraView view(stage, "c", 1);
        CHECK(view.placeOfEyes("a").y == Approx(0.31).margin(0.1));
        CHECK(view.placeOf({3, height + 0.03, 1}).y > 0.02);
        const auto heightOf = [&](const std::string& bone) {
            return view.placeOf(test::placeOf(stage, "a:" + bone, 1)).y;
        };
        CHECK(heightOf(shown) < (size == std::string("wide") ? 0.82 : 0.98));
        CHECK((*unshown == 0 ? heightOf(shown) > 0.65 : heightOf(unshown) > 1));
        CHECK(std::abs((view.camera.pose.rotation * unitX).y) < 1e-9);
    }
}

TEST_CASE("Reverse shots keep to one side of the line, with room to look into", "[stage][framing]") {
    const std::string cameras = R"(<cue id="end" time="8"/>
        <camera id="on_ada" lens="40"><frame subject="ada" over="ben"/></camera>
        <camera id="on_ben" lens="40"><frame subject="ben" over="ada"/></camera>
        <camera id="tight" lens="50"><frame subject="ada" size="close"/></camera>
        <shot camera="on_ada"/><shot camera="on_ben" start="2"/><shot camera="tight" start="4"/>)";
    const std::string body = talkers + cameras + GENERATE_COPY(std::string(), smallRoom);
    const Stage stage = stageOf(body);
    CHECK(messagesOf(body).empty());
    const CameraView onAda(stage, "on_ada", 1);
    const CameraView onBen(stage, "on_ben", 3);
    const CameraView tight(stage, "tight", 5);
    const double side = onAda.camera.pose.position.z;
    CHECK(onBen.camera.pose.position.z * side > 0);
    CHECK(tight.camera.pose.position.z * side > 0);
    // From +Z, Ada is on the left and looks to the right.
    CHECK((0.5 - onAda.placeOfEyes("ada").x) * side > 0);
    CHECK((0.5 - tight.placeOfEyes("ada").x) * side > 0);
    CHECK((onBen.placeOfEyes("ben").x - 0.5) * side > 0);
    CHECK(std::abs(onAda.placeOfEyes("ben").x - 0.5) == Approx(0.33).margin(0.15));
    CHECK(onAda.distanceTo("ben") < onAda.distanceTo("ada"));
    CHECK((onAda.blocker("ada") + onBen.blocker("ben") + tight.blocker("ada")).empty());
}

TEST_CASE("A child is shot clean of an adult's back, and the reverse keeps the horizon", "[stage][framing]") {
    const std::string body = R"(<actor id="kid" model="child" euler="0 90 0"/><cue id="end" time="4"/>
        <actor id="ben" model="man" position="1.1 0 0" euler="0 -90 0"/>
        <camera id="down" lens="40"><frame subject="kid" over="ben"/></camera>
        <camera id="up" lens="40"><frame subject="ben" over="kid"/></camera>
        <camera id="high" lens="40"><frame subject="kid" over="ben" elevation="25"/></camera>
        <shot camera="down"/><shot camera="up" start="2"/>)";
    CHECK(messagesOf(body).empty());
    const Stage stage = stageOf(body);
    const CameraView down(stage, "down", 1);
    CHECK(down.camera.pose.position.y > down.eyes("kid").y);
    CHECK(down.camera.pose.position.y < down.eyes("ben").y - 0.2);
    CHECK(std::abs(down.placeOf(placeOf(stage, "ben:chest", 1)).x - 0.5) > 0.8);
    CHECK(required(framedCastOf(stage.actors[actorNamed(stage, "high")])).over.has_value());

    const CameraView up(stage, "up", 3);
    const Vec3& lens = up.camera.pose.position;
    CHECK(up.placeOf(lens + horizontal(up.eyes("ben") - lens)).y < 0.97);
    CHECK(up.placeOfEyes("kid").y < 0.97);
    CHECK(lens.z * down.camera.pose.position.z > 0);
}

TEST_CASE("A child is shown with the adult whose spear would reach into her single", "[stage][framing]") {
    for (const auto& [length, isTwoShot] : {std::pair("0.2", false), {"2.2", true}}) {
        const Stage stage = stageOf(fmt::format(R"(<actor id="kid" model="child" euler="0 90 0"/>
            <actor id="ben" model="man" position="1.4 0 0" euler="0 -90 0"/>
            <actor id="spear" model="box" position="1.4 0.85 0.25" scale="{} 0.03 0.03"><attach to="ben:hand_l" start="0"/></actor>
            <camera id="c" lens="40"><frame subject="kid" over="ben"/></camera>)",
                                                length));
        REQUIRE(!hasErrors(stage.diagnostics));
        const CameraView view(stage, "c", 0);
        CHECK(isInPicture(view.camera, view.eyes("kid")));
        CHECK(isInPicture(view.camera, view.eyes("ben")) == isTwoShot);
    }
}

TEST_CASE("A close-up of one who looks away is level, and sees the face", "[stage][framing]") {
    const std::string body = fmt::format(R"(<actor id="ada" model="woman" euler="0 90 0"/><cue id="end" time="5"/>
        <actor id="crate" model="chair" position="-1.5 0 {}"/>
        <actor id="ben" model="man" position="1.3 0 0" euler="0 -90 0"><look target="crate" bone="head" start="2"/></actor>
        <camera id="on_ada" lens="40"><frame subject="ada" over="ben"/></camera>
        <camera id="tight" lens="60"><frame subject="ben" size="close"/></camera>
        <shot camera="on_ada"/><shot camera="tight" start="2"/>)",
                                         GENERATE(-4, 4));
    CHECK(messagesOf(body).empty());
    const Stage stage = stageOf(body);
    const CameraView tight(stage, "tight", 4);
    const Vec3 toLens = tight.camera.pose.position - tight.eyes("ben");
    CHECK(std::abs(toLens.y) < 0.15);
    CHECK(angleBetween(horizontal(toLens), horizontal(placeOf(stage, "crate", 4) - tight.eyes("ben"))) <
          glm::radians(35.0));
}

TEST_CASE("One who looks away and back does not stare into the lens", "[stage][framing]") {
    const double x = GENERATE(-1.0, 0.5, 1.3, 2.0);
    const Stage stage = stageOf(fmt::format(R"(<actor id="ada" model="woman" position="0.4 0 0" euler="0 90 0"/>
        <actor id="crate" model="chair" position="{} 0 4"/><cue id="end" time="5"/>
        <actor id="ben" model="man" position="1.3 0 0" euler="0 -90 0"><look target="crate" bone="head" end="3.8"/></actor>
        <camera id="tight" lens="60"><frame subject="ben" size="close" time="1"/></camera>)",
                                            x));
    const CameraView tight(stage, "tight", 2);
    INFO(x);
    const double aside = glm::degrees(angleBetween(horizontal(tight.camera.pose.position - tight.eyes("ben")),
                                                   horizontal(placeOf(stage, "crate", 2) - tight.eyes("ben"))));
    CHECK(aside > 10);
    CHECK(aside < 70);
}

TEST_CASE("Indoors, a wide shot has the furniture behind its people", "[stage][framing]") {
    const double z = GENERATE(-4.4, 4.4);
    const Stage stage = stageOf(talkers + fmt::format(R"(<wall points="-5 0 -5; 5 0 -5; 5 0 5; -5 0 5" closed="true"/>
        <actor id="sofa" model="sofa" position="-1 0 {0}"/><actor id="shelf" model="shelf" position="-3 0 {0}"/>
        <camera id="c" lens="20"><frame subject="ada" size="wide"/></camera>)",
                                                      z));
    CHECK(placeOf(stage, "c", 0).z * z < 0);
}

TEST_CASE("Something small before the lens moves the camera", "[stage][framing]") {
    const std::string body = talkers + R"(<camera id="c" lens="40"><frame subject="ada" over="ben"/></camera>)";
    const Stage bare = stageOf(body);
    const CameraView before(bare, "c", 0);
    const Vec3 bar = glm::mix(before.camera.pose.position, before.eyes("ben"), 0.6) - unitY * 0.05;
    const Stage dressed = stageOf(
        body + fmt::format(R"(<actor id="bar" model="box" position="{} {} {}" scale="0.04 0.04 0.04" set="true"/>)",
                           bar.x, bar.y, bar.z));
    const CameraView after(dressed, "c", 0);
    const std::optional<Vec2> pixel = after.camera.project(bar);
    CHECK((!pixel || pixel->x < 0 || pixel->x > after.camera.size.x));
}

TEST_CASE("With a wall at the listener's back, a shot over their shoulder becomes a single", "[stage][framing]") {
    const Stage stage = stageOf(R"(<actor id="ada" model="woman" euler="0 90 0"/>
        <actor id="ben" model="man" position="1.6 0 0" euler="0 -90 0"/><wall points="2 0 -4; 2 0 4"/>
        <camera id="c" lens="40"><frame subject="ada" over="ben"/></camera>)");
    CHECK_FALSE(required(framedCastOf(stage.actors[actorNamed(stage, "c")])).over);
    const CameraView single(stage, "c", 0);
    CHECK(single.camera.pose.position.x < 1.8);
    CHECK(angleBetween(horizontal(single.camera.pose.position), unitX) < glm::radians(50.0));
}

TEST_CASE("A medium single of a child keeps out the body of an adult beside her", "[stage][framing]") {
    const Stage stage = stageOf(R"(<actor id="kit" model="child" euler="0 90 0"/>
        <actor id="ben" model="man" position="0.9 0 0" euler="0 -90 0"/><say actor="kit" to="ben" text="No refunds."/>
        <camera id="c" lens="40"><frame subject="kit" size="medium"/></camera>)");
    const CameraView view(stage, "c", 0.5);
    CHECK(isInPicture(view.camera, view.eyes("kit")));
    CHECK_FALSE(isInPicture(view.camera, placeOf(stage, "ben:hips", 0.5)));
}

TEST_CASE("A shot of a thing takes its side of the line from the shots of people", "[stage][framing]") {
    const std::string body = fmt::format(R"(<actor id="ada" model="woman" euler="0 90 0"/><cue id="end" time="4"/>
        <actor id="crate" model="box" position="5 0.5 0" euler="0 {} 0"/>
        <camera id="tight" lens="60"><frame subject="ada" size="close"/></camera>)",
                                         GENERATE(0, 180));
    const std::string cut = body + R"(<camera id="insert" lens="35"><frame subject="crate" size="full"/></camera>
        <shot camera="insert"/><shot camera="tight" start="2"/>)";
    CHECK(messagesOf(cut).empty());
    CHECK(placeOf(stageOf(cut), "tight", 3).z * placeOf(stageOf(body), "tight", 3).z > 0);
}

TEST_CASE("A master tilts down for a child who comes toward it", "[stage][framing]") {
    const Stage stage = stageOf(R"(<actor id="ben" model="man"/><cue id="end" time="8"/>
        <actor id="ada" model="child"><path><AP p0="0.8 0 0" hold="2"/><AP p0="0.5 0 2.6"/></path></actor>
        <say actor="ben" to="ada" text="Wait."/>
        <camera id="c" lens="28"><frame subject="ben" size="wide" angle="0" elevation="20"/></camera>)");
    const CameraView end(stage, "c", 7);
    CHECK(must(end.camera.project(end.eyes("ada"))).y < 0.9 * end.camera.size.y);
    CHECK(must(end.camera.project(end.eyes("ben") + unitY * 0.12)).y > 0);
}

TEST_CASE("A face that shows only from the eyes up is hidden", "[stage][framing]") {
    const auto behindWallOf = [](double height) {
        return messagesOf(fmt::format(R"(<actor id="ada" model="woman"/><cue id="end" time="3"/>
            <wall points="-2 0 0.6; 2 0 0.6" height="{}"/>
            <camera id="c"><path><AP p0="0 1.56 5"/></path><frame subject="ada"/></camera>)",
                                      height));
    };
    const Stage open = stageOf(talkers + R"(<camera id="c"/>)");
    const double eyes = CameraView(open, "c", 0).eyes("ada").y;
    CHECK(behindWallOf(eyes - 0.25).empty());
    CHECK(contains(behindWallOf(eyes - 0.04), "hides the face of 'ada'"));
}

TEST_CASE("A lamp that is put behind a face moves the camera", "[stage][framing]") {
    const std::string body = talkers + R"(<camera id="c" lens="40"><frame subject="ada" size="medium"/></camera>)";
    const Stage bare = stageOf(body);
    const CameraView before(bare, "c", 0);
    const Vec3 foot = horizontal(before.eyes("ada")) +
                      2.0 * glm::normalize(horizontal(before.eyes("ada") - before.camera.pose.position));
    const Stage dressed =
        stageOf(body + fmt::format(R"(<actor id="lamp" model="lamp" position="{} 0 {}"/>)", foot.x, foot.z));
    const auto gapIn = [&](const CameraView& view) {
        return std::abs(view.placeOf(foot + unitY * 1.5).x - view.placeOfEyes("ada").x);
    };
    REQUIRE(gapIn(before) < 0.01);
    CHECK(gapIn(CameraView(dressed, "c", 0)) > 0.08);
}

TEST_CASE("A medium tracking shot widens to show the feet on stairs, unless its distance is written",
          "[stage][framing]") {
    const auto feetAt = [](double time, const char* attributes) {
        const Stage stage = stageOf(fmt::format(
            R"(<stairs steps="8"/><floor points="-1 1.4 2.24; 1 1.4 2.24; 1 1.4 4; -1 1.4 4"/>
            <actor id="ada" model="woman"><path><AP p0="0 0 -8"/><AP p0="0 0.7 1" time="9"/><AP p0="0 1.4 3"/></path></actor>
            <camera id="c" lens="40"><frame subject="ada" size="medium" follow="track" {}/></camera>)",
            attributes));
        const CameraView view(stage, "c", time);
        return view.placeOf(view.frame.actors[actorNamed(stage, "ada")].world.position).y;
    };
    CHECK(feetAt(2, "") > 1.3);
    CHECK(feetAt(9, "") < 1.05);
    CHECK(feetAt(9, "distance='1.01'") > 1.3);
}

TEST_CASE("A written angle chooses the side of the line for the other cameras", "[stage][framing]") {
    const double angle = GENERATE(-25, 25);
    const Stage stage = stageOf(
        talkers +
        fmt::format(R"(<cue id="end" time="6"/><camera id="master" lens="24"><frame subject="ada" size="wide"/></camera>
        <camera id="on_ben"><frame subject="ben" over="ada"/></camera><camera id="tight"><frame subject="ada" size="close" angle="{}"/></camera>
        <shot camera="master"/><shot camera="on_ben" start="2"/><shot camera="tight" start="4"/>)",
                    angle));
    // Her left is -Z.
    for (const char* camera : {"master", "on_ben", "tight"}) {
        CHECK(placeOf(stage, camera, 0).z * angle < 0);
    }
}

TEST_CASE("A two-shot has both pairs of eyes in its upper half", "[stage][framing]") {
    const Stage stage = stageOf(R"(<actor id="a" model="man" height="2" euler="0 90 0"/>
        <actor id="b" model="child" height="1.1" position="1.6 0 0" euler="0 -90 0"/>
        <camera id="c"><frame subject="b" with="a"/></camera>)");
    const CameraView view(stage, "c", 2);
    for (const char* actor : {"a", "b"}) {
        CHECK(view.placeOfEyes(actor).x == Approx(0.5).margin(0.4));
        CHECK(view.placeOfEyes(actor).y == Approx(0.3).margin(0.19));
    }
}

TEST_CASE("A two-shot of a hand-over has room for the giver to straighten up", "[stage][framing]") {
    const Stage stage =
        stageOf(R"(<actor id="mug" model="mug" position="3 0 0"/><actor id="seat" model="chair" euler="0 90 0"/>
        <actor id="ada" model="woman"><path><sit target="seat"/></path></actor>
        <actor id="ben" model="man" height="2"><path><AP p0="4 0 0"/><take target="mug"/><give id="g" item="mug" target="ada" hold="3"/></path></actor>
        <camera id="far" position="0 1 9"/><camera id="c" lens="30"><frame subject="ada" with="ben"/></camera>
        <shot camera="far"/><shot camera="c" start="ben.g.beat"/>)");
    const CameraView view(stage, "c", stage.duration);
    CHECK(view.placeOf(view.eyes("ben") + unitY * 0.14).y > 0.02);
    CHECK(view.placeOfEyes("ada").y < 0.6);
}

TEST_CASE("A two-shot keeps the head of a subject who stands over a sitter", "[stage][framing]") {
    const Stage stage = stageOf(R"(<actor id="seat" model="stool" euler="0 90 0"/>
        <actor id="ben" model="man"><path><sit target="seat"/></path></actor>
        <actor id="ada" model="woman" position="0.9 0 0" euler="0 -90 0"/>
        <camera id="c" lens="30"><frame subject="ada" with="ben" elevation="15"/></camera>)");
    const CameraView view(stage, "c", 1);
    CHECK(view.placeOf(view.eyes("ada") + unitY * 0.13).y > 0.02);
}

TEST_CASE("A camera that no shot uses is placed for its subject's first line", "[stage][framing]") {
    const Stage stage = stageOf(R"(<actor id="ada" model="woman" euler="0 90 0"/>
        <actor id="ben" model="man"><path><AP p0="12 0 0"/><AP id="m" p0="1.3 0 0"/></path></actor>
        <say actor="ben" text="Here I am." start="ben.m"/><say actor="ada" text="At last."/>
        <camera id="far" position="0 1 9"/><shot camera="far"/>
        <camera id="spare" lens="40"><frame subject="ben" over="ada"/></camera>)");
    CHECK(problemsOf(stage).empty());
    CHECK(CameraView(stage, "spare", stage.duration).distanceTo("ben") < 3);
}

TEST_CASE("A written angle, elevation and distance are kept", "[stage][framing]") {
    const auto offsetFor = [](const std::string& attributes) {
        const Stage stage = stageOf(R"(<actor id="a" model="man" euler="0 30 0"/><camera id="c"><frame subject="a" )" +
                                    attributes + "/></camera>");
        const CameraView view(stage, "c", 0);
        return view.camera.pose.position - view.eyes("a");
    };
    const Vec3 offset = offsetFor(R"(angle="70" elevation="25")");
    CHECK(glm::degrees(yawOf(offset)) == Approx(100).margin(0.01));
    CHECK(glm::degrees(std::asin(offset.y / glm::length(offset))) == Approx(25).margin(0.01));
    CHECK(glm::distance(offsetFor(R"(angle="70" elevation="25" distance="2")"), 2.0 * offset) < 1e-6);
}

TEST_CASE("A roll leans the camera about its own axis", "[stage][framing]") {
    const Stage stage = stageOf(
        talkers +
        R"(<camera id="level"><frame subject="ada"/></camera><camera id="dutch"><frame subject="ada" roll="20"/></camera>)");
    const Quat between = glm::conjugate(frameAt(stage, "level", 1).rotation) * frameAt(stage, "dutch", 1).rotation;
    CHECK(glm::distance(toEulerDegrees(between), unitZ * 20.0) < 1e-6);
}

TEST_CASE("A camera follows by panning, by tracking or not at all, and never whips", "[stage][framing]") {
    const auto stageFor = [](const std::string& follow) {
        return stageOf(
            R"(<actor id="a" model="man"><path><AP p0="0 0 0" hold="1"/><AP p0="0 0 4" speed="0"/><AP p0="3 0 0"/></path></actor>
            <camera id="c" lens="50"><frame subject="a" follow=")" +
            follow + R"("/></camera>)");
    };
    const Stage tracked = stageFor("track");
    const ShotMeasure measure = measureOnlyShot(tracked, "a");
    CHECK(measure.isGood());
    // He turns right round, and the camera does not.
    CHECK(measure.fastestAim < 15);
    CHECK(CameraView(tracked, "c", tracked.duration).distanceTo("a") ==
          Approx(CameraView(tracked, "c", 0).distanceTo("a")).margin(0.3));

    const Stage panned = stageFor("pan");
    CHECK(measureOnlyShot(panned, "a").isGood());
    CHECK(placeOf(panned, "c", 0) == placeOf(panned, "c", 5));

    const Stage locked = stageFor("none");
    CHECK(angleBetween(frameAt(locked, "c", 0).rotation, frameAt(locked, "c", 5).rotation) < 1e-9);
}

TEST_CASE("A camera with a place of its own is only aimed, and one who runs past it is lost with a warning",
          "[stage][framing]") {
    const std::string body =
        R"(<actor id="a" model="man"><path><AP p0="-15 0 0" speed="6"/><AP p0="15 0 0" speed="6"/></path></actor>
        <camera id="c" lens="50"><frame subject="a"/><path><AP p0="0 1.5 1.2"/><AP p0="0.5 1.5 1.2"/></path></camera>)";
    const Stage stage = stageOf(body);
    CHECK(glm::distance(placeOf(stage, "c", 0), Vec3(0, 1.5, 1.2)) < 1e-9);
    CHECK(CameraView(stage, "c", 0).placeOfEyes("a").y < 0.5);
    CHECK(measureOnlyShot(stage, "a").fastestAim <= 60);
    CHECK(contains(messagesOf(body), "out-of-frame"));
}

TEST_CASE("A framed camera is solved at its first shot, and rides with its parent", "[stage][framing]") {
    const Stage stage =
        stageOf(R"(<actor id="a" model="man"><path><AP p0="0 0 0"/><AP id="there" p0="12 0 0" hold="3"/></path></actor>
        <camera id="first" position="0 2 9"/><camera id="c"><frame subject="a" size="close"/></camera>
        <shot camera="first"/><shot camera="c" start="a.there+0.5"/>
        <actor id="raft"><key time="0" position="0 0 20"/><key time="10" position="30 0 20"/></actor>
        <actor id="b" model="woman" parent="raft"/><camera id="aboard" parent="raft"><frame subject="b"/></camera>
        <actor id="matte" parent="c" position="0 0 -0.1"/>)");
    CHECK(glm::distance(placeOf(stage, "matte", 3), frameAt(stage, "c", 3).apply(unitZ * -0.1)) < 1e-9);
    CHECK(CameraView(stage, "c", timeOf(stage, "a.there+1")).distanceTo("a") < 1.2);
    CHECK(CameraView(stage, "aboard", 6).distanceTo("b") ==
          Approx(CameraView(stage, "aboard", 1).distanceTo("b")).margin(0.05));
}

TEST_CASE("A prop and a crowd are framed whole", "[stage][framing]") {
    const Stage stage = stageOf(
        R"(<actor id="t" model="table" position="5 0 0"/><crowd id="mob" count="30" columns="6" position="0 0 -30"/>
        <camera id="c"><frame subject="t" size="full"/></camera><camera id="d"><frame subject="mob" size="full"/></camera>)");
    const CameraView table(stage, "c", 0);
    double reach = 0;
    for (const Vec3& vertex : verticesOf(stage.actors[0], table.frame.actors[0])) {
        const Vec2 offset = glm::abs(table.placeOf(vertex) - 0.5);
        reach = std::max({reach, offset.x, offset.y});
    }
    CHECK(reach == Approx(0.4).margin(0.1));
    const Formation& formation = stage.crowds.front().formation;
    const CameraView crowd(stage, "d", 0);
    for (std::size_t agent = 0; agent < 30; ++agent) {
        const Vec2 offset = glm::abs(crowd.placeOf(formation.slotOf(formation.ranksAt(0), agent) + unitY) - 0.5);
        CHECK(std::max(offset.x, offset.y) < 0.5);
    }
}

TEST_CASE("A framing that cannot be had says why", "[stage][framing]") {
    const std::string shot = R"(<camera id="c" lens="50"><frame subject="ada" size="wide"/></camera>)";
    CHECK(contains(messagesOf(R"(<actor id="ada" model="woman"/>
        <wall id="closet" points="-0.5 0 -0.5; 0.5 0 -0.5; 0.5 0 0.5; -0.5 0 0.5" closed="true"/>)" +
                              shot),
                   "blocked-view: camera 'c' finds nowhere from which to see 'ada' at 0.00 s: 'closet' is in the way"));

    const Diagnostics cramped = allProblemsOf(talkers + smallRoom + shot);
    REQUIRE(cramped.size() == 1);
    CHECK(cramped.front().code == "wrong-size");
    const std::string lens = must(must(cramped.front().fix).changes.front().text);
    CHECK(messagesOf(talkers + smallRoom + R"(<camera id="c" lens=")" + lens +
                     R"("><frame subject="ada" size="wide"/></camera>)")
              .empty());

    CHECK(contains(
        messagesOf(talkers + R"(<camera id="c" lens="14"><frame subject="ada" size="close" over="ben"/></camera>)"),
        "the shoulder keeps it at"));
    CHECK(contains(messagesOf(talkers + R"(<camera id="c" position="1 1 1"><frame subject="ada"/></camera>)"),
                   "overrides its 'position'"));
    CHECK(contains(messagesOf(talkers + R"(<camera id="c"><frame subject="adda"/></camera>)"), "did you mean 'ada'"));
    CHECK(contains(messagesOf(talkers + R"(<camera id="c"><frame subject="ada" over="ada"/></camera>)"),
                   "besides the subject"));
    CHECK(contains(messagesOf(talkers + R"(<camera id="c"><frame subject="c"/></camera>)"), "is a camera"));
    CHECK(contains(
        messagesOf(
            R"(<actor id="a" model="man"><path><AP p0="0 0 0" toward="c"/></path></actor><camera id="c"><frame subject="a"/></camera>)"),
        "cannot name the camera 'c'"));
}

TEST_CASE("A face that the set or another actor hides is a warning, for any camera", "[stage][framing]") {
    const auto messagesFrom = [](const std::string& position, const std::string& more) {
        return messagesOf(talkers + more + R"(<camera id="c" position=")" + position +
                          R"("><look target="ada:head"/></camera><shot camera="c"/>)");
    };
    CHECK(contains(messagesFrom("4 1.55 0", ""), "blocked-view: 'ben' hides the face of 'ada' in shot 'c'"));
    CHECK(messagesFrom("4 1.55 1.5", "").empty());
    CHECK(
        contains(messagesFrom("0 1.55 6", R"(<wall id="w" points="-2 0 2; 2 0 2"/>)"), "'w' hides the face of 'ada'"));
    CHECK(messagesFrom("0 1.55 6",
                       R"(<wall id="w" points="-2 0 2; 2 0 2"><window position="0.15 0 2" width="1.5"/></wall>)")
              .empty());
    // It sees through a wall that it stands just behind.
    CHECK(messagesFrom("0 1.55 1.6", smallRoom).empty());
}

TEST_CASE("A shot over the shoulder of someone who has yet to come is a single", "[stage][framing]") {
    for (const auto& [start, isOver] : {std::pair("1", false), {"b.m", true}}) {
        const Stage stage = stageOf(fmt::format(R"(<actor id="a" model="woman" euler="0 -90 0"/>
            <actor id="b" model="man"><path><AP p0="-1.4 0 5"/><AP id="m" p0="-1.4 0 0" toward="a" hold="1"/></path></actor>
            <camera id="c"><frame subject="a" over="b"/></camera><camera id="w" position="0 2 9"/>
            <shot camera="w" start="0"/><shot camera="c" start="{}"/>)",
                                                start));
        CHECK(framedCastOf(stage.actors.at(2))->over.has_value() == isOver);
    }
}

} // namespace hitmark::test
