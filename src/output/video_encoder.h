#pragma once

#include "base/files.h"
#include <QImage>
#include <QProcess>
#include <QTemporaryFile>
#include <functional>

namespace hitmark {

/// Feeds frames to ffmpeg. The file is replaced only by `finish`; until then the work is in a draft beside it.
/// Everything throws `FileError`.
class VideoEncoder {
public:
    /// The extension picks MP4, WebM or GIF. `sound` is from `mixSounds`, and may be empty.
    VideoEncoder(const FilePath& file, const QSize& size, double fps, const std::vector<std::int16_t>& sound);
    VideoEncoder(const VideoEncoder&) = delete;
    VideoEncoder& operator=(const VideoEncoder&) = delete;
    ~VideoEncoder();

    /// Where ffmpeg is.
    static QString program();

    void add(const QImage& frame);
    /// `poll` is called while it waits, and may throw to cancel.
    void finish(const std::function<void()>& poll);

private:
    [[noreturn]] void fail();

    FilePath m_file;
    QTemporaryFile m_draft;
    QTemporaryFile m_sound;
    QProcess m_process;
};

} // namespace hitmark
