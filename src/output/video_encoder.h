/// Encoding frames and sound as a video, with the ffmpeg program.
#pragma once

#include "io/export/export_files.h"

#include <QImage>
#include <QProcess>

#include <functional>

namespace hitmark {

/// Feeds frames to ffmpeg. The file is replaced only by `finish`; until then the work is in a draft beside it.
/// Everything throws `FileError`.
class VideoEncoder {
public:
    /// The extension picks MP4, WebM or GIF. `sound` is from `mixSounds`, and may be empty.
    VideoEncoder(const ExportFiles& files, const FilePath& file, const QSize& size, double fps,
                 const std::vector<std::int16_t>& sound);
    VideoEncoder(const VideoEncoder&) = delete;
    VideoEncoder& operator=(const VideoEncoder&) = delete;
    ~VideoEncoder();

    /// Where ffmpeg is.
    static QString program();

    /// `frame` is in `QImage::Format_RGB32`, and of the size that was given.
    void add(const QImage& frame);
    /// `poll` is called while it waits, and may throw to cancel.
    void finish(const std::function<void()>& poll);

private:
    [[noreturn]] void fail();

    Draft m_video;
    Draft m_sound; ///< Only for ffmpeg to read, and never committed.
    QProcess m_process;
};

} // namespace hitmark
