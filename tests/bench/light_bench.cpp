#include "bench/bench.h"
#include "bench/scenes.h"
#include "output/projector.h"

#include <fmt/format.h>

namespace hitmark::bench {

namespace {

/// Two people at a table in a room, from a corner or close on one of them.
std::string roomScene(std::string_view environment, std::string_view lights, std::string_view camera) {
    return fmt::format(R"(<scene><environment grid="false" {}/>{}
        <wall points="-3 0 -2.5; 3 0 -2.5; 3 0 2.5; -3 0 2.5" closed="true" height="3">
          <door position="-3 0 -1.2" angle="90"/><window position="0.8 0 -2.5"/></wall>
        <actor id="table" model="table"/>
        <actor id="chair" model="chair" position="0 0 0.85" euler="0 180 0"/>
        <actor id="she" model="woman" position="0.2 0 -0.9"/>
        <actor id="he" model="man" position="-1.1 0 -1.1" euler="0 60 0"/>{}</scene>)",
                       environment, lights, camera);
}

void drawEachEffect() {
    const std::string wide = R"(<camera id="c" lens="18" position="2.2 1.7 2.1"><look target="table"/></camera>)";
    const std::string close =
        R"(<camera id="c" lens="65" position="0.4 1.6 -0.2" {}><look target="he:head"/></camera>)";
    const std::string bulb = R"(<light id="l" position="0 2.2 0" {}/>)";
    const auto with = [](const std::string& element, std::string_view attributes) {
        return fmt::format(fmt::runtime(element), attributes);
    };
    const std::string both = with(bulb, "") + R"(<actor id="lamp" model="lamp" position="-2.5 0 2"/>)";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"the sun alone", roomScene("", "", wide)},
        {"tone mapping", roomScene(R"(tone-mapping="true")", "", wide)},
        {"a point light", roomScene("", with(bulb, R"(shadows="false")"), wide)},
        {"a point light with shadows", roomScene("", with(bulb, ""), wide)},
        {"a spot with shadows", roomScene("", with(bulb, R"(type="spot" euler="-90 0 0" cone="80")"), wide)},
        {"rooms", roomScene(R"(rooms="true")", "", wide)},
        {"occlusion", roomScene(R"(occlusion="1")", "", wide)},
        {"edge lines", roomScene(R"(edges="0.3")", "", wide)},
        {"night, a pendant and a lamp", roomScene(R"(preset="night")", both, wide)},
        {"the same, close", roomScene(R"(preset="night")", both, with(close, ""))},
        {"the same, at f/2", roomScene(R"(preset="night")", both, with(close, R"(fstop="2")"))},
    };
    Projector projector;
    for (const auto& [name, scene] : cases) {
        const Stage stage = stageOf(scene);
        const Camera camera = Projector::viewAt(stage, 0, {1280, 720});
        report("draw a room: " + name, 1e3 * secondsFor([&] { projector.draw(stage, 0, camera); }), "ms a frame");
    }
}

const Benchmark effects("light", drawEachEffect);

} // namespace

} // namespace hitmark::bench
