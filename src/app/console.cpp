#include "app/console.h"

#include "io/import/model_import.h"
#include "io/scene/scene_file.h"
#include "stage/compile.h"

#include <fmt/format.h>

#include <unistd.h>

#include "base/text.h"
#include "stage/review.h"
#include <charconv>
#include <csignal>

namespace hitmark::app {

namespace {

volatile std::sig_atomic_t interrupted = 0;

void noteInterruption(int number) {
    interrupted = 1;
    // A second one does not wait.
    std::signal(number, SIG_DFL);
}

Diagnostic diagnosticFrom(const FileError& error) {
    return {Severity::Error, "bad-file", error.what(), error.line()};
}

} // namespace

// Adding 0 turns -0 into 0.
Json toJson(const Vec3& vector) {
    return {vector.x + 0.0, vector.y + 0.0, vector.z + 0.0};
}

Json toJson(const Quat& rotation) {
    return {rotation.w + 0.0, rotation.x + 0.0, rotation.y + 0.0, rotation.z + 0.0};
}

void printJson(const Json& json) {
    fmt::print("{}\n", json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void printDiagnostic(const Diagnostic& diagnostic, const std::string& file) {
    fmt::print(stderr, "{}\n", describe(diagnostic, file));
}

void printError(const FileError& error, const std::string& file) {
    printDiagnostic(diagnosticFrom(error), file);
}

Stage compileFile(const std::string& file, bool reviewed, const std::string& output) {
    try {
        ModelLibrary library(FilePath(file).parent_path());
        AssetCache cache(library);
        const Scene scene = loadScene(file);
        Stage stage = compile(scene, cache);
        std::vector<FilePath> sources = library.files();
        sources.emplace_back(file);
        if (std::ranges::any_of(sources, [&](const FilePath& source) {
                std::error_code error;
                return std::filesystem::equivalent(output, source, error);
            })) {
            throw UsageError(
                fmt::format("cannot write to '{}': it is the scene, or a file that the scene needs", output));
        }
        if (reviewed) {
            std::ranges::move(review(scene, stage), std::back_inserter(stage.diagnostics));
        }
        return stage;
    } catch (const FileError& error) {
        return {.diagnostics = {diagnosticFrom(error)}};
    }
}

std::optional<Stage> soundStage(const std::string& file, const std::string& output) {
    Stage stage = compileFile(file, false, output);
    for (const Diagnostic& diagnostic : stage.diagnostics) {
        printDiagnostic(diagnostic, file);
    }
    return hasErrors(stage.diagnostics) ? std::nullopt : std::optional(std::move(stage));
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

ProgressBar::ProgressBar(std::string label) : m_label(std::move(label)), m_onTerminal(::isatty(STDERR_FILENO) != 0) {
    std::signal(SIGINT, noteInterruption);
    std::signal(SIGTERM, noteInterruption);
}

ProgressBar::~ProgressBar() {
    std::signal(SIGINT, SIG_DFL);
    std::signal(SIGTERM, SIG_DFL);
    if (m_percent >= 0) {
        std::fputc('\n', stderr);
    }
}

void ProgressBar::operator()(double done) {
    if (interrupted != 0) {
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
