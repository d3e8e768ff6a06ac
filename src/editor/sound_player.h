#pragma once

#include "editor/editor.h"
#include <QTimer>

class QAudioSink;
class QIODevice;

namespace hitmark {

/// Keeps a sound device fed, in step with the playhead.
class SoundFeed {
public:
    /// The next `room` samples of each side, for a device that has `queued` seconds still to play.
    /// It carries straight on, unless what is heard has drifted from the playhead, as after a jump.
    std::vector<std::int16_t> next(const std::vector<Sound>& sounds, double playhead, double queued, std::size_t room);

private:
    double m_cursor = -infinity;
};

/// Plays the scene's sound while it plays forwards at its own speed.
class SoundPlayer : public QObject {
    Q_OBJECT

public:
    explicit SoundPlayer(Editor& editor);
    ~SoundPlayer() override;

private:
    void follow();
    void feed();
    void giveUp();

    Editor& m_editor;
    std::unique_ptr<QAudioSink> m_sink;
    QIODevice* m_device = nullptr;
    SoundFeed m_feed;
    QTimer m_ticker;
    bool m_hasSaidSilent = false;
};

} // namespace hitmark
