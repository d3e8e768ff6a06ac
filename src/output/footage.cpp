#include "output/footage.h"

#include "base/text.h"
#include "io/export/formats.h"
#include "output/lettering.h"
#include "output/projector.h"
#include "output/storyboard.h"
#include "output/subtitle_painter.h"
#include "output/video_encoder.h"
#include "sim/simulation.h"
#include "stage/features/camera/camera.h"
#include "stage/features/say/say.h"
#include "stage/features/shot/cuts.h"

#include <QBuffer>
#include <QFile>
#include <fmt/format.h>

namespace hitmark {

namespace {

std::optional<std::size_t> cameraNamed(const Stage& stage, const std::string& id) {
    Names known;
    for (std::size_t i = 0; !id.empty() && i < stage.actors.size(); ++i) {
        if (lensOf(stage.actors[i]) && stage.actors[i].id == id) {
            return i;
        }
        if (lensOf(stage.actors[i])) {
            known.push_back(stage.actors[i].id);
        }
    }
    if (!id.empty()) {
        throw FileError(fmt::format("there is no camera '{}'{}", id, suggestion(id, known)));
    }
    return std::nullopt;
}

std::string_view viewOf(const QByteArray& bytes) {
    return {bytes.constData(), static_cast<std::size_t>(bytes.size())};
}

QByteArray pngOf(const QImage& image) {
    // Qt's quality runs against compression; this one is several times quicker than its usual, for a few more bytes.
    constexpr int quality = 80;
    QBuffer bytes;
    image.save(&bytes, "PNG", quality);
    return bytes.data();
}

bool isSkipped(const FilePath& file, const RenderOptions& options) {
    std::error_code error;
    return options.skipExisting && std::filesystem::file_size(file, error) > 0 && !error;
}

/// The frames of a sequence that are still to be drawn, in order.
std::vector<long> stillsToDraw(const FilePath& pattern, const FrameRange& frames, const RenderOptions& options) {
    requireFileForEachFrame(pattern, frames.count());
    std::vector<long> left;
    for (long frame = frames.first; frame <= frames.last; ++frame) {
        if (!isSkipped(numbered(pattern, frame), options)) {
            left.push_back(frame);
        }
    }
    return left;
}

std::vector<FilePath> filesOfStills(const FilePath& pattern, const std::vector<long>& frames) {
    std::vector<FilePath> files;
    files.reserve(frames.size());
    for (const long frame : frames) {
        files.push_back(numbered(pattern, frame));
    }
    return files;
}

/// One render. Each of its public functions checks its files first, then simulates, then draws, and returns its
/// warnings.
class FootageRenderer {
public:
    FootageRenderer(const Stage& stage, const Destination& destination, const FrameRange& frames,
                    const Progress& progress, const RenderOptions& options)
        : m_stage(stage), m_destination(destination), m_frames(frames), m_progress(progress), m_options(options),
          m_camera(cameraNamed(stage, options.camera)), m_size(options.size.value_or(usualSizeOf(stage))),
          m_simulationShare(stage.signature != 0 ? 0.2 : 0) {}

    Names writeStills() {
        const std::vector<long> frames = stillsToDraw(m_destination.file, m_frames, m_options);
        if (frames.empty()) {
            return {};
        }
        const ExportFiles files(filesOfStills(m_destination.file, frames), m_destination.sources);
        if (m_options.burnIn || m_options.subtitles) {
            ensureQtApplication();
        }
        simulateUntil(frames.back());
        Projector projector;
        for (const long frame : frames) {
            // Another machine may have drawn it since the start.
            if (const FilePath file = numbered(m_destination.file, frame); !isSkipped(file, m_options)) {
                reportDrawn(static_cast<double>(frame - m_frames.first) / static_cast<double>(m_frames.count()));
                files.write(file, viewOf(pngOf(draw(projector, frame))));
            }
        }
        m_progress(1);
        return letteringWarnings();
    }

    Names writeStoryboard() {
        const ExportFiles files({m_destination.file}, m_destination.sources);
        ensureQtApplication();
        simulateUntil(m_frames.last);
        const FilePath named = m_destination.sceneFile().empty() ? m_destination.file : m_destination.sceneFile();
        const QString title = QFile::decodeName(named.stem().c_str());
        Storyboard board =
            storyboardOf(m_stage, title, m_frames, m_options.boards, [this](double done) { reportDrawn(done); });
        files.write(m_destination.file, viewOf(board.pdf));
        return std::move(board.warnings);
    }

    Names writeVideo(const ExportFormat& format) {
        const ExportFiles files({m_destination.file}, m_destination.sources);
        prepareVideos(m_frames.count());
        const bool isGif = extensionOf(m_destination.file) == ".gif";
        const long step = isGif ? std::lround(std::ceil(m_stage.fps / VideoEncoder::fastestGif)) : 1;
        const bool holdsSound = format.has(ExportFormat::HoldsSound);
        VideoSpec spec = videoSpecOf(m_frames, holdsSound);
        spec.fps /= static_cast<double>(step);
        Projector projector;
        film(projector, files, m_destination.file, spec, m_frames, step);

        Names notes = letteringWarnings();
        if (!m_stage.sounds.empty() && !holdsSound) {
            notes.push_back(fmt::format("{} has no sound; MP4 and WebM carry it", format.name));
        }
        if (step > 1) {
            notes.push_back(fmt::format("a GIF plays at most {} frames a second, so this has one frame in {}, at {:g} "
                                        "a second",
                                        VideoEncoder::fastestGif, step, spec.fps));
        }
        if (!isGif) {
            notePadding(notes);
        }
        return notes;
    }

    Names writeClips(const std::vector<EditEvent>& events) {
        std::vector<FilePath> videos;
        std::size_t frames = 0;
        for (const EditEvent& event : events) {
            videos.push_back(event.video);
            frames += event.filmed.count();
        }
        const ExportFiles files(videos, m_destination.sources);
        prepareVideos(frames);
        Names notes = letteringWarnings();
        notePadding(notes);
        Projector projector;
        for (const EditEvent& event : events) {
            // As the only shot, it keeps its camera, its focus and its name through the handles.
            if (event.shot) {
                m_stage.shots = {*event.shot};
            }
            VideoSpec spec = videoSpecOf(event.filmed, true);
            spec.timecode = editTimecodeOf(event.filmed.first, m_stage.fps).text();
            film(projector, files, event.video, spec, event.filmed);
        }
        return notes;
    }

private:
    void prepareVideos(std::size_t framesInAll) {
        ensureQtApplication();
        // Its absence should be known before a long simulation.
        VideoEncoder::program();
        simulateUntil(m_frames.last);
        m_framesToFilm = static_cast<double>(framesInAll);
    }

    VideoSpec videoSpecOf(const FrameRange& frames, bool holdsSound) const {
        VideoSpec spec{QSize(static_cast<int>(m_size.x), static_cast<int>(m_size.y)), m_stage.fps};
        if (holdsSound && !m_stage.sounds.empty()) {
            const double seconds = static_cast<double>(frames.count()) / m_stage.fps;
            spec.sound = mixSounds(m_stage.sounds, frames.timeOf(0, m_stage.fps),
                                   static_cast<std::size_t>(std::llround(seconds * mixRate)));
        }
        return spec;
    }

    /// Of one frame in every `step`.
    void film(Projector& projector, const ExportFiles& files, const FilePath& file, const VideoSpec& spec,
              const FrameRange& frames, long step = 1) {
        const auto report = [this] { reportDrawn(std::min(m_framesFilmed / m_framesToFilm, 1.0)); };
        VideoEncoder encoder(files, file, spec, report);
        for (long frame = frames.first; frame <= frames.last; frame += step) {
            report();
            encoder.add(draw(projector, frame));
            m_framesFilmed += static_cast<double>(step);
        }
        report();
        encoder.finish();
    }

    void notePadding(Names& notes) const {
        if (const Vec2 even = 2.0 * glm::ceil(m_size / 2.0); even != m_size) {
            notes.push_back(fmt::format("a video's sides must be even, so it is padded to {}x{}", even.x, even.y));
        }
    }

    Names letteringWarnings() const {
        GlyphCheck names;
        for (const Cut& cut : cutsOf(m_stage, m_frames.first, m_frames.last)) {
            if (m_options.burnIn && !m_camera) {
                names.add(cut.name);
            }
        }
        Names warnings = names.warnings("the burn-in");
        if (!m_options.subtitles) {
            return warnings;
        }
        const std::vector<SpokenLine> lines = linesOf(m_stage);
        GlyphCheck words;
        for (const SpokenLine& line : lines) {
            if (line.end > m_frames.timeOf(0, m_stage.fps) &&
                line.start <= m_frames.timeOf(m_frames.count() - 1, m_stage.fps)) {
                words.add(line.text);
            }
        }
        std::ranges::move(words.warnings("the subtitles"), std::back_inserter(warnings));
        if (lines.empty()) {
            warnings.emplace_back("the scene has no lines, so there are no subtitles");
        }
        return warnings;
    }

    void simulateUntil(long frame) {
        const double time = static_cast<double>(frame) / m_stage.fps;
        m_stage = simulated(std::move(m_stage), time, [this](double done) { m_progress(done * m_simulationShare); });
    }

    void reportDrawn(double done) const { m_progress(glm::mix(m_simulationShare, 1.0, done)); }

    Camera viewAt(double time) {
        if (m_stage.cameraAt(0)) {
            return Projector::viewAt(m_stage, time, m_size, m_camera);
        }
        if (!m_overview) {
            m_overview = Projector::viewAt(m_stage, 0, m_size);
        }
        return *m_overview;
    }

    QImage draw(Projector& projector, long frame) {
        const double time = static_cast<double>(frame) / m_stage.fps;
        QImage image = projector.draw(m_stage, time, viewAt(time));
        if (m_options.burnIn) {
            burnIn(image, m_stage, frame, m_camera);
        }
        if (m_options.subtitles) {
            QPainter painter(&image);
            paintSubtitles(painter, image.rect(), m_stage, time);
        }
        return image;
    }

    Stage m_stage;
    const Destination& m_destination;
    FrameRange m_frames;
    const Progress& m_progress;
    const RenderOptions& m_options;
    std::optional<std::size_t> m_camera;
    Vec2 m_size;
    double m_simulationShare;
    double m_framesToFilm = 1;
    double m_framesFilmed = 0;
    std::optional<Camera> m_overview; ///< Of a scene with no camera. It is slow to find, and never moves.
};

} // namespace

Vec2 usualSizeOf(const Stage& stage) {
    const Vec2 size = stage.aspect >= 1 ? Vec2(1280, 1280 / stage.aspect) : Vec2(1280 * stage.aspect, 1280);
    return 2.0 * glm::round(size / 2.0);
}

Names renderFootage(const Stage& stage, const Destination& destination, const FrameRange& frames,
                    const Progress& progress, const RenderOptions& options) {
    const ExportFormat& format = exportFormatOf(destination.file, ExportCommand::Render);
    FootageRenderer renderer(stage, destination, frames, progress, options);
    if (format.medium == ExportFormat::Medium::Stills) {
        return renderer.writeStills();
    }
    if (isSkipped(destination.file, options)) {
        return {};
    }
    if (format.medium == ExportFormat::Medium::Storyboard) {
        return renderer.writeStoryboard();
    }
    return renderer.writeVideo(format);
}

Names renderClips(const Stage& stage, const Destination& list, const std::vector<EditEvent>& events,
                  const Progress& progress, const RenderOptions& options) {
    RenderOptions ofCut = options;
    ofCut.camera.clear();
    const FrameRange frames{events.front().filmed.first, events.back().filmed.last};
    return FootageRenderer(stage, list, frames, progress, ofCut).writeClips(events);
}

std::vector<FilePath> filesOfFootage(const FilePath& file, const FrameRange& frames, const RenderOptions& options) {
    if (exportFormatOf(file, ExportCommand::Render).medium == ExportFormat::Medium::Stills) {
        return filesOfStills(file, stillsToDraw(file, frames, options));
    }
    return isSkipped(file, options) ? std::vector<FilePath>() : std::vector{file};
}

} // namespace hitmark
