#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace hitmark::bench {

/// Adds a benchmark to the program. Define one at namespace scope.
struct Benchmark {
    Benchmark(std::string_view name, void (*run)());
};

/// Used so far by all threads.
double processorSeconds();

/// The least processor time, in seconds, of a few runs of `work`: the one that was disturbed least.
double secondsFor(const std::function<void()>& work);

/// An empty folder that lasts as long as the program.
std::filesystem::path scratchFolder();

/// The heap, in bytes, that is in use now.
double heapBytes();

/// Prints one line: the name, the figure and its unit, separated by tabs.
void report(std::string_view name, double figure, std::string_view unit);

} // namespace hitmark::bench
