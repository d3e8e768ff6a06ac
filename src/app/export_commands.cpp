#include "app/console.h"
#include "base/numbers.h"
#include "base/text.h"
#include "io/export/obj_export.h"

#include "output/footage.h"
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitmark::app {

namespace {

Vec2 parseSize(const std::string& text) {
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

/// The exit status of `write`, whose failure is reported against `file`.
int writing(const std::string& file, const std::function<Names()>& write) {
    try {
        for (const std::string& note : write()) {
            printDiagnostic({Severity::Warning, "not-carried", note}, file);
        }
        return exitSuccess;
    } catch (const FileError& error) {
        printError(error, file);
        return exitFailure;
    }
}

} // namespace

int bake(const Options& options) {
    const std::optional<FrameRange> frames = parseFrames(options.frames);
    if (!isBakeFormat(options.output)) {
        throw UsageError(fmt::format("cannot bake to '{}': its name must end in one of {}", options.output,
                                     fmt::join(bakeExtensions, ", ")));
    }

    const Result<double> rate = parseValue<double>(prop::fps, options.rate);
    if (!rate && !options.rate.empty()) {
        throw UsageError("--rate: " + rate.error());
    }
    const std::optional<Stage> stage = soundStage(options.input, options.output);
    if (!stage) {
        return exitFailure;
    }
    const FrameRange range = framesOf(*stage, frames, options.input);
    return writing(options.output, [&] {
        ProgressBar bar("Baking");
        return hitmark::bake(*stage, options.output, range, std::ref(bar),
                             {toOptional(rate), parseActors(options.actors), options.tolerance, options.bones});
    });
}

int surface(const Options& options) {
    if (extensionOf(options.output) != ".obj") {
        throw UsageError(fmt::format("cannot export to '{}': its name must end in .obj", options.output));
    }
    const std::optional<Stage> stage = soundStage(options.input, options.output);
    if (!stage) {
        return exitFailure;
    }
    const auto found = stage->assets.find(options.id);
    if (found == stage->assets.end()) {
        printError(FileError(fmt::format("there is no surface '{}'{}", options.id,
                                         suggestion(options.id, sortedKeysOf(stage->assets)))),
                   options.input);
        return exitFailure;
    }
    return writing(options.output, [&] {
        writeFileAtomically(options.output, writeObj(*found->second->model, options.id, options.shape));
        return Names();
    });
}

int render(const Options& options) {
    const std::optional<FrameRange> asked = parseFrames(options.frames);
    const std::optional<Vec2> size = options.size.empty() ? std::nullopt : std::optional(parseSize(options.size));
    if (!isRenderFormat(options.output)) {
        throw UsageError(fmt::format("cannot render to '{}': its name must end in one of {}", options.output,
                                     fmt::join(renderExtensions, ", ")));
    }
    if (extensionOf(options.output) == ".png" && !isSequence(options.output) && (!asked || asked->count() > 1)) {
        throw UsageError("a PNG file holds one frame: name a sequence like frame_####.png, or ask for a single frame");
    }
    const std::optional<Stage> stage = soundStage(options.input, options.output);
    if (!stage) {
        return exitFailure;
    }
    const FrameRange range = framesOf(*stage, asked, options.input);
    return writing(options.output, [&] {
        ProgressBar bar("Rendering");
        return renderFootage(*stage, options.output, range, std::ref(bar),
                             {size, options.camera, options.burnIn, options.skipExisting});
    });
}

} // namespace hitmark::app
