#include "output/video_encoder.h"

#include "base/contract.h"
#include "stage/features/audio/audio.h"

#include <QFile>
#include <QStandardPaths>

#include <span>

namespace hitmark {

namespace {

/// With this prefix no name is taken for an option or a protocol, and no muxer here reads `%` as a pattern.
QString asFileArgument(const Draft& draft) {
    return "file:" + QFile::decodeName(draft.path().c_str());
}

QString rateArgument(double fps) {
    const double perThousand = fps * 1.001;
    const bool isNtsc =
        std::abs(perThousand - std::round(perThousand)) < 1e-4 && std::abs(fps - std::round(fps)) > 1e-4;
    return isNtsc ? QString("%1/1001").arg(std::lround(perThousand) * 1000) : QString::number(fps, 'g', 12);
}

/// For options that hold no text of the user's.
QStringList wordsOf(const QString& options) {
    return options.split(' ');
}

QStringList codecArguments(const std::string& extension) {
    // Players need even sizes for these formats.
    const QStringList picture = wordsOf("-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 "
                                        "-pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 "
                                        "-color_trc iec61966-2-1");
    if (extension == ".mp4") {
        return picture + wordsOf("-c:v libx264 -preset faster -crf 18 -c:a aac -b:a 192k -movflags +faststart -f mp4");
    }
    HITMARK_ASSERT(extension == ".webm");
    return picture + wordsOf("-c:v libvpx-vp9 -crf 28 -b:v 0 -cpu-used 5 -row-mt 1 -c:a libopus -f webm");
}

} // namespace

bool VideoEncoder::isAvailable() {
    return !QStandardPaths::findExecutable("ffmpeg").isEmpty();
}

QString VideoEncoder::program() {
    QString found = QStandardPaths::findExecutable("ffmpeg");
    if (found.isEmpty()) {
        throw FileError(
            "a video needs the ffmpeg program, which is not on the PATH; install it, or render to frame_####.png");
    }
    return found;
}

VideoEncoder::VideoEncoder(const ExportFiles& files, const FilePath& file, const VideoSpec& spec,
                           std::function<void()> poll)
    : m_isGif(extensionOf(file) == ".gif"), m_fps(spec.fps), m_poll(std::move(poll)), m_video(files.draft(file)),
      m_input(files.draft(file)), m_palette(files.draft(file)) {
    QStringList arguments = wordsOf("-f rawvideo -pix_fmt bgr0");
    arguments << "-s" << QString("%1x%2").arg(spec.size.width()).arg(spec.size.height());
    arguments << "-framerate" << rateArgument(m_fps) << "-i" << "pipe:0";
    if (m_isGif) {
        start(arguments << wordsOf("-c:v ffv1 -f nut") << asFileArgument(m_input));
        return;
    }
    if (!spec.sound.empty()) {
        m_input.write({reinterpret_cast<const char*>(spec.sound.data()), std::span(spec.sound).size_bytes()});
        arguments << wordsOf("-f s16le -ac 2 -ar") << QString::number(mixRate) << "-i" << asFileArgument(m_input);
    }
    if (!spec.timecode.empty()) {
        arguments << "-timecode" << QString::fromStdString(spec.timecode);
    }
    start(arguments << codecArguments(extensionOf(file)) << asFileArgument(m_video));
}

VideoEncoder::~VideoEncoder() {
    m_process.kill();
    m_process.waitForFinished();
}

void VideoEncoder::add(const QImage& frame) {
    HITMARK_ASSERT(frame.format() == QImage::Format_RGB32);
    m_process.write(reinterpret_cast<const char*>(frame.constBits()), frame.sizeInBytes());
    while (m_process.bytesToWrite() > 0 && m_process.waitForBytesWritten(-1)) {
    }
    if (m_process.bytesToWrite() > 0 || m_process.state() != QProcess::Running) {
        fail();
    }
}

void VideoEncoder::finish() {
    waitForEnd();
    if (m_isGif) {
        makeGif();
    }
    m_video.commit();
}

// The palette is chosen from all the frames, before any is dithered. Meanwhile they wait on disk, not in memory.
void VideoEncoder::makeGif() {
    const QStringList frames = wordsOf("-f nut -r") << rateArgument(m_fps) << "-i" << asFileArgument(m_input);
    start(frames + wordsOf("-vf palettegen=stats_mode=diff -c:v png -f image2pipe") << asFileArgument(m_palette));
    waitForEnd();
    start(frames + wordsOf("-f png_pipe -i")
          << asFileArgument(m_palette)
          << wordsOf("-filter_complex paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle -f gif")
          << asFileArgument(m_video));
    waitForEnd();
}

void VideoEncoder::start(const QStringList& arguments) {
    m_process.start(program(), wordsOf("-nostdin -v error -xerror -y") + arguments);
    m_processId = m_process.processId();
    if (!m_process.waitForStarted()) {
        throw FileError("ffmpeg did not start: " + m_process.errorString().toStdString());
    }
}

void VideoEncoder::waitForEnd() {
    m_process.closeWriteChannel();
    while (m_process.state() == QProcess::Running && !m_process.waitForFinished(100)) {
        m_poll();
    }
    // ffmpeg can report a failed write and still exit with 0.
    m_process.setReadChannel(QProcess::StandardError);
    if (m_process.exitStatus() != QProcess::NormalExit || m_process.exitCode() != 0 ||
        m_process.peek(4096).contains("Error ")) {
        fail();
    }
}

void VideoEncoder::fail() {
    // Ctrl+C reaches ffmpeg too, and that is no failure of its own.
    m_poll();
    m_process.closeWriteChannel();
    m_process.waitForFinished(5000);
    const QStringList lines = QString::fromUtf8(m_process.readAllStandardError()).split('\n', Qt::SkipEmptyParts);
    throw FileError("ffmpeg could not write the video" +
                    (lines.isEmpty() ? "" : ": " + lines.mid(0, 2).join("; ").toStdString()));
}

} // namespace hitmark
