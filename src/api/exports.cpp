#include "api/session.h"
#include "api/values.h"
#include "base/text.h"
#include "io/export/formats.h"
#include "output/exporting.h"
#include "output/projector.h"

#include <QGuiApplication>
#include <fmt/format.h>

#include <clocale>

namespace hitmark::api {

namespace {

void requireOptionsSuit(const ExportOptions& options, const ExportFormat& format) {
    const bool isEditList = format.has(ExportFormat::TakesHandles);
    const bool isDrawn = isEditList || format.command() == ExportCommand::Render;
    if (!isEditList && (options.handles != 0 || options.listOnly)) {
        throw badArgument("handles, and a list without its videos, are for an edit list, whose name ends in .edl");
    }
    if (!isDrawn && (options.size || options.burnIn || options.subtitles)) {
        throw badArgument("in a bake, a size, a burn-in and subtitles are for an edit list, whose name ends in .edl");
    }
    if (isEditList && (options.rate || !options.actors.empty())) {
        throw badArgument("an edit list is of the whole scene at its own frame rate, so it takes no rate or actors");
    }
    if (options.perActor && !format.has(ExportFormat::TakesPerActor)) {
        throw badArgument("a file for each actor is for glTF, FBX and USD");
    }
}

BakeOptions bakeOptionsFrom(const ExportOptions& options) {
    if (options.handles < 0 || options.handles > BakeOptions::mostHandles) {
        throw badArgument(
            fmt::format("handles takes from 0 to {} frames, not {}", BakeOptions::mostHandles, options.handles));
    }
    const std::string problem = options.rate ? problemWith(prop::fps, textOf(*options.rate)) : "";
    if (!problem.empty()) {
        throw badArgument("rate: " + problem);
    }
    if (!(options.tolerance >= 0 && options.tolerance <= 1e3)) {
        throw badArgument(fmt::format("tolerance takes from 0 to 1000 metres, not {}", options.tolerance));
    }
    return {.rate = options.rate,
            .actors = options.actors,
            .tolerance = options.tolerance,
            .bones = options.bones,
            .shots = options.shots,
            .perActor = options.perActor,
            .handles = options.handles,
            .listOnly = options.listOnly};
}

BoardOptions boardOptionsFrom(const ExportOptions& options, const ExportFormat& format) {
    if (!format.has(ExportFormat::TakesLayout) && !(options.layout.empty() && options.paper.empty())) {
        throw badArgument("layout and paper are for a storyboard, whose name ends in .pdf");
    }
    const std::string paper = lowerCase(options.paper);
    if (!paper.empty() && paper != "a4" && paper != "letter") {
        throw badArgument(fmt::format("paper is a4 or letter, not '{}'", options.paper));
    }
    Names known;
    for (const BoardLayout& layout : boardLayouts) {
        if (options.layout.empty() || options.layout == layout.name) {
            return {.layout = layout, .isOnLetter = paper == "letter"};
        }
        known.emplace_back(layout.name);
    }
    throw badArgument(fmt::format("there is no layout '{}'{}", options.layout, suggestion(options.layout, known)));
}

RenderOptions renderOptionsFrom(const ExportOptions& options, const ExportFormat& format) {
    constexpr double largest = 8192;
    std::optional<Vec2> size;
    if (options.size) {
        size = Vec2(options.size->first, options.size->second);
        if (*size != glm::clamp(*size, 1.0, largest)) {
            throw badArgument(
                fmt::format("size takes a width and height from 1 to {}, not {}x{}", largest, size->x, size->y));
        }
    }
    return {.size = size,
            .camera = options.camera,
            .burnIn = options.burnIn,
            .skipExisting = options.skipExisting,
            .subtitles = options.subtitles,
            .boards = boardOptionsFrom(options, format)};
}

/// Qt takes over the locale as it starts, and is told of its platform through the environment. Both are the host's.
void startQtAsGuest() {
    static std::mutex turn;
    const std::scoped_lock lock(turn);
    if (QCoreApplication::instance()) {
        return;
    }
    constexpr const char* variable = "QT_QPA_PLATFORM";
    const QByteArray platform = qgetenv(variable);
    const std::string locale = std::setlocale(LC_ALL, nullptr);
    ensureQtApplication();
    std::setlocale(LC_ALL, locale.c_str());
    if (platform.isNull()) {
        qunsetenv(variable);
    } else {
        qputenv(variable, platform);
    }
}

void prepareQtFor(const ExportFormat& format, const ExportOptions& options) {
    if (format.command() == ExportCommand::Bake && !format.has(ExportFormat::TakesHandles)) {
        return;
    }
    // Qt takes the first thread that uses it for its main one, and goes on using that thread's data after it has ended.
    // An object that is never deleted keeps the data alive.
    [[maybe_unused]] static const QObject* const keeper = new QObject;
    const bool hasWords = options.burnIn || options.subtitles || format.medium == ExportFormat::Medium::Storyboard;
    if (hasWords || format.medium == ExportFormat::Medium::Video || format.has(ExportFormat::TakesHandles)) {
        startQtAsGuest();
    }
    // Qt would end the process at the first font.
    if (hasWords && !qobject_cast<QGuiApplication*>(QCoreApplication::instance())) {
        throw Error({.code = "refused",
                     .message = "words can be drawn with a QGuiApplication or with none, "
                                "but this program has a QCoreApplication"});
    }
}

Diagnostics exportFrom(Session& session, ExportCommand command, const FilePath& file, const ExportOptions& options,
                       const Progress& progress) try {
    const ExportFormat& format = exportFormatOf(file, command, options.shots);
    requireOptionsSuit(options, format);
    const BakeOptions baking = bakeOptionsFrom(options);
    const RenderOptions rendering = renderOptionsFrom(options, format);
    if (options.frames && options.frames->second < options.frames->first) {
        throw badArgument(
            fmt::format("frames {} to {} end before they start", options.frames->first, options.frames->second));
    }
    const Stage stage = session.playableStage();
    Diagnostics warnings;
    for (const hitmark::Diagnostic& warning : stage.diagnostics) {
        warnings.push_back(publicFrom(warning, session.name()));
    }
    const FrameRange frames =
        options.frames ? FrameRange{options.frames->first, options.frames->second} : FrameRange{0, stage.lastFrame()};
    if (frames.last > stage.lastFrame()) {
        warnings.push_back(
            {false, "past-the-end",
             fmt::format("the frames go on to {}, but the scene ends at frame {}", frames.last, stage.lastFrame()),
             session.name()});
    }
    prepareQtFor(format, options);
    const Destination destination(file, session.sources());
    const Progress told = progress ? progress : ignoreProgress;
    for (std::string& note : exportScene(stage, destination, frames, told, baking, rendering)) {
        warnings.push_back({false, "not-carried", std::move(note), file.string()});
    }
    return warnings;
} catch (const FileError& error) {
    throw errorFrom(error, file);
}

} // namespace

Diagnostics Scene::bake(const FilePath& file, const ExportOptions& options, const Progress& progress) const {
    return exportFrom(*m_session, ExportCommand::Bake, file, options, progress);
}

Diagnostics Scene::render(const FilePath& file, const ExportOptions& options, const Progress& progress) const {
    return exportFrom(*m_session, ExportCommand::Render, file, options, progress);
}

} // namespace hitmark::api
