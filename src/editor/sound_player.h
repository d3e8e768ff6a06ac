/// The connection to the sound device.
#pragma once

#include "editor/editor.h"
#include "editor/sound_feed.h"

#include <QTimer>

class QAudioSink;
class QIODevice;

namespace hitmark {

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
    std::optional<SoundFeed> m_feed;
    QTimer m_ticker;
    bool m_hasSaidSilent = false;
};

} // namespace hitmark
