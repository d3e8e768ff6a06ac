#include "api/export_options.h"
#include "api/session.h"
#include "output/projector.h"

#include <QGuiApplication>
#include <fmt/format.h>

#include <clocale>

namespace hitmark::api {

namespace {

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
    const Result<ExportSettings> settings = exportSettingsFrom(options, format, OptionStyle::Keyword);
    if (!settings) {
        throw badArgument(settings.error());
    }
    // The command goes on, with a warning.
    if (format.has(ExportFormat::TakesHandles) && (options.rate || !options.actors.empty())) {
        throw badArgument("an edit list is of the whole scene at its own frame rate, so it takes no rate or actors");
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
    for (std::string& note : exportScene(stage, destination, frames, told, settings->baking, settings->rendering)) {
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
