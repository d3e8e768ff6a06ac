#include "app/console.h"
#include "base/numbers.h"
#include "base/text.h"
#include "io/export/formats.h"
#include "io/export/obj_export.h"
#include "output/exporting.h"

#include <fmt/format.h>

namespace hitmark::app {

namespace {

std::optional<Vec2> parseSize(const std::string& text) {
    if (text.empty()) {
        return std::nullopt;
    }
    constexpr double largest = 8192;
    const std::vector<std::string_view> sides = split(text, "xX");
    Vec2 size(0);
    for (int i = 0; sides.size() == 2 && i < 2; ++i) {
        size[i] = parseNumber(sides[static_cast<std::size_t>(i)]).value_or(0);
    }
    if (size != glm::clamp(glm::round(size), 1.0, largest)) {
        throw UsageError(
            fmt::format("--size takes a width and height of up to {}, as in 1280x720, not '{}'", largest, text));
    }
    return size;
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
        return exportFormatOf(options.output, command, options.shots);
    } catch (const FileError& error) {
        throw UsageError(fmt::format("cannot {} to '{}': {}", command == ExportCommand::Bake ? "bake" : "render",
                                     options.output, error.what()));
    }
}

BoardOptions boardOptionsOf(const Options& options, const ExportFormat& format) {
    if (!format.has(ExportFormat::TakesLayout) && !(options.layout.empty() && options.paper.empty())) {
        throw UsageError("--layout and --paper are for a storyboard, whose name ends in .pdf");
    }
    BoardOptions boards{.isOnLetter = options.paper == "letter"};
    for (const BoardLayout& layout : boardLayouts) {
        boards.layout = options.layout == layout.name ? layout : boards.layout;
    }
    return boards;
}

void requireBakeFlagsSuit(const Options& options, const ExportFormat& format) {
    const bool asksForEditList =
        options.handles > 0 || options.listOnly || !options.size.empty() || options.burnIn || options.subtitles;
    if (asksForEditList && !format.has(ExportFormat::TakesHandles)) {
        throw UsageError("in a bake, --handles, --list-only, --size, --burn-in and --subtitles are for an edit list, "
                         "whose name ends in .edl");
    }
    if (options.perActor && !format.has(ExportFormat::TakesPerActor)) {
        throw UsageError("--per-actor is for glTF, FBX and USD");
    }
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

} // namespace

int bake(const Options& options) {
    const std::optional<FrameRange> frames = parseFrames(options.frames);
    requireBakeFlagsSuit(options, formatOfOutput(options, ExportCommand::Bake));
    const std::optional<Vec2> size = parseSize(options.size);
    const Result<double> rate = parseValue<double>(prop::fps, options.rate);
    if (!rate && !options.rate.empty()) {
        throw UsageError("--rate: " + rate.error());
    }
    const std::optional<CompiledFile> compiled = compileWithoutErrors(options.input);
    if (!compiled) {
        return exitFailure;
    }
    const Stage& stage = compiled->stage;
    const FrameRange range = framesOf(stage, frames, options.input);
    return writing(options.output, [&] {
        ProgressBar bar("Baking");
        return exportScene(stage, {options.output, compiled->sources}, range, std::ref(bar),
                           {.rate = toOptional(rate),
                            .actors = parseActors(options.actors),
                            .tolerance = options.tolerance,
                            .bones = options.bones,
                            .shots = options.shots,
                            .perActor = options.perActor,
                            .handles = options.handles,
                            .listOnly = options.listOnly},
                           {.size = size, .burnIn = options.burnIn, .subtitles = options.subtitles});
    });
}

int surface(const Options& options) {
    if (extensionOf(options.output) != ".obj") {
        throw UsageError(fmt::format("cannot export to '{}': its name must end in .obj", options.output));
    }
    const std::optional<CompiledFile> compiled = compileWithoutErrors(options.input);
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

int render(const Options& options) {
    const std::optional<FrameRange> asked = parseFrames(options.frames);
    const std::optional<Vec2> size = parseSize(options.size);
    const ExportFormat& format = formatOfOutput(options, ExportCommand::Render);
    if (format.has(ExportFormat::FileForEachFrame) && !isSequence(options.output) && (!asked || asked->count() > 1)) {
        throw UsageError(
            fmt::format("each {0} file holds one frame: name a sequence like frame_####{0}, or ask for a single frame",
                        format.extension));
    }
    const BoardOptions boards = boardOptionsOf(options, format);
    const std::optional<CompiledFile> compiled = compileWithoutErrors(options.input);
    if (!compiled) {
        return exitFailure;
    }
    const Stage& stage = compiled->stage;
    const FrameRange range = framesOf(stage, asked, options.input);
    return writing(options.output, [&] {
        ProgressBar bar("Rendering");
        return exportScene(stage, {options.output, compiled->sources}, range, std::ref(bar), {},
                           {size, options.camera, options.burnIn, options.skipExisting, options.subtitles, boards});
    });
}

} // namespace hitmark::app
