#include "editor/sound_player.h"

#include <QAudioSink>
#include <QMediaDevices>
#include <utility>

namespace hitmark {

std::vector<std::int16_t> SoundFeed::next(const std::vector<Sound>& sounds, double playhead, double queued,
                                          std::size_t room) {
    // A device reports its queue in coarse steps, and chasing those would crackle.
    constexpr double tolerance = 0.04;
    if (std::abs(m_cursor - queued - playhead) > tolerance) {
        m_cursor = playhead + queued;
    }
    return mixSounds(sounds, std::exchange(m_cursor, m_cursor + static_cast<double>(room) / mixRate), room);
}

SoundPlayer::SoundPlayer(Editor& editor) : m_editor(editor) {
    connect(&editor.playback(), &Playback::stateChanged, this, &SoundPlayer::follow);
    connect(&editor.document(), &Document::committed, this, &SoundPlayer::follow);
    connect(&m_ticker, &QTimer::timeout, this, &SoundPlayer::feed);
}

SoundPlayer::~SoundPlayer() = default;

void SoundPlayer::follow() {
    const bool wanted = m_editor.playback().rate() == 1 && !m_editor.stage().sounds.empty();
    if (!wanted) {
        m_ticker.stop();
        m_sink.reset();
        return;
    }
    if (m_sink) {
        return;
    }
    const QAudioDevice output = QMediaDevices::defaultAudioOutput();
    if (output.isNull()) {
        giveUp();
        return;
    }
    QAudioFormat format;
    format.setSampleRate(mixRate);
    format.setChannelCount(2);
    format.setSampleFormat(QAudioFormat::Int16);
    m_sink = std::make_unique<QAudioSink>(output, format);
    // Long enough to last through a slow picture.
    m_sink->setBufferSize(format.bytesForDuration(250'000));
    m_device = m_sink->start();
    if (!m_device) {
        giveUp();
        return;
    }
    m_feed = {};
    m_ticker.start(15);
    feed();
}

void SoundPlayer::feed() {
    constexpr qsizetype pairBytes = 4;
    const qsizetype room = m_sink->bytesFree() / pairBytes;
    const double queued = static_cast<double>(m_sink->bufferSize() - m_sink->bytesFree()) / (pairBytes * mixRate);
    if (room > 0) {
        const std::vector<std::int16_t> mixed = m_feed.next(m_editor.stage().sounds, m_editor.playback().exactTime(),
                                                            queued, static_cast<std::size_t>(room));
        m_device->write(reinterpret_cast<const char*>(mixed.data()), room * pairBytes);
    }
}

void SoundPlayer::giveUp() {
    m_sink.reset();
    if (!std::exchange(m_hasSaidSilent, true)) {
        emit m_editor.notice(
            "There is no sound device, so the scene plays silently; a rendered video still has its sound");
    }
}

} // namespace hitmark
