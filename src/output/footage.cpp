#include "output/footage.h"

#include "base/text.h"
#include "output/projector.h"
#include "output/storyboard.h"
#include "output/video_encoder.h"
#include "sim/simulation.h"
#include <QBuffer>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitmark {

namespace {

std::optional<std::size_t> cameraNamed(const Stage& stage, const std::string& id) {
    Names known;
    for (std::size_t i = 0; !id.empty() && i < stage.actors.size(); ++i) {
        if (stage.actors[i].lens && stage.actors[i].id == id) {
            return i;
        }
        if (stage.actors[i].lens) {
            known.push_back(stage.actors[i].id);
        }
    }
    if (!id.empty()) {
        throw FileError(fmt::format("there is no camera '{}'{}", id, suggestion(id, known)));
    }
    return std::nullopt;
}

void writePng(const FilePath& file, const QImage& image) {
    // Qt's quality runs against compression; this one is several times quicker than its usual, for a few more bytes.
    constexpr int quality = 80;
    QBuffer bytes;
    image.save(&bytes, "PNG", quality);
    writeFileAtomically(file, {bytes.data().constData(), static_cast<std::size_t>(bytes.size())});
}

} // namespace

Vec2 usualSizeOf(const Stage& stage) {
    const Vec2 size = stage.aspect >= 1 ? Vec2(1280, 1280 / stage.aspect) : Vec2(1280 * stage.aspect, 1280);
    return 2.0 * glm::round(size / 2.0);
}

Names renderFootage(const Stage& stage, const FilePath& file, const FrameRange& frames, const Progress& progress,
                    const RenderOptions& options) {
    const std::string extension = extensionOf(file);
    const bool isStills = extension == ".png";
    if (!isRenderFormat(file)) {
        throw FileError(fmt::format("its name must end in one of {}", fmt::join(renderExtensions, ", ")));
    }
    if (isStills && frames.count() > 1 && !isSequence(file)) {
        throw FileError("a PNG file holds one frame; name a sequence like frame_####.png, or render a single frame");
    }
    const std::optional<std::size_t> camera = cameraNamed(stage, options.camera);
    const Vec2 size = options.size.value_or(usualSizeOf(stage));
    const auto isDone = [&](long frame) {
        std::error_code error;
        return options.skipExisting && std::filesystem::file_size(isStills ? numbered(file, frame) : file, error) > 0 &&
               !error;
    };
    long last = frames.last;
    while (last >= frames.first && isDone(last)) {
        last = isStills ? last - 1 : frames.first - 1;
    }
    if (last < frames.first) {
        return {};
    }
    if (!isStills || options.burnIn) {
        ensureQtApplication();
    }
    if (!isStills && extension != ".pdf") {
        VideoEncoder::program();
    }

    const double simulating = stage.signature != 0 ? 0.2 : 0;
    const Stage played =
        simulated(stage, static_cast<double>(last) / stage.fps, [&](double done) { progress(done * simulating); });
    const Progress drawing = [&](double done) { progress(glm::mix(simulating, 1.0, done)); };
    if (extension == ".pdf") {
        writeStoryboard(played, file, frames, drawing);
        return {};
    }

    Names notes;
    std::optional<VideoEncoder> encoder;
    if (!isStills) {
        const bool hasSound = !stage.sounds.empty() && extension != ".gif";
        const auto samples =
            static_cast<std::size_t>(std::llround(static_cast<double>(frames.count()) / stage.fps * mixRate));
        encoder.emplace(file, QSize(static_cast<int>(size.x), static_cast<int>(size.y)), stage.fps,
                        mixSounds(stage.sounds, frames.timeOf(0, stage.fps), hasSound ? samples : 0));
        if (!stage.sounds.empty() && !hasSound) {
            notes.emplace_back("GIF has no sound; MP4 and WebM carry it");
        }
        if (const Vec2 even = 2.0 * glm::ceil(size / 2.0); even != size && extension != ".gif") {
            notes.push_back(fmt::format("a video's sides must be even, so it is padded to {}x{}", even.x, even.y));
        }
    }
    Projector projector;
    const std::optional<Camera> overview =
        stage.cameraAt(0) ? std::nullopt : std::optional(Projector::viewAt(stage, 0, size));
    for (long frame = frames.first; frame <= last; ++frame) {
        drawing(static_cast<double>(frame - frames.first) / static_cast<double>(frames.count()));
        if (isDone(frame)) {
            continue;
        }
        const double time = static_cast<double>(frame) / stage.fps;
        QImage image =
            projector.draw(played, time, overview ? *overview : Projector::viewAt(played, time, size, camera));
        if (options.burnIn) {
            burnIn(image, played, frame, camera);
        }
        encoder ? encoder->add(image) : writePng(numbered(file, frame), image);
    }
    progress(1);
    if (encoder) {
        encoder->finish([&] { progress(1); });
    }
    return notes;
}

} // namespace hitmark
