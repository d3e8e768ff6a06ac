#include "editor/playback.h"

namespace hitmark {

Playback::Playback() {
    m_ticker.setTimerType(Qt::PreciseTimer);
    m_ticker.setInterval(4);
    connect(&m_ticker, &QTimer::timeout, this, [this] { advance(static_cast<double>(m_sinceTick.restart()) / 1000); });
}

void Playback::follow(const Stage& stage) {
    m_fps = stage.fps;
    m_duration = static_cast<double>(stage.lastFrame()) / stage.fps;
}

void Playback::seek(double time) {
    m_clockTime = std::clamp(time, 0.0, 1e7);
    moveTo(m_clockTime);
}

void Playback::step(int frames) {
    play(0);
    seek((std::round(m_time * m_fps) + frames) / m_fps);
}

void Playback::play(double rate) {
    if (rate == m_rate) {
        return;
    }
    m_rate = rate;
    m_clockTime = rate > 0 && m_time >= range().end ? range().start : m_time;
    m_framesShown = 0;
    m_shownRate = 0;
    m_sinceTick.start();
    m_sinceCount.start();
    if (rate == 0) {
        m_ticker.stop();
    } else {
        m_ticker.start();
    }
    emit stateChanged();
}

void Playback::shuttle(int direction) {
    play(m_rate * direction > 0 ? std::clamp(2 * m_rate, -8.0, 8.0) : direction);
}

void Playback::setLoopRange(const std::optional<TimeSpan>& range) {
    m_loop = range && range->end > range->start ? range : std::nullopt;
    emit stateChanged();
}

void Playback::advance(double seconds) {
    const TimeSpan span = range();
    // The last frame is shown for as long as any other.
    const double length = span.end - span.start + 1 / m_fps;
    m_clockTime = span.start + length * fraction((m_clockTime + seconds * m_rate - span.start) / length);
    moveTo(std::floor(m_clockTime * m_fps + 1e-9) / m_fps);
}

void Playback::noteFrameShown() {
    if (m_rate == 0) {
        return;
    }
    ++m_framesShown;
    if (m_sinceCount.elapsed() >= 1000) {
        m_shownRate = 1000.0 * m_framesShown / static_cast<double>(m_sinceCount.restart());
        m_framesShown = 0;
        emit stateChanged();
    }
}

void Playback::moveTo(double time) {
    if (time != m_time) {
        m_time = time;
        emit timeChanged();
    }
}

} // namespace hitmark
