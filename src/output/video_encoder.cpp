#include "output/video_encoder.h"

#include "stage/film.h"
#include <QFileInfo>
#include <QStandardPaths>
#include <span>
#include <unistd.h>

namespace hitmark {

namespace {

/// With this prefix no name is taken for an option or a protocol, and no muxer here reads `%` as a pattern.
QString asFileArgument(const QTemporaryFile& file) {
    return "file:" + QFileInfo(file.fileName()).absoluteFilePath();
}

QString rateArgument(double fps) {
    const double perThousand = fps * 1.001;
    const bool isNtsc =
        std::abs(perThousand - std::round(perThousand)) < 1e-4 && std::abs(fps - std::round(fps)) > 1e-4;
    return isNtsc ? QString("%1/1001").arg(std::lround(perThousand) * 1000) : QString::number(fps, 'g', 12);
}

QStringList codecArguments(const std::string& extension) {
    if (extension == ".gif") {
        return {"-filter_complex",
                "split[a][b];[a]palettegen=stats_mode=diff[p];[b][p]paletteuse=dither=bayer:bayer_scale=4:diff_mode="
                "rectangle",
                "-f", "gif"};
    }
    // Players need even sizes for these formats.
    const QStringList picture{"-vf",
                              "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709",
                              "-pix_fmt",
                              "yuv420p",
                              "-colorspace",
                              "bt709",
                              "-color_primaries",
                              "bt709",
                              "-color_trc",
                              "iec61966-2-1"};
    return picture + (extension == ".mp4" ? QStringList{"-c:v", "libx264", "-preset", "faster", "-crf", "18", "-c:a",
                                                        "aac", "-b:a", "192k", "-movflags", "+faststart", "-f", "mp4"}
                                          : QStringList{"-c:v", "libvpx-vp9", "-crf", "28", "-b:v", "0", "-cpu-used",
                                                        "5", "-row-mt", "1", "-c:a", "libopus", "-f", "webm"});
}

void openBeside(QTemporaryFile& draft, const FilePath& file) {
    draft.setFileTemplate(
        QFile::decodeName((std::filesystem::absolute(file).parent_path() / ".hitmark-XXXXXX.tmp").c_str()));
    if (!draft.open()) {
        throw FileError("cannot write the file: " + draft.errorString().toStdString());
    }
}

} // namespace

QString VideoEncoder::program() {
    QString found = QStandardPaths::findExecutable("ffmpeg");
    if (found.isEmpty()) {
        throw FileError(
            "a video needs the ffmpeg program, which is not on the PATH; install it, or render to frame_####.png");
    }
    return found;
}

VideoEncoder::VideoEncoder(const FilePath& file, const QSize& size, double fps, const std::vector<std::int16_t>& sound)
    : m_file(file) {
    std::error_code error;
    if (std::filesystem::exists(file, error)) {
        m_file = std::filesystem::canonical(file, error);
        if (!std::filesystem::is_regular_file(m_file, error)) {
            throw FileError("cannot write the file: that name belongs to a folder or a device");
        }
    }
    QStringList arguments{"-nostdin",
                          "-v",
                          "error",
                          "-xerror",
                          "-y",
                          "-f",
                          "rawvideo",
                          "-pix_fmt",
                          "bgr0",
                          "-s",
                          QString("%1x%2").arg(size.width()).arg(size.height()),
                          "-framerate",
                          rateArgument(fps),
                          "-i",
                          "pipe:0"};
    openBeside(m_draft, m_file);
    if (!sound.empty()) {
        openBeside(m_sound, m_file);
        const auto bytes = static_cast<qint64>(std::span(sound).size_bytes());
        if (m_sound.write(reinterpret_cast<const char*>(sound.data()), bytes) != bytes || !m_sound.flush()) {
            throw FileError("cannot write the file: " + m_sound.errorString().toStdString());
        }
        arguments << "-f" << "s16le" << "-ar" << QString::number(mixRate) << "-ac" << "2" << "-i"
                  << asFileArgument(m_sound);
    }
    m_process.start(program(), arguments << codecArguments(extensionOf(file)) << asFileArgument(m_draft));
    if (!m_process.waitForStarted()) {
        throw FileError("ffmpeg did not start: " + m_process.errorString().toStdString());
    }
}

VideoEncoder::~VideoEncoder() {
    m_process.kill();
    m_process.waitForFinished();
}

void VideoEncoder::add(const QImage& frame) {
    m_process.write(reinterpret_cast<const char*>(frame.constBits()), frame.sizeInBytes());
    while (m_process.bytesToWrite() > 0 && m_process.waitForBytesWritten(-1)) {
    }
    if (m_process.bytesToWrite() > 0 || m_process.state() != QProcess::Running) {
        fail();
    }
}

void VideoEncoder::finish(const std::function<void()>& poll) {
    m_process.closeWriteChannel();
    while (m_process.state() == QProcess::Running && !m_process.waitForFinished(100)) {
        poll();
    }
    // ffmpeg can report a failed write and still exit with 0.
    m_process.setReadChannel(QProcess::StandardError);
    if (m_process.exitStatus() != QProcess::NormalExit || m_process.exitCode() != 0 ||
        m_process.peek(4096).contains("Error ")) {
        fail();
    }
    const FilePath draft = QFile::encodeName(m_draft.fileName()).toStdString();
    std::error_code error;
    using std::filesystem::perms;
    const std::filesystem::file_status old = std::filesystem::status(m_file, error);
    std::filesystem::permissions(draft,
                                 exists(old)
                                     ? old.permissions()
                                     : perms::owner_read | perms::owner_write | perms::group_read | perms::others_read,
                                 error);
    ::fsync(m_draft.handle());
    std::filesystem::rename(draft, m_file, error);
    if (error) {
        throw FileError("cannot write the file: " + error.message());
    }
}

void VideoEncoder::fail() {
    m_process.closeWriteChannel();
    m_process.waitForFinished(5000);
    const QStringList lines = QString::fromUtf8(m_process.readAllStandardError()).split('\n', Qt::SkipEmptyParts);
    throw FileError("ffmpeg could not write the video" +
                    (lines.isEmpty() ? "" : ": " + lines.mid(0, 2).join("; ").toStdString()));
}

} // namespace hitmark
