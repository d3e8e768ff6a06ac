/// The connection to the sound device.
#pragma once

#include "editor/editor.h"
#include "editor/sound_device.h"
#include "editor/sound_feed.h"

#include <QTimer>

namespace hitmark {

/// Plays the scene's sound while it plays forwards at its own speed. When the device fails or is replaced, the picture
/// plays on, and the sound joins it again on whichever device there is.
class SoundPlayer : public QObject {
    Q_OBJECT

public:
    using Opener = std::function<std::unique_ptr<SoundDevice>()>;

    explicit SoundPlayer(Editor& editor, Opener open = openSoundDevice);

    /// Gives the device what it has room for. A timer calls it while playing.
    void feed();

private:
    void follow();
    void reopen();

    Editor& m_editor;
    Opener m_open;
    std::unique_ptr<SoundDevice> m_device;
    std::optional<SoundFeed> m_feed;
    QTimer m_ticker;
    double m_triedAt = -infinity; ///< By the playhead's clock.
    bool m_hasSaidSilent = false;
};

} // namespace hitmark
