#include "bench/bench.h"
#include "bench/scenes.h"
#include "io/export/bake.h"
#include "io/import/model_import.h"
#include "io/scene/scene_file.h"
#include "sim/simulation.h"
#include "stage/compile.h"
#include "stage/review/review.h"
#include "support/long_scenes.h"

#include <malloc.h>

namespace hitmark::bench {

namespace {

struct Job {
    std::function<void()> run;
    double bytes = 0;
};

/// Its memory is the heap that the result of `make` holds.
template <class Make>
Job jobOf(const Make& make) {
    make();
    const double before = heapBytes();
    [[maybe_unused]] const auto made = make();
    const double bytes = heapBytes() - before;
    return {make, bytes};
}

Job loading(const std::string& text) {
    return jobOf([text] { return parseScene(text); });
}

Job solving(const std::string& text) {
    return jobOf([scene = parseScene(text)] {
        ModelLibrary library({});
        StageCache cache(library);
        return compile(scene, cache);
    });
}

Job checking(const std::string& text) {
    return jobOf([scene = parseScene(text)] {
        ModelLibrary library({});
        StageCache cache(library);
        Stage stage = compile(scene, cache);
        review(scene, stage);
        return stage;
    });
}

Job simulating(const std::string& text) {
    return jobOf([stage = stageOf(text)] { return simulated(stage, stage.duration - 0.5); });
}

/// Its memory is the file's size, since a bake holds the whole file at once and keeps nothing.
Job baking(const std::string& text) {
    const FilePath file = scratchFolder() / "scaling.glb";
    Job job{[file, stage = stageOf(text)] { bake(stage, {file, {}}, {0, stage.lastFrame()}); }};
    job.run();
    job.bytes = static_cast<double>(std::filesystem::file_size(file));
    return job;
}

/// Each run takes its memory fresh from the system, as a command does; a small job would otherwise be spared that.
double meanSeconds(const Job& job, int runs) {
    double seconds = 0;
    for (int run = 0; run < runs; ++run) {
        malloc_trim(0);
        seconds -= processorSeconds();
        job.run();
        seconds += processorSeconds();
    }
    return seconds / runs;
}

/// Ten small runs alternate with one large, so that whatever else the machine does falls on both alike.
void reportGrowth(const std::string& name, const Job& once, const Job& tenfold) {
    constexpr std::size_t rounds = 5;
    std::vector<std::pair<double, double>> found;
    for (std::size_t round = 0; round < rounds; ++round) {
        const double small = meanSeconds(once, 10);
        found.emplace_back(meanSeconds(tenfold, 1) / small, small);
    }
    std::ranges::sort(found);
    report(name, 1e3 * found[rounds / 2].second, "ms");
    report(name + ", tenfold", found[rounds / 2].first, "times the time");
    report(name + ", tenfold", tenfold.bytes / once.bytes, "times the memory");
}

void grow(const std::string& what, const std::string& once, const std::string& tenfold,
          std::initializer_list<std::pair<const char*, Job (*)(const std::string&)>> jobs) {
    for (const auto& [verb, jobFor] : jobs) {
        reportGrowth(verb + (" " + what), jobFor(once), jobFor(tenfold));
    }
}

void scale() {
    const std::pair load("load", &loading);
    const std::pair solve("solve", &solving);
    const std::pair simulate("simulate", &simulating);
    const std::pair write("bake", &baking);
    grow("30 actors", walkersScene(30), walkersScene(300), {load, solve, write});
    grow("300 marks", walkersScene(1, 300, 560), walkersScene(1, 3000, 5600), {load, solve, write});
    grow("10,000 keys", keysScene(10, 1000), keysScene(10, 10'000), {load, solve, write});
    grow("100 s of loops", walkersScene(3, 6, 100, true), walkersScene(3, 6, 1000, true), {solve, write});
    grow("2,000 agents", armiesScene(2000, 3, 0), armiesScene(20'000, 3, 0), {simulate});
    grow("3 s of agents", armiesScene(2000, 3, 0), armiesScene(2000, 30, 0), {simulate});
    grow("50 agents", armiesScene(50, 5, 0), armiesScene(500, 5, 0), {write});
}

void scaleLongScenes() {
    const auto lasting = [](int seconds, const std::string& body) {
        return fmt::format(R"(<scene duration="{}">{}</scene>)", seconds, body);
    };
    const std::pair check("check", &checking);
    const std::pair write("bake", &baking);
    for (const auto& [what, element] :
         {std::pair("30 endless looks", R"(<look target="b" bone="head" start="{}" lag="0.3"/>)"),
          std::pair("30 endless reaches", R"(<reach target="b" bone="hand_r" start="{}"/>)"),
          std::pair("30 endless strips", R"(<play clip="walk" loop="true" start="{}"/>)"),
          std::pair("30 forces", R"(<force bone="forearm_r" time="{}" vector="0 0 3"/>)")}) {
        grow(what, lasting(60, test::everyTwoSeconds(30, element)), lasting(600, test::everyTwoSeconds(300, element)),
             {write});
    }
    grow("100 chained attachments", lasting(10, test::chainOfBoxes(100)), lasting(10, test::chainOfBoxes(1000)),
         {check});
    grow("2 chained tentacles", lasting(1, test::chainOfTentacles(2)), lasting(1, test::chainOfTentacles(20)), {write});
    grow("a minute of 20 walkers", lasting(60, test::pacers(20, 60)), lasting(600, test::pacers(20, 600)), {check});
    const std::string ball = R"(<projectile id="p" from="-5 1 -5" velocity="0 3 1" time="1"/>)";
    grow("a ball for a minute among 5 walkers", lasting(60, test::pacers(5, 60) + ball),
         lasting(600, test::pacers(5, 600) + ball), {{"simulate", &simulating}});
    grow("40 lines", "<scene>" + test::longTalk(40) + "</scene>", "<scene>" + test::longTalk(400) + "</scene>",
         {check});
}

const Benchmark scaling("scaling", scale);
const Benchmark longScaling("scaling-long", scaleLongScenes);

} // namespace

} // namespace hitmark::bench
