#include "app/console.h"

#include "base/platform/terminal.h"
#include "base/text.h"
#include "io/import/model_import.h"
#include "io/scene/scene_file.h"
#include "io/scene/scene_sources.h"
#include "scene/takes.h"
#include "stage/compile.h"
#include "stage/review/review.h"

#include <fmt/format.h>

#include <charconv>

namespace hitmark::app {

namespace {

Diagnostic diagnosticFrom(const FileError& error) {
    return {Severity::Error, "bad-file", error.what(), error.line()};
}

} // namespace

void printJson(const Json& json) {
    fmt::print("{}\n", reports::textOf(json));
}

void printDiagnostic(const Diagnostic& diagnostic, const std::string& file) {
    fmt::print(stderr, "{}\n", describe(diagnostic, file));
}

void printError(const FileError& error, const std::string& file) {
    printDiagnostic(diagnosticFrom(error), file);
}

CompiledFile compileFile(const Options& options, bool reviewed) {
    const FilePath file = options.input;
    try {
        ModelLibrary library(file.parent_path());
        StageCache cache(library);
        const Scene scene = openedAtTake(loadScene(file), options.take);
        Stage stage = compile(scene, cache);
        if (reviewed) {
            std::ranges::move(review(scene, stage), std::back_inserter(stage.diagnostics));
        }
        return {std::move(stage), sourcesOf(scene, file, library)};
    } catch (const FileError& error) {
        return {Stage{.diagnostics = {diagnosticFrom(error)}}};
    }
}

std::optional<CompiledFile> compileWithoutErrors(const Options& options) {
    CompiledFile compiled = compileFile(options);
    for (const Diagnostic& diagnostic : compiled.stage.diagnostics) {
        printDiagnostic(diagnostic, options.input);
    }
    return hasErrors(compiled.stage.diagnostics) ? std::nullopt : std::optional(std::move(compiled));
}

std::optional<FrameRange> parseFrames(const std::string& text) {
    if (text.empty()) {
        return std::nullopt;
    }
    const auto frame = [&](std::string_view digits) {
        int number = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
        if (error != std::errc() || end != digits.data() + digits.size()) {
            throw UsageError(fmt::format("--frames takes two whole numbers, as in 0:48, not '{}'", text));
        }
        return number;
    };
    const std::size_t colon = text.find(':');
    const FrameRange range{frame(std::string_view(text).substr(0, colon)),
                           frame(std::string_view(text).substr(colon + 1))};
    if (range.last < range.first) {
        throw UsageError(fmt::format("--frames {} ends before it starts", text));
    }
    return range;
}

Names parseActors(const std::string& text) {
    const std::vector<std::string_view> ids = split(text, ", ");
    return {ids.begin(), ids.end()};
}

ProgressBar::ProgressBar(std::string label) : m_label(std::move(label)), m_onTerminal(standardErrorIsTerminal()) {}

ProgressBar::~ProgressBar() {
    if (m_percent >= 0) {
        std::fputc('\n', stderr);
    }
}

void ProgressBar::operator()(double done) {
    if (m_interruption.interrupted()) {
        throw Cancelled();
    }
    constexpr std::size_t width = 32;
    const int percent = static_cast<int>(100 * done);
    if (m_onTerminal && percent != m_percent) {
        m_percent = percent;
        fmt::print(stderr, "\r{} [{:<{}}] {:3}%", m_label, std::string(static_cast<std::size_t>(done * width), '#'),
                   width, percent);
    }
}

} // namespace hitmark::app
