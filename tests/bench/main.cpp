#include "base/math.h"
#include "bench/bench.h"
#include "bench/scenes.h"

#include <fmt/format.h>
#include <hwy/targets.h>
#include <tbb/task_arena.h>

#include <cstdio>
#include <ctime>
#include <map>

#include <malloc.h>
#include <unistd.h>

namespace hitmark::bench {

namespace {

std::map<std::string_view, void (*)()>& benchmarks() {
    static std::map<std::string_view, void (*)()> all;
    return all;
}

int runBenchmarks(std::vector<std::string_view> names) {
    if (names.size() == 2 && names[0] == "--walkers") {
        fmt::print("{}", walkersScene(std::stoul(std::string(names[1]))));
        return 0;
    }
    std::vector<std::string_view> known;
    for (const auto& [name, run] : benchmarks()) {
        known.push_back(name);
    }
    if (!std::ranges::all_of(names, [](std::string_view name) { return benchmarks().contains(name); })) {
        fmt::print(stderr, "usage: benchmarks [NAME...]   of:");
        for (const std::string_view name : known) {
            fmt::print(stderr, " {}", name);
        }
        fmt::print(stderr, "\n       benchmarks --walkers COUNT   prints the scene that they use\n");
        return 2;
    }
    setenv("LP_NUM_THREADS", "1", 0);
    fmt::print(stderr, "One thread, {}\n", hwy::TargetName(hwy::SupportedAndGeneratedTargets().front()));
    tbb::task_arena(1).execute([&] {
        for (const std::string_view name : names.empty() ? known : names) {
            benchmarks().at(name)();
        }
    });
    return 0;
}

} // namespace

Benchmark::Benchmark(std::string_view name, void (*run)()) {
    benchmarks().emplace(name, run);
}

double processorSeconds() {
    timespec now{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

std::filesystem::path scratchFolder() {
    static const struct Folder {
        std::filesystem::path path = std::filesystem::temp_directory_path() / fmt::format("hitmark-bench-{}", getpid());

        Folder() { std::filesystem::create_directory(path); }
        ~Folder() { std::filesystem::remove_all(path); }
    } folder;
    return folder.path;
}

double secondsFor(const std::function<void()>& work) {
    double least = infinity;
    double spent = 0;
    for (int run = 0; run < 3 || spent < 0.5; ++run) {
        const double start = processorSeconds();
        work();
        const double seconds = processorSeconds() - start;
        least = std::min(least, seconds);
        spent += seconds;
    }
    return least;
}

double heapBytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

void report(std::string_view name, double figure, std::string_view unit) {
    fmt::print("{:<44}\t{:.4g}\t{}\n", name, figure, unit);
    std::fflush(stdout);
}

} // namespace hitmark::bench

int main(int count, char** arguments) {
    return hitmark::bench::runBenchmarks({arguments + 1, arguments + count});
}
