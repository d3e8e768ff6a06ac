#include "editor/sound_player.h"

#include <utility>

namespace hitmark {

SoundPlayer::SoundPlayer(Editor& editor, Opener open) : m_editor(editor), m_open(std::move(open)) {
    connect(&editor.playback(), &Playback::stateChanged, this, &SoundPlayer::follow);
    connect(&editor.document(), &Document::committed, this, &SoundPlayer::follow);
    connect(&m_ticker, &QTimer::timeout, this, &SoundPlayer::feed);
}

void SoundPlayer::follow() {
    if (m_editor.playback().rate() != 1 || m_editor.stage().sounds.empty()) {
        m_ticker.stop();
        m_device.reset();
        m_triedAt = -infinity;
    } else if (!m_ticker.isActive()) {
        m_ticker.start(15);
        feed();
    }
}

void SoundPlayer::reopen() {
    constexpr double secondsBetweenTries = 1;
    m_device.reset();
    const double now = m_editor.playback().clock().now();
    if (now < m_triedAt + secondsBetweenTries) {
        return;
    }
    m_triedAt = now;
    m_device = m_open();
    m_feed.emplace(m_editor.playback());
    if (!std::exchange(m_hasSaidSilent, !m_device) && !m_device) {
        emit m_editor.notice(
            "There is no sound device, so the scene plays silently; a rendered video still has its sound");
    }
}

void SoundPlayer::feed() {
    if (!m_device || m_device->hasFailed()) {
        reopen();
    }
    if (!m_device) {
        return;
    }
    const long room = m_device->room();
    SoundFeed& source = required(m_feed);
    const std::vector<std::int16_t> mixed = source.next(m_editor.stage().sounds, m_device->queued(), room);
    if (room > 0) {
        source.putBack(room - m_device->write(mixed));
    }
}

} // namespace hitmark
