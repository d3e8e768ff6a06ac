#include "bench/bench.h"
#include "bench/scenes.h"
#include "io/bake.h"
#include "io/model_import.h"
#include "io/scene_file.h"
#include "sim/simulation.h"
#include "stage/compile.h"

namespace hitmark::bench {

namespace {

Cost costToLoad(const std::string& text) {
    return costOf([&] { return parseScene(text); });
}

Cost costToSolve(const std::string& text) {
    const Scene scene = parseScene(text);
    ModelLibrary library({});
    return costOf([&] {
        AssetCache cache(library);
        return compile(scene, cache);
    });
}

void scaleScenes() {
    const std::vector<std::pair<std::string, std::function<std::string(std::size_t)>>> growths{
        {"100 actors", [](std::size_t factor) { return walkersScene(100 * factor); }},
        {"1,000 marks", [](std::size_t factor) { return walkersScene(1, 1000 * factor, 2000.0 * double(factor)); }},
        {"10,000 keys", [](std::size_t factor) { return keysScene(10, 1000 * factor); }},
        {"100 s of loops", [](std::size_t factor) { return walkersScene(10, 6, 100.0 * double(factor), true); }}};
    for (const auto& [name, sceneAt] : growths) {
        reportGrowth("load " + name, costToLoad(sceneAt(1)), costToLoad(sceneAt(10)));
        reportGrowth("solve " + name, costToSolve(sceneAt(1)), costToSolve(sceneAt(10)));
    }
}

Cost costToSimulate(std::size_t agents, double duration) {
    const Stage stage = stageOf(armiesScene(agents, duration));
    return costOf([&] { return simulated(stage, duration - 0.5); });
}

/// Its memory is the file's size, since a bake holds the whole file at once and keeps nothing.
Cost costToBake(const std::string& text) {
    const Stage stage = stageOf(text);
    const FilePath file = scratchFolder() / "scaling.glb";
    const double seconds = secondsFor([&] { bake(stage, file, {0, stage.lastFrame()}); });
    return {seconds, static_cast<double>(std::filesystem::file_size(file))};
}

void scaleWork() {
    reportGrowth("simulate 2,000 agents", costToSimulate(2000, 5), costToSimulate(20'000, 5));
    reportGrowth("simulate 5 s", costToSimulate(2000, 5), costToSimulate(2000, 50));
    reportGrowth("bake 30 actors", costToBake(walkersScene(30)), costToBake(walkersScene(300)));
    reportGrowth("bake 10 s", costToBake(walkersScene(30, 6, 10, true)), costToBake(walkersScene(30, 6, 100, true)));
    reportGrowth("bake 10,000 keys", costToBake(keysScene(10, 1000)), costToBake(keysScene(10, 10'000)));
    reportGrowth("bake 50 agents", costToBake(armiesScene(50, 5)), costToBake(armiesScene(500, 5)));
}

const Benchmark work("scaling-work", scaleWork);
const Benchmark scaling("scaling-scenes", scaleScenes);

} // namespace

} // namespace hitmark::bench
