#include "editor/sound_player.h"

#include <QAudioSink>
#include <QMediaDevices>
#include <utility>

namespace hitmark {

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
    m_feed.emplace(m_editor.playback());
    m_ticker.start(15);
    feed();
}

void SoundPlayer::feed() {
    constexpr qsizetype pairBytes = 4;
    const qsizetype room = m_sink->bytesFree() / pairBytes;
    const qsizetype queued = m_sink->bufferSize() / pairBytes - room;
    SoundFeed& source = required(m_feed);
    const std::vector<std::int16_t> mixed = source.next(m_editor.stage().sounds, queued, room);
    if (room > 0) {
        const qint64 taken = m_device->write(reinterpret_cast<const char*>(mixed.data()), room * pairBytes);
        source.putBack(room - std::max<qint64>(taken, 0) / pairBytes);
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
