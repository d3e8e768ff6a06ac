#include "io/export/bake.h"
#include "support/staging.h"

#include <nlohmann/json.hpp>

namespace hitmark::test {

TEST_CASE("A glTF has each light in candelas on its own node, and focus in its camera's extras", "[io][light]") {
    const TempFolder folder;
    bake(stageOf(R"(<light id="bulb" color="#ff0000"><key time="0" power="400"/><key time="2f" power="800"/></light>
        <light id="key" type="spot" cone="180"/><actor id="a" model="lamp"/>
        <camera id="eye" fstop="2"><key time="0" focus="2"/><key time="2f" focus="5"/></camera>)"),
         {folder / "a.gltf", {}}, {0, 2});
    const nlohmann::json gltf = nlohmann::json::parse(readFile(folder / "a.gltf"));
    const auto lightOn = [&](const std::string& name) {
        for (const nlohmann::json& node : gltf["nodes"]) {
            if (node["name"] == name) {
                return gltf["extensions"]["KHR_lights_punctual"]["lights"].at(
                    node["extensions"]["KHR_lights_punctual"]["light"].get<std::size_t>());
            }
        }
        return nlohmann::json();
    };
    CHECK(lightOn("bulb")["intensity"].get<double>() == Approx(400 / (4 * pi)));
    CHECK(lightOn("bulb")["color"] == nlohmann::json{1.0, 0.0, 0.0});
    CHECK(lightOn("key")["spot"]["outerConeAngle"].get<double>() <= pi / 2);
    CHECK(lightOn("a.bulb")["type"] == "point");
    CHECK(lightOn("sun")["type"] == "directional");
    CHECK(contains(gltf["animations"].dump(), "/extensions/KHR_lights_punctual/lights/1/intensity"));
    const nlohmann::json& extras = gltf["cameras"][0]["extras"];
    CHECK(extras["fstop"] == nlohmann::json{2.0});
    REQUIRE(extras["focus"].size() == 3);
    CHECK(extras["focus"][2].get<double>() == Approx(5));

    // The sum over the sphere of the falloff that KHR_lights_punctual gives.
    const nlohmann::json spot = lightOn("key");
    const double inner = std::cos(spot["spot"]["innerConeAngle"].get<double>());
    const double outer = std::cos(spot["spot"]["outerConeAngle"].get<double>());
    double lumens = 0;
    for (int step = 0; step < 1000; ++step) {
        const double share = saturate(((step + 0.5) / 1000 - outer) / (inner - outer));
        lumens += spot["intensity"].get<double>() * share * share * 2 * pi / 1000;
    }
    CHECK(lumens == Approx(1000).epsilon(1e-3));
}

} // namespace hitmark::test
