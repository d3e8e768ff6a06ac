#include "bench/bench.h"
#include "bench/scenes.h"
#include "io/import/model_import.h"
#include "io/scene/scene_file.h"
#include "stage/compile.h"
#include "stage/evaluate.h"
#include "stage/features/path/schema.h"

#include <fmt/format.h>

namespace hitmark::bench {

namespace {

void sampleClips() {
    for (const std::size_t joints : {24U, 64U}) {
        const Clip clip = clipOfJoints(joints);
        const std::vector<double> times = randomTimes(1000, clip.duration());
        Pose pose;
        std::vector<std::vector<Mat4>> matrices(times.size());
        const double seconds = secondsFor([&] {
            for (std::size_t i = 0; i < times.size(); ++i) {
                clip.sample(times[i], RootMotion::Keep, pose);
                clip.model().skeleton.modelMatrices(pose, matrices[i]);
            }
        });
        report(fmt::format("clip of {} joints", joints), 1e9 * seconds / static_cast<double>(joints * times.size()),
               "ns a joint");
    }
}

void evaluateFrames() {
    const Stage stage = stageOf(walkersScene(100));
    const std::vector<double> times = randomTimes(200, stage.duration);
    Frame frame;
    const double seconds = secondsFor([&] {
        for (const double time : times) {
            evaluate(stage, time, frame);
        }
    });
    report("frame of 100 walkers", 1e3 * seconds / static_cast<double>(times.size()), "ms");
}

void dragMark() {
    ModelLibrary library({});
    StageCache cache(library);
    const Scene scene = parseScene(walkersScene(100));
    const Element& mark = *scene.withId(kinds::actor, "w50")->first(kinds::path)->withId(kinds::mark, "m2");
    const std::vector<double> offsets = randomTimes(50, 1);
    Stage stage = compile(scene, cache);
    Frame frame;
    const double seconds = secondsFor([&] {
        for (const double offset : offsets) {
            const Vec3 place = mark.value(prop::p0) + unitX * offset;
            stage = compile(scene.update(mark.uid, [&](Element& moved) { moved.set(prop::p0, place); }), cache);
            evaluate(stage, 5, frame);
        }
    });
    report("drag among 100 walkers", 1e3 * seconds / static_cast<double>(offsets.size()), "ms");
}

void solveLegs() {
    constexpr std::size_t legs = 1000;
    const std::vector<double> sway = randomTimes(legs + 1, 2);
    for (const Solver solver : {Solver::Natural, Solver::Strict}) {
        PathSpec spec{.solver = solver};
        // The strict solver has an arc for every leg only where the turns are slight.
        const double width = solver == Solver::Strict ? 0.001 : 1;
        for (std::size_t i = 0; i <= legs; ++i) {
            spec.marks.push_back({{width * sway[i], 0, 3 * static_cast<double>(i)}, 1.4});
        }
        SolvedPath solved;
        const double seconds = secondsFor([&] { solved = solvePath(spec); });
        if (!solved.problems.empty()) {
            throw std::logic_error(solved.problems.front().cause);
        }
        report(solver == Solver::Strict ? "strict leg" : "natural leg", 1e6 * seconds / legs, "µs");
    }
}

const Benchmark clips("clip", sampleClips);
const Benchmark frames("frame", evaluateFrames);
const Benchmark drag("drag", dragMark);
const Benchmark leg("leg", solveLegs);

} // namespace

} // namespace hitmark::bench
