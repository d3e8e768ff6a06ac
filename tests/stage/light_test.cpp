#include "stage/features/architecture/rooms.h"
#include "stage/features/environment/schema.h"
#include "stage/features/light/light.h"
#include "stage/features/registry.h"
#include "support/staging.h"

namespace hitmark::test {

TEST_CASE("A light rides on its parent, and a look aims its -Z", "[stage][light]") {
    const Stage stage =
        stageOf(R"(<actor id="rig"><key time="0" position="0 0 0"/><key time="1" position="4 0 0"/></actor>
        <actor id="mark" position="4 0 3"/>
        <light id="l" type="spot" parent="rig" position="0 4 0" cone="40" color="#ff8000"><look target="mark"/></light>)");
    REQUIRE(problemsOf(stage).empty());
    const Beam beam = required(lightOf(stage.actors[2])).beamAt(1, evaluate(stage, 1).actors[2].world);
    CHECK(glm::distance(beam.frame.position, Vec3(4, 4, 0)) < 1e-9);
    CHECK(glm::distance(beam.frame.rotation * -unitZ, Vec3(0, -0.8, 0.6)) < 1e-9);
    CHECK(must(beam.outerAngle) == Approx(glm::radians(20.0)));
    CHECK(beam.color.g == Approx(0.2159).margin(1e-4));
}

TEST_CASE("Lights past the limits are left out, with a warning at the first of them", "[stage][light]") {
    const auto lightsScene = [](int count, const char* shadows) {
        std::string body;
        for (int i = 1; i <= count; ++i) {
            body += fmt::format("<light id=\"l{}\" shadows=\"{}\"/>\n", i, shadows);
        }
        return stageOf(body);
    };
    CHECK(problemsOf(lightsScene(6, "true")).empty());
    CHECK(problemsOf(lightsScene(16, "false")).empty());
    const Stage stage = lightsScene(18, "true");
    REQUIRE(stage.diagnostics.size() == 2);
    CHECK(stage.diagnostics[0].code == "too-many-lights");
    CHECK(stage.diagnostics[0].line == 7);
    CHECK(stage.diagnostics[1].line == 17);
    CHECK(luminairesOf(stage).size() == 16);
    CHECK(std::ranges::count(luminairesOf(stage), true, &Luminaire::castsShadows) == 6);
}

TEST_CASE("A lamp shines once the scene has a preset, a light or a power; nothing else takes one", "[stage][light]") {
    const std::string lamp = R"(<actor id="a" model="lamp" size="0.3 0.5 0.3"/>)";
    CHECK(luminairesOf(stageOf(lamp + R"(<environment strength="0"/>)")).empty());
    CHECK(luminairesOf(stageOf(lamp + R"(<environment preset="day"/>)")).size() == 1);
    CHECK(luminairesOf(stageOf(lamp + R"(<light id="l"/>)")).size() == 2);
    CHECK(luminairesOf(stageOf(R"(<actor id="a" model="lamp" power="500"/>)")).size() == 1);
    CHECK(required(lightOf(stageOf(lamp).actors[0])).bulb.y == Approx(0.4));
    CHECK(
        contains(problemsOf(stageOf(R"(<actor id="a" model="box" power="5"/>)")), "only a light or the built-in lamp"));
    CHECK(contains(problemsOf(stageOf(R"(<actor id="a"><key time="1" power="5"/></actor>)")), "only a light"));
    for (const char* wrong : {R"(<light id="l" power="-1"/>)", R"(<light id="l" type="area"/>)",
                              R"(<light id="l" cone="200"/>)", R"(<environment preset="noon"/>)"}) {
        CHECK(hasErrors(stageOf(wrong).diagnostics));
    }
}

TEST_CASE("What is written overrides a preset, and the values that are shown for the rest are those in use",
          "[stage][light]") {
    for (const char* name : {"day", "overcast", "dusk", "night", "interior"}) {
        const Scene scene = sceneOf(fmt::format(R"(<environment preset="{}" elevation="30" edges="0"/>)", name));
        const Stage stage = stageOf(scene);
        CHECK(stage.environment.toSun.y == Approx(0.5));
        CHECK(stage.environment.edges == 0);
        CHECK(stage.environment.occlusion > 0);
        Element spelledOut = Element::make(kinds::environment);
        for (const auto& [property, text] : inspect(stage, nullptr, *scene.things()[0]).solved) {
            spelledOut.setText(property->name, text);
        }
        CHECK(spelledOut.get(prop::ambient) == stage.environment.ambient);
        CHECK(spelledOut.get(prop::strength) == stage.environment.strength);
        CHECK(spelledOut.get(prop::sky) == stage.environment.sky);
    }
}

TEST_CASE("A closed wall of a room's size is a room, either way round", "[stage][light]") {
    const auto roomsIn = [](const std::string& body) {
        const Stage stage = stageOf(body);
        return roomsOf(stage, evaluate(stage, 0));
    };
    for (const char* points :
         {"0 0 0; 6 0 0; 6 0 2; 2 0 2; 2 0 5; 0 0 5", "0 0 5; 2 0 5; 2 0 2; 6 0 2; 6 0 0; 0 0 0"}) {
        const std::string wall =
            fmt::format(R"(<wall points="{}" closed="true" height="3"><window position="3 0 0"/></wall>)", points);
        const std::vector<Interior> rooms = roomsIn(wall);
        REQUIRE(rooms.size() == 1);
        CHECK(rooms[0].surfaceArea() == Approx(2 * 18 + 22 * 3));
        CHECK(rooms[0].contains({1, 1, 4}));
        CHECK_FALSE(rooms[0].contains({4, 1, 4}));
        CHECK(rooms[0].windows.at(0).inward.z == Approx(1));
        CHECK(rooms[0].needsCeiling);
        CHECK_FALSE(roomsIn(wall + R"(<stairs position="1 0 0.3" steps="18" run="0.25"/>)")[0].needsCeiling);
        CHECK_FALSE(roomsIn(wall + R"(<stairs position="1 -1.4 0.3" steps="8"/>)")[0].needsFloor);
    }
    CHECK(roomsIn(R"(<wall points="0 0 0; 6 0 0; 6 0 6" closed="true" height="1"/>)").empty());
    CHECK(roomsIn(R"(<wall points="0 0 0; 60 0 0; 60 0 60" closed="true"/>)").empty());
    CHECK(roomsIn(R"(<wall points="0 0 0; 6 0 0; 6 0 6"/>)").empty());
}

} // namespace hitmark::test
