#include "base/files.h"
#include "bench/bench.h"
#include "bench/scenes.h"
#include "io/import/model_import.h"
#include "io/scene/scene_file.h"
#include "stage/compile.h"
#include "stage/evaluate.h"
#include "stage/features/actor/schema.h"

#include <fmt/format.h>

#include <sys/resource.h>

namespace hitmark::bench {

namespace {

/// A room with twelve props, and four people who cross it to the far sides of its table. Each further `copies` adds
/// twelve more props outside.
std::string roomScene(int copies) {
    std::string text = R"(<scene>
        <wall points="-4 0 -3; 4 0 -3; 4 0 3; -4 0 3" closed="true"><door position="-4 0 -1.5" leaf="false"/></wall>
        <floor points="-4 0 -3; 4 0 -3; 4 0 3; -4 0 3"/>)";
    for (int copy = 0; copy < copies; ++copy) {
        text += fmt::format(R"(<actor id="g{0}" position="{1} 0 {2}"/>
            <actor id="table{0}" model="table" parent="g{0}"/>
            <actor id="a{0}" model="chair" parent="table{0}" position="-0.35 0 -0.6"/>
            <actor id="b{0}" model="chair" parent="table{0}" position="0.35 0 -0.6"/>
            <actor id="c{0}" model="chair" parent="table{0}" position="-0.35 0 0.6" euler="0 180 0"/>
            <actor id="d{0}" model="chair" parent="table{0}" position="0.35 0 0.6" euler="0 180 0"/>
            <actor id="e{0}" model="mug" parent="table{0}" position="0.3 0.75 0"/>
            <actor id="f{0}" model="bottle" parent="table{0}" position="0 0.75 0"/>
            <actor id="h{0}" model="book" parent="table{0}" position="-0.4 0.75 0"/>
            <actor id="i{0}" model="sofa" parent="g{0}" position="0 0 -2.5"/>
            <actor id="j{0}" model="shelf" parent="g{0}" position="0 0 2.75" euler="0 180 0"/>
            <actor id="k{0}" model="lamp" parent="g{0}" position="-1.5 0 -2.6"/>
            <actor id="l{0}" model="stool" parent="g{0}" position="1.5 0 2.6"/>)",
                            copy, 9 * (copy % 10), 7 * (copy / 10));
    }
    for (int person = 0; person < 4; ++person) {
        const double x = person % 2 == 0 ? 1 : -1;
        const double z = person < 2 ? 1 : -1;
        text += fmt::format(R"(<actor id="p{}" model="mannequin"><path><AP p0="{} 0 {}"/>
            <AP at="table0" p0="{} 0 {}" toward="table0" hold="1"/><AP p0="{} 0 {}"/></path></actor>)",
                            person, 3.3 * x, 2 * z, -1.15 * x, -0.3 * z, 3.3 * x, -z);
    }
    return text + "</scene>";
}

void requireRouted(const Stage& stage) {
    if (!stage.diagnostics.empty()) {
        throw std::logic_error(stage.diagnostics.front().message);
    }
}

/// Two people do seven actions at and about a table.
const std::string teaScene = R"(<scene>
    <wall points="-4 0 -3; -4 0 3"><door id="way" position="-4 0 0"/></wall>
    <actor id="table0" model="table"/><actor id="mug" model="mug" parent="table0" position="0.3 0.75 0.25"/>
    <actor id="chair" model="chair" parent="table0" position="0 0 -0.85"/><actor id="sofa" model="sofa" position="4 0 -2"/>
    <actor id="a" model="woman"><path><AP p0="-6 0 0"/><open target="way"/><take target="mug"/>
      <give item="mug" target="b.meet"/><greet target="b.meet"/><sit target="sofa"/></path></actor>
    <actor id="b" model="man"><path><AP id="meet" p0="3 0 2"/><sit target="chair"/><put item="mug" target="table0"/></path></actor>
    </scene>)";

double secondsToDragTable(const std::string& text) {
    ModelLibrary library({});
    StageCache cache(library);
    const Scene scene = parseScene(text);
    const Uid table = scene.withId(kinds::actor, "table0")->uid;
    const std::vector<double> offsets = randomTimes(30, 1);
    Stage stage = compile(scene, cache);
    Frame frame;
    const double seconds = secondsFor([&] {
        for (const double offset : offsets) {
            const Vec3 place(offset - 0.5, 0, 0.3 * offset);
            stage = compile(scene.update(table, [&](Element& moved) { moved.set(prop::position, place); }), cache);
            evaluate(stage, 3, frame);
            requireRouted(stage);
        }
    });
    return seconds / static_cast<double>(offsets.size());
}

void dragTable() {
    const double once = secondsToDragTable(roomScene(1));
    report("drag a table, 12 props", 1e3 * once, "ms");
    report("drag a table, 120 props", secondsToDragTable(roomScene(10)) / once, "times the time");
    report("drag a table, 7 actions", 1e3 * secondsToDragTable(teaScene), "ms");
    const auto secondsToSolve = [](int copies) {
        return secondsFor([text = roomScene(copies)] { requireRouted(stageOf(text)); });
    };
    const double hundred = secondsToSolve(10);
    report("solve a set of 120 props", 1e3 * hundred, "ms");
    report("solve a set of 1,200 props", secondsToSolve(100) / hundred, "times the time");
}

/// Run it alone, since its memory is the peak of the whole process.
void crossLargeSet() {
    constexpr int cells = 500;
    {
        std::string obj;
        for (int z = 0; z <= cells; ++z) {
            for (int x = 0; x <= cells; ++x) {
                const bool isTower = x % 50 > 40 && z % 50 > 20;
                const double height = isTower ? 6 : 1 + std::sin(x / 40.0) * std::cos(z / 30.0);
                obj += fmt::format("v {:.1f} {:.3f} {:.1f}\n", 0.2 * x, height, 0.2 * z);
                const int last = z * (cells + 1) + x + 1;
                obj += x > 0 && z > 0
                           ? fmt::format("f {} {} {} {}\n", last - cells - 2, last - 1, last, last - cells - 1)
                           : "";
            }
        }
        writeFileAtomically(scratchFolder() / "land.obj", obj);
    }
    const double start = processorSeconds();
    ModelLibrary library(scratchFolder());
    StageCache cache(library);
    requireRouted(compile(parseScene(R"(<scene><model id="m" file="land.obj"/><actor id="land" model="m" set="true"/>
        <actor id="a" model="mannequin"><path><AP p0="2 3 2"/><AP p0="95 3 92"/></path></actor></scene>)"),
                          cache));
    report("open 500,000 triangles and cross them", processorSeconds() - start, "s");
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    report("open 500,000 triangles and cross them", static_cast<double>(usage.ru_maxrss) / 1024, "MB");
}

const Benchmark table("table", dragTable);
const Benchmark largeSet("large-set", crossLargeSet);

} // namespace

} // namespace hitmark::bench
