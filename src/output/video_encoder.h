/// Encoding frames and sound as a video, with the ffmpeg program.
#pragma once

#include "io/export/export_files.h"

#include <QImage>
#include <QProcess>

#include <atomic>
#include <functional>

namespace hitmark {

struct VideoSpec {
    QSize size;
    double fps = 24;
    std::vector<std::int16_t> sound; ///< From `mixSounds`, or empty.
    std::string timecode;            ///< Of the first frame, or empty. Only an MP4 holds it.
};

/// Feeds frames to ffmpeg. The file is replaced only by `finish`; until then the work is in a draft beside it.
/// Everything throws `FileError`.
class VideoEncoder {
public:
    /// Browsers slow down a GIF that is any faster.
    static constexpr double fastestGif = 50;

    /// The extension picks MP4, WebM or GIF. `poll` is called while it waits, and may throw to cancel.
    VideoEncoder(const ExportFiles& files, const FilePath& file, const VideoSpec& spec, std::function<void()> poll);
    VideoEncoder(const VideoEncoder&) = delete;
    VideoEncoder& operator=(const VideoEncoder&) = delete;
    ~VideoEncoder();

    static bool isAvailable();
    /// Where ffmpeg is.
    static QString program();

    /// `frame` is in `QImage::Format_RGB32`, and of the size that was given.
    void add(const QImage& frame);
    void finish();

private:
    void start(const QStringList& arguments);
    void waitForEnd();
    void makeGif();
    [[noreturn]] void fail();

    bool m_isGif;
    double m_fps;
    std::function<void()> m_poll;
    Draft m_video;
    /// These two are only for ffmpeg, and are never committed. The first holds the sound, or a GIF's frames.
    Draft m_input;
    Draft m_palette;
    QProcess m_process;
    std::atomic<long> m_processId = 0;
    /// Left running, ffmpeg would make its draft again.
    OnAbandon m_killer{[this] { killChild(m_processId); }};
};

} // namespace hitmark
