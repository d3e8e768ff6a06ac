/// The commands that need no display. Each returns its exit status, and throws `UsageError` for a bad flag.
#pragma once

#include <hitmark/api/scene.h>

#include <stdexcept>
#include <string>

namespace hitmark::app {

inline constexpr int exitSuccess = 0;
inline constexpr int exitFailure = 1;
inline constexpr int exitUsage = 2;

struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Options {
    std::string input;
    std::string take;
    std::string output;
    std::string times;
    std::string frames;
    std::string size;
    std::string actors;
    std::string rate;
    /// The flags of `bake` and `render` that need no more parsing.
    api::ExportOptions exporting;
    std::string scene;
    std::string id;
    double shape = 0;
    bool json = false;
    bool bones = false;
    bool vertices = false;
};

int check(const Options& options);
int solve(const Options& options);
int sample(const Options& options);
int info(const Options& options);
int bake(const Options& options);
int render(const Options& options);
int importScript(const Options& options);
int surface(const Options& options);

} // namespace hitmark::app
