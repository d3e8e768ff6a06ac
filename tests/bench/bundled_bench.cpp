#include "bench/bench.h"
#include "bench/scenes.h"
#include "io/import/model_import.h"
#include "io/scene/scene_file.h"
#include "sim/simulation.h"
#include "stage/compile.h"
#include "stage/features/actor/schema.h"
#include "stage/features/camera/camera.h"
#include "stage/features/camera/schema.h"
#include "stage/features/shot/schema.h"
#include "stage/recording/agents.h"

namespace hitmark::bench {

namespace {

Scene bundledScene(const std::string& name) {
    return loadScene(FilePath(HITMARK_SOURCE_DIR) / "scenes" / name);
}

void dragDiningTable(const std::string& name, const Scene& scene) {
    ModelLibrary library({});
    StageCache cache(library);
    const Element& table = *scene.withId(kinds::actor, "dining");
    const std::vector<double> offsets = randomTimes(10, 0.3);
    Stage stage = compile(scene, cache);
    Frame frame;
    const double seconds = secondsFor([&] {
        for (const double offset : offsets) {
            const Vec3 place = table.value(prop::position) + unitX * offset;
            stage = compile(scene.update(table.uid, [&](Element& moved) { moved.set(prop::position, place); }), cache);
            evaluate(stage, 3, frame);
        }
    });
    report(name, 1e3 * seconds / static_cast<double>(offsets.size()), "ms");
}

void dragInApartment() {
    dragDiningTable("drag the apartment's table", bundledScene("apartment.xml"));
}

void dragWithoutCameras() {
    const Scene scene = bundledScene("apartment.xml");
    UidSet filming;
    for (const ElementPtr& thing : scene.things()) {
        if (thing->kind == kinds::camera || thing->kind == kinds::shot) {
            filming.insert(thing->uid);
        }
    }
    dragDiningTable("drag the apartment's table, with no cameras", scene.remove(filming));
}

/// With the cut's camera, and every agent posed.
void evaluateBundled(const std::string& name) {
    ModelLibrary library({});
    StageCache cache(library);
    Stage stage = compile(bundledScene(name), cache);
    stage = simulated(stage, stage.duration);
    const std::vector<double> times = randomTimes(200, stage.duration);
    Frame frame;
    const double seconds = secondsFor([&] {
        for (const double time : times) {
            evaluate(stage, time, frame);
            cameraOf(stage, required(stage.cameraAt(time)), time, {16, 9});
            for (const Crowd& crowd : stage.crowds) {
                const Agents agents(stage, crowd, time);
                for (std::size_t agent = 0; agent < crowd.size(); ++agent) {
                    agents.frameOf(agent);
                }
            }
        }
    });
    report("frame of " + name, 1e3 * seconds / static_cast<double>(times.size()), "ms");
}

const Benchmark apartmentDrag("apartment-drag", dragInApartment);
const Benchmark unfilmedDrag("apartment-drag-unfilmed", dragWithoutCameras);
const Benchmark apartmentFrame("apartment-frame", [] { evaluateBundled("apartment.xml"); });
const Benchmark battleFrame("battle-frame", [] { evaluateBundled("battle.xml"); });

} // namespace

} // namespace hitmark::bench
