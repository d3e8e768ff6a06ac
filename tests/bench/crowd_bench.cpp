#include "bench/bench.h"
#include "bench/crowd_score.h"
#include "bench/scenes.h"
#include "sim/crowd/crowd_world.h"
#include "sim/simulation.h"

namespace hitmark::bench {

namespace {

void stepCrowds() {
    constexpr int steps = 40 * 30;
    for (const auto& [name, angle] : {std::pair<std::string, double>("head on", pi), {"crossing", pi / 2}}) {
        const Stage stage = stageOf(armiesScene(10'000, 40, angle));
        CrowdWorld world(stage, {});
        CrowdScore score(stage);
        double seconds = 0;
        for (int step = 0; step <= steps; ++step) {
            if (step % 30 == 0) {
                std::vector<Vec2> positions;
                for (const AgentSample& sample : world.samples()) {
                    positions.emplace_back(sample.x, sample.z);
                }
                score.add(positions);
            }
            seconds -= processorSeconds();
            world.step({});
            seconds += processorSeconds();
        }
        report("10,000 agents " + name + ": step", 1e3 * seconds / (steps + 1), "ms");
        report("10,000 agents " + name + ": overlaps", score.overlaps(), "pairs");
        report("10,000 agents " + name + ": deepest", score.deepest(), "m");
        report("10,000 agents " + name + ": progress", score.progress(), "m");
    }
}

void record() {
    const Stage stage = stageOf(armiesScene(10'000, 60));
    const double heap = heapBytes();
    const double start = processorSeconds();
    const Stage recorded = simulated(stage, stage.duration);
    report("record 10,000 agents for 60 s", processorSeconds() - start, "s");
    report("record 10,000 agents for 60 s", (heapBytes() - heap) / 1e6, "MB");
}

const Benchmark crowds("crowd", stepCrowds);
const Benchmark recording("recording", record);

} // namespace

} // namespace hitmark::bench
