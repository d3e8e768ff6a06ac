#include "app/console.h"
#include "base/numbers.h"
#include "base/text.h"
#include "io/images.h"
#include "io/obj_export.h"
#include "render/offscreen.h"

#include <fmt/format.h>

namespace hitmark::app {

namespace {

Vec2 parseSize(const std::string& text) {
    constexpr double largest = 8192;
    const std::vector<std::string_view> sides = split(text, "xX");
    Vec2 size(0);
    for (int i = 0; sides.size() == 2 && i < 2; ++i) {
        size[i] = parseNumber(sides[static_cast<std::size_t>(i)]).optional().value_or(0);
    }
    if (size != glm::clamp(glm::round(size), 1.0, largest)) {
        throw UsageError(
            fmt::format("--size takes a width and height of up to {}, as in 1280x720, not '{}'", largest, text));
    }
    return size;
}

/// Puts the frame's number in place of the last run of #.
FilePath numbered(const FilePath& pattern, long frame) {
    std::string name = pattern.filename().string();
    const std::size_t last = name.rfind('#');
    if (last != std::string::npos) {
        const std::size_t first = name.find_last_not_of('#', last) + 1;
        name.replace(first, last + 1 - first, fmt::format("{:0{}}", frame, last + 1 - first));
    }
    return pattern.parent_path() / name;
}

/// The exit status of `write`, whose failure is reported against `file`.
int writing(const std::string& file, const std::function<void()>& write) {
    try {
        write();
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
        throw UsageError(fmt::format("cannot bake to '{}': its name must end in .glb or .gltf", options.output));
    }
    const std::optional<Stage> stage = soundStage(options.input);
    if (!stage) {
        return exitFailure;
    }
    return writing(options.output, [&] {
        ProgressBar bar("Baking");
        hitmark::bake(*stage, options.output, frames.value_or(FrameRange{0, stage->lastFrame()}), std::ref(bar));
    });
}

int surface(const Options& options) {
    if (extensionOf(options.output) != ".obj") {
        throw UsageError(fmt::format("cannot export to '{}': its name must end in .obj", options.output));
    }
    const std::optional<Stage> stage = soundStage(options.input);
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
    });
}

int render(const Options& options) {
    const std::optional<FrameRange> asked = parseFrames(options.frames);
    const Vec2 size = parseSize(options.size);
    const bool isSequence = numbered(options.output, 0) != numbered(options.output, 1);
    if (extensionOf(options.output) != ".png" || (!isSequence && (!asked || asked->count() > 1))) {
        throw UsageError("render writes PNG files: name them like frame_####.png, or ask for a single frame");
    }
    const std::optional<Stage> stage = soundStage(options.input);
    if (!stage) {
        return exitFailure;
    }
    const FrameRange frames = asked.value_or(FrameRange{0, stage->lastFrame()});
    Orbit overview;
    overview.frame(extentOf(*stage), size);
    OffscreenRenderer renderer;
    std::string file;
    return writing(file, [&] {
        ProgressBar bar("Rendering");
        for (std::size_t i = 0; i < frames.count(); ++i) {
            const Picture picture = Picture::of(*stage, evaluate(*stage, frames.timeOf(i, stage->fps)));
            file = numbered(options.output, frames.first + static_cast<long>(i));
            writeFileAtomically(file, encodePng(renderer.render(picture, overview.camera(size))));
            bar(static_cast<double>(i + 1) / static_cast<double>(frames.count()));
        }
    });
}

} // namespace hitmark::app
