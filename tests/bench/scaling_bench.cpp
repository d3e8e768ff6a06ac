#include "bench/bench.h"
#include "bench/scenes.h"
#include "io/model_import.h"
#include "io/scene_file.h"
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

const Benchmark scaling("scaling", scaleScenes);

} // namespace

} // namespace hitmark::bench
