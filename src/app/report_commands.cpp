#include "app/console.h"
#include "base/numbers.h"
#include "base/text.h"
#include "sim/simulation.h"

#include <fmt/format.h>

namespace hitmark::app {

int check(const Options& options) {
    const Stage stage = compileFile(options, true).stage;
    Json list = Json::array();
    for (const Diagnostic& diagnostic : stage.diagnostics) {
        printDiagnostic(diagnostic, options.input);
        list.push_back(reports::diagnosticJson(diagnostic));
    }
    const auto errors =
        static_cast<std::size_t>(std::ranges::count(stage.diagnostics, Severity::Error, &Diagnostic::severity));
    const std::size_t warnings = stage.diagnostics.size() - errors;
    if (options.json) {
        printJson({{"diagnostics", std::move(list)}, {"fps", stage.fps}, {"duration", stage.duration}});
    } else {
        fmt::print("{}: {} error{}, {} warning{}\n", options.input, errors, errors == 1 ? "" : "s", warnings,
                   warnings == 1 ? "" : "s");
    }
    return errors > 0 ? exitFailure : exitSuccess;
}

int solve(const Options& options) {
    const std::optional<CompiledFile> compiled = compileWithoutErrors(options);
    if (!compiled) {
        return exitFailure;
    }
    const Stage& stage = compiled->stage;
    if (options.json) {
        printJson(reports::solvedJson(stage));
        return exitSuccess;
    }
    fmt::print("{}", writeSolvedPaths(stage));
    return exitSuccess;
}

int sample(const Options& options) {
    const std::optional<FrameRange> frames = parseFrames(options.frames);
    std::vector<TimeRef> asked;
    for (const std::string_view text : split(options.times, ",")) {
        const Result<TimeRef> time = parseValue<TimeRef>(prop::time, text);
        if (!time) {
            throw UsageError("--times: " + time.error());
        }
        asked.push_back(*time);
    }
    if (asked.empty() == !frames) {
        throw UsageError("sample needs either --times or --frames");
    }
    const std::optional<CompiledFile> compiled = compileWithoutErrors(options);
    if (!compiled) {
        return exitFailure;
    }
    const Stage& stage = compiled->stage;
    std::vector<double> times;
    for (const TimeRef& time : asked) {
        const std::optional<double> seconds = stage.resolve(time);
        if (!seconds) {
            throw UsageError(fmt::format("--times: the scene has no mark or cue '{}'", time.anchor()));
        }
        times.push_back(*seconds);
    }
    const Result<Cast> cast = castOf(stage, parseActors(options.actors));
    if (!cast) {
        throw UsageError("--actors: " + cast.error());
    }
    Stage played;
    try {
        ProgressBar bar("Simulating");
        played = simulated(stage, frames ? frames->timeOf(frames->count() - 1, stage.fps) : std::ranges::max(times),
                           std::ref(bar));
    } catch (const FileError& error) {
        printError(error, options.input);
        return exitFailure;
    }
    const std::vector<SpokenLine> lines = linesOf(stage);
    const reports::SampleDetail detail{options.bones, options.vertices};
    for (const double time : times) {
        printJson(reports::frameJson(played, *cast, lines, time, detail));
    }
    for (std::size_t i = 0; frames && i < frames->count(); ++i) {
        printJson(reports::frameJson(played, *cast, lines, frames->timeOf(i, stage.fps), detail));
    }
    return exitSuccess;
}

} // namespace hitmark::app
