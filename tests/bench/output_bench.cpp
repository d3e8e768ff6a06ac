#include "bench/bench.h"
#include "bench/scenes.h"
#include "io/export/bake.h"
#include "output/footage.h"
#include "output/projector.h"

namespace hitmark::bench {

namespace {

void bakeWalkers() {
    for (const std::size_t walkers : {15U, 100U}) {
        const Stage stage = stageOf(walkersScene(walkers));
        const double seconds =
            secondsFor([&] { bake(stage, {scratchFolder() / "walkers.glb", {}}, {0, stage.lastFrame()}); });
        report("bake " + std::to_string(walkers) + " walkers", 1e3 * seconds, "ms");
    }
}

void renderWalkers() {
    const Stage stage = stageOf(walkersScene(100));
    {
        Projector projector;
        const Camera camera = Projector::viewAt(stage, 4, {1280, 720});
        report("draw 100 walkers", 1e3 * secondsFor([&] { projector.draw(stage, 4, camera); }), "ms a frame");
    }
    // The difference leaves out starting OpenGL and compiling the shaders.
    const auto secondsUpTo = [&](long last) {
        return secondsFor([&] { renderFootage(stage, {scratchFolder() / "walkers_####.png", {}}, {99, last}); });
    };
    report("render 100 walkers to PNG", 1e3 * (secondsUpTo(105) - secondsUpTo(99)) / 6, "ms a frame");
}

const Benchmark bakes("bake", bakeWalkers);
const Benchmark rendering("render", renderWalkers);

} // namespace

} // namespace hitmark::bench
