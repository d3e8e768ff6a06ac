#include "io/export/bake.h"
#include "io/export/obj_export.h"
#include "support/solids.h"
#include "support/staging.h"

namespace hitmark::test {

namespace {

Stage chainWith(const std::string& attributes, const std::string& more = "", const std::string& keys = "") {
    return stageOf(fmt::format(R"(<actor id="a"><tentacle id="t" {}>{}</tentacle>{}</actor>)", attributes, keys, more));
}

/// In degrees, about X.
double bendOf(const Stage& stage, BoneIndex bone, double time) {
    return glm::degrees(toRotationVector(evaluate(stage, time).actors[0].posture.pose()[bone].rotation).x);
}

/// By fourth-order Runge-Kutta, from r = 0 and r′ = 1.
double integratedResponse(double spring, double damping, double elapsed) {
    constexpr int steps = 4000;
    const double h = elapsed / steps;
    const auto rate = [&](const Vec2& state) { return Vec2(state.y, -damping * state.y - spring * state.x); };
    Vec2 state(0, 1);
    for (int i = 0; i < steps; ++i) {
        const Vec2 a = rate(state);
        const Vec2 b = rate(state + a * (h / 2));
        const Vec2 c = rate(state + b * (h / 2));
        state += (a + 2.0 * b + 2.0 * c + rate(state + c * h)) * (h / 6);
    }
    return state.x;
}

const std::string cone =
    R"(<curve id="low" points="1 0 0; 0.6 0.4 0; 0.3 0.7 0; 0 1 0"/><curve id="high" points="1 0 0; 0.6 1.2 0; 0.3 2.1 0; 0 3 0"/>
    <surface id="cone" revolve="low high" caps="all"/>)";

} // namespace

TEST_CASE("Tentacle angles match the formula and the published expression", "[stage]") {
    Random random(110);
    for (int run = 0; run < 200; ++run) {
        const auto n = static_cast<double>(2 + random.below(10));
        const auto [frequency, phase, offset, ab, ae, time] =
            std::array{random.between(0, 3),  random.between(-180, 180), random.between(-400, 400),
                       random.between(0, 60), random.between(0, 60),     random.between(0, 20)};
        const Stage stage =
            chainWith(fmt::format(R"(count="{}" frequency="{}" phase="{}" offset="{}" tip="{}" base="{}")", n,
                                  frequency, phase, offset, ab, ae * (n - 1) / n));
        for (BoneIndex bone = 0; bone < stage.actors[0].skeleton().size(); ++bone) {
            const auto i = static_cast<double>(bone + 1);
            const double u = (i - 1) / (n - 1);
            REQUIRE(std::abs(bendOf(stage, bone, time) -
                             std::sin(glm::radians(360 * frequency * time + phase + offset * u)) *
                                 (ab * u + ae * (1 - i / n))) < 1e-6);
        }
    }
    CHECK(bendOf(chainWith(R"(count="1" base="30" tip="5")"), 0, 0.25) == Approx(30));
}

TEST_CASE("A keyed frequency is integrated, and two tentacles on one chain add", "[stage]") {
    const Stage chirp = chainWith(
        R"(count="1" base="30")", "",
        R"(<key time="1" frequency="1"/><key time="3" frequency="2" ease="step"/><key time="4" frequency="0.1"/>)");
    CHECK(bendOf(chirp, 0, 2) == Approx(30 * std::sin(2 * pi * 2.25)));
    CHECK(bendOf(chirp, 0, 5) == Approx(30 * std::sin(2 * pi * 6.1)));
    CHECK(bendOf(chainWith(R"(count="2" base="10")", R"(<tentacle id="u" root="t_1" end="t_2" base="15"/>)"), 0,
                 0.25) == Approx(25));
}

TEST_CASE("A guided chain runs through its guides at its own bone lengths, by its mix", "[stage]") {
    const auto guided = [](const std::string& attributes) {
        return stageOf(
            R"(<actor id="a" position="1 0 0" euler="0 70 0"><tentacle id="t" count="40" length="4" base="3" tip="3" guide="g h" )" +
            attributes + R"(/></actor><actor id="g" position="2 1 0"/><actor id="h" position="2 1 1.5"/>)");
    };
    const Stage stage = guided("");
    const ActorFrame frame = evaluate(stage, 0.25).actors[0];
    for (const Vec3& guide : {Vec3(2, 1, 0), Vec3(2, 1, 1.5)}) {
        double nearest = infinity;
        for (BoneIndex bone = 0; bone + 1 < 40; ++bone) {
            REQUIRE(glm::distance(frame.bonePosition(bone), frame.bonePosition(bone + 1)) == Approx(0.1));
            nearest = std::min(nearest, glm::distance(frame.bonePosition(bone), guide));
        }
        CHECK(nearest < 0.051);
    }
    CHECK(bendOf(guided(R"(mix="0")"), 5, 0.25) == Approx(3));
    const Stage added = guided(R"(mode="add")");
    CHECK(angleBetween(evaluate(added, 0.25).actors[0].posture.pose()[5].rotation, frame.posture.pose()[5].rotation) ==
          Approx(glm::radians(3.0)));
}

TEST_CASE("A chain trails while its actor speeds up, and keeps step with a gait", "[stage]") {
    const Stage towed =
        chainWith(R"(follow="1")", R"(<path accel="3" cruise="6"><AP p0="0 0 0"/><AP p0="0 0 60"/></path>)");
    const auto lag = [&](double time) { return placeOf(towed, "a:t_8", time).z - placeOf(towed, "a", time).z; };
    CHECK(lag(1.5) < -0.1);
    CHECK(lag(5) == Approx(0).margin(1e-6));
    CHECK(lag(towed.duration - 0.3) > 0.1);

    const Stage walking =
        stageOf(R"(<actor id="a" model="mannequin" scale="2"><path cruise="2.8"><AP p0="0 0 0"/><AP p0="0 0 60"/></path>
        <tentacle id="t" count="1" parent="head" base="20" sync="stride" frequency="2"/></actor>)");
    CHECK(bendOf(walking, 21, 6.1) == Approx(-bendOf(walking, 21, 6.35)).margin(0.01));
}

TEST_CASE("A push answers as its differential equation does, and passes its share up the chain", "[stage]") {
    for (const auto& [spring, damping] : {std::pair(120, 12), {36, 12}, {10, 12}, {50, 0}, {0, 3}, {0, 0}}) {
        const Stage stage = chainWith(
            R"(count="3")",
            fmt::format(R"(<force time="1" bone="t_3" vector="0 7 2" stiffness="0.8" spring="{}" damping="{}"/>)",
                        spring, damping));
        for (const double elapsed : {0.05, 0.3, 1.1}) {
            const double expected = glm::degrees(2 * integratedResponse(spring, damping, elapsed));
            CHECK(bendOf(stage, 2, 1 + elapsed) == Approx(expected).margin(1e-6));
            CHECK(bendOf(stage, 0, 1 + elapsed) == Approx(expected * 0.4 * 0.4).margin(1e-6));
        }
        CHECK(bendOf(stage, 2, 0.99) == 0);
    }
    CHECK(bendOf(chainWith("", R"(<force time="0" bone="t_8" vector="0 9 0"/>)"), 7, 0.1) == 0);
    CHECK(bendOf(chainWith("", R"(<force time="0" bone="t_8" vector="0 0 9" angle-weight="1"/>)"), 6, 0.1) == 0);
}

TEST_CASE("A joint's own stiffness and limits hold, and a shoved walker keeps to its path", "[stage]") {
    const Stage stage =
        chainWith(R"(count="2")",
                  R"(<force time="0" bone="t_2" vector="0 0 20"/><joint bone="t_2" stiffness="0" max="10 0 0"/>)");
    CHECK(bendOf(stage, 1, 0.1) == Approx(10));
    CHECK(bendOf(stage, 0, 0.1) == 0);

    const std::string walker = R"(<actor id="a" model="mannequin"><path><AP p0="0 0 0"/><AP p0="9 0 0"/></path>)";
    const Stage calm = stageOf(walker + "</actor>");
    const Stage shoved = stageOf(walker + R"(<force time="3" bone="chest" vector="0 0 9"/></actor>)");
    CHECK(placeOf(shoved, "a", 3.1) == placeOf(calm, "a", 3.1));
    CHECK(placeOf(shoved, "a:head", 3.1).z - placeOf(calm, "a:head", 3.1).z > 0.1);
    CHECK(glm::distance(placeOf(shoved, "a:head", 4), placeOf(calm, "a:head", 4)) < 0.002);
}

TEST_CASE("A keyed shape morphs, and survives export as OBJ and as glTF morph targets", "[stage]") {
    const Stage stage =
        stageOf(cone + R"(<actor id="a" model="cone"><key time="0" shape="0"/><key time="2" shape="1"/></actor>)");
    const auto height = [](const Stage& of, double time) {
        return std::ranges::max(verticesOf(of.actors[0], evaluate(of, time).actors[0]), {},
                                [](const Vec3& v) { return v.y; })
            .y;
    };
    CHECK(height(stage, 0.5) == Approx(1.5));

    const TempFolder folder;
    const ModelPtr exported = importModel(folder.write("cone.obj", writeObj(*stage.actors[0].model, "cone", 1))).model;
    CHECK(signedVolume(exported->meshes[0]) == Approx(pi).epsilon(0.005));
    CHECK(isWatertight(exported->meshes[0]));

    bake(stage, {folder / "cone.glb", {}}, {0, 48});
    const Stage imported = stageOf(
        R"(<model id="m" file="cone.glb"/><actor id="a" model="m"><key time="0" morph="high" weight="0"/><key time="1" morph="high" weight="0.5"/></actor>)",
        folder.path());
    CHECK_FALSE(hasErrors(imported.diagnostics));
    CHECK(height(imported, 1) == Approx(2));
}

TEST_CASE("Libraries nest, keep their own paths, and may not include themselves", "[stage]") {
    const TempFolder folder;
    folder.write("lib/tube.ms3d", readFile(dataFile("tube.ms3d")));
    folder.write("lib/inner.xml", "<scene>" + cone + "</scene>");
    folder.write("lib/outer.xml", R"(<scene><include file="inner.xml"/><model id="tube" file="tube.ms3d"/></scene>)");
    CHECK(
        problemsOf(
            stageOf(
                R"(<include file="lib/outer.xml"/><include file="lib/inner.xml"/><actor id="a" model="cone"/><actor id="b" model="tube"/>)",
                folder.path()))
            .empty());
    folder.write("self.xml", "<scene>\n\n<include file=\"./self.xml\"/></scene>");
    CHECK(problemsOf(stageOf("\n<include file=\"self.xml\"/>", folder.path())) ==
          "scene:2: error: self.xml:3: ./self.xml includes itself\n");
}

TEST_CASE("Each fault in a chain, a force or a surface is an error with its line", "[stage]") {
    const TempFolder folder;
    folder.write("flat.bvh",
                 "HIERARCHY\nROOT a { OFFSET 0 0 0 CHANNELS 3 Zrotation Xrotation Yrotation\nJOINT b { OFFSET 0 0 0 "
                 "CHANNELS 3 Zrotation Xrotation Yrotation "
                 "End Site { OFFSET 0 1 0 } } }\nMOTION\nFrames: 2\nFrame Time: 0.5\n0 0 0 0 0 0\n0 0 0 0 0 0\n");
    const auto onMannequin = [](const std::string& child) {
        return R"(<actor id="a" model="mannequin">)" + child + "</actor>";
    };
    const std::vector<std::pair<std::string, std::string>> faults{
        {R"(<model id="m" file="flat.bvh"/><actor id="x" model="m"><tentacle id="t" root="a" end="b"/></actor>)",
         "bone 'a' has no length"},
        {onMannequin(R"(<tentacle id="t" length="0"/>)"), "length=\"0\""},
        {onMannequin(R"(<tentacle id="t" root="head" end="spine"/>)"), "the end 'spine' is not below the root 'head'"},
        {onMannequin(R"(<force time="0" bone="head" vector="1 0 0" stiffness="1.5"/>)"), "at most 1"},
        {R"(<curve id="c" points="0 0 0; 1 0 0; 1 1 0"/>)", "3k + 1 points"},
        {R"(<curve id="c" points="1 0 0;1 1 0;1 2 0;1 3 0"/><curve id="d" points="1 0 0;1 1 0;1 2 0;1 3 0;1 4 0;1 5 0;1 6 0"/><surface id="s" revolve="c d"/>)",
         "'c' has 4 and 'd' has 7"}};
    for (const auto& [body, cause] : faults) {
        const std::string problems = problemsOf(stageOf("\n" + body, folder.path()));
        INFO(problems);
        CHECK((problems.starts_with("scene:2: error: ") && contains(problems, cause)));
    }
}

} // namespace hitmark::test
