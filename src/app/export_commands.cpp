#include "api/export_options.h"
#include "app/console.h"
#include "base/numbers.h"
#include "base/text.h"
#include "io/export/obj_export.h"

#include <fmt/format.h>

namespace hitmark::app {

namespace {

std::optional<std::pair<int, int>> parseSize(const std::string& text) {
    if (text.empty()) {
        return std::nullopt;
    }
    const std::vector<std::string_view> sides = split(text, "xX");
    const auto side = [&](std::size_t which) {
        const double pixels = sides.size() == 2 ? parseNumber(sides[which]).value_or(-1) : -1;
        if (pixels != std::clamp(std::round(pixels), 0.0, 1e9)) {
            throw UsageError(fmt::format("--size takes a width and height, as in 1280x720, not '{}'", text));
        }
        return static_cast<int>(pixels);
    };
    return std::pair(side(0), side(1));
}

/// The whole scene, unless frames were asked for. Those past its end are allowed, but are more often a slip.
FrameRange framesOf(const Stage& stage, const std::optional<FrameRange>& asked, const std::string& file) {
    if (asked && asked->last > stage.lastFrame()) {
        printDiagnostic(
            {Severity::Warning, "past-the-end",
             fmt::format("--frames goes on to {}, but the scene ends at frame {}", asked->last, stage.lastFrame())},
            file);
    }
    return asked.value_or(FrameRange{0, stage.lastFrame()});
}

const ExportFormat& formatOfOutput(const Options& options, ExportCommand command) {
    try {
        return exportFormatOf(options.output, command, options.exporting.shots);
    } catch (const FileError& error) {
        throw UsageError(fmt::format("cannot {} to '{}': {}", command == ExportCommand::Bake ? "bake" : "render",
                                     options.output, error.what()));
    }
}

api::ExportSettings settingsOf(const Options& options, const ExportFormat& format) {
    const Result<double> rate = parseValue<double>(prop::fps, options.rate);
    if (!rate && !options.rate.empty()) {
        throw UsageError("--rate: " + rate.error());
    }
    api::ExportOptions given = options.exporting;
    given.rate = toOptional(rate);
    given.actors = parseActors(options.actors);
    given.bones = options.bones;
    given.size = parseSize(options.size);
    const Result<api::ExportSettings> settings = api::exportSettingsFrom(given, format, api::OptionStyle::Flag);
    if (!settings) {
        throw UsageError(settings.error());
    }
    return *settings;
}

/// The exit status of `write`, whose failure is reported against `file`.
int writing(const std::string& file, const std::function<Names()>& write) {
    try {
        for (const std::string& note : write()) {
            printDiagnostic({Severity::Warning, "not-carried", note}, file);
        }
        return exitSuccess;
    } catch (const WouldReplaceSource& refusal) {
        throw UsageError(refusal.what());
    } catch (const FileError& error) {
        printError(error, file);
        return exitFailure;
    }
}

int runExport(const Options& options, ExportCommand command) {
    const std::optional<FrameRange> asked = parseFrames(options.frames);
    const ExportFormat& format = formatOfOutput(options, command);
    const bool isRender = command == ExportCommand::Render;
    if (isRender && format.has(ExportFormat::FileForEachFrame) && !isSequence(options.output) &&
        (!asked || asked->count() > 1)) {
        throw UsageError(
            fmt::format("each {0} file holds one frame: name a sequence like frame_####{0}, or ask for a single frame",
                        format.extension));
    }
    const api::ExportSettings settings = settingsOf(options, format);
    const std::optional<CompiledFile> compiled = compileWithoutErrors(options);
    if (!compiled) {
        return exitFailure;
    }
    const FrameRange range = framesOf(compiled->stage, asked, options.input);
    return writing(options.output, [&] {
        ProgressBar bar(isRender ? "Rendering" : "Baking");
        return exportScene(compiled->stage, {options.output, compiled->sources}, range, std::ref(bar), settings.baking,
                           settings.rendering);
    });
}

} // namespace

int bake(const Options& options) {
    return runExport(options, ExportCommand::Bake);
}

int render(const Options& options) {
    return runExport(options, ExportCommand::Render);
}

int surface(const Options& options) {
    if (extensionOf(options.output) != ".obj") {
        throw UsageError(fmt::format("cannot export to '{}': its name must end in .obj", options.output));
    }
    const std::optional<CompiledFile> compiled = compileWithoutErrors(options);
    if (!compiled) {
        return exitFailure;
    }
    const Stage& stage = compiled->stage;
    const auto found = stage.assets.find(options.id);
    if (found == stage.assets.end() || !found->second) {
        printError(FileError(fmt::format("there is no surface '{}'{}", options.id,
                                         suggestion(options.id, sortedKeysOf(stage.assets)))),
                   options.input);
        return exitFailure;
    }
    return writing(options.output, [&] {
        exportOneFile({options.output, compiled->sources}, writeObj(*found->second->model, options.id, options.shape));
        return Names();
    });
}

} // namespace hitmark::app
