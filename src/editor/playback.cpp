#include "editor/playback.h"

namespace hitmark {

Playback::Playback(PlayClock clock) : m_clock(std::move(clock)) {
    m_ticker.setTimerType(Qt::PreciseTimer);
    m_ticker.setInterval(4);
    connect(&m_ticker, &QTimer::timeout, this, &Playback::tick);
}

double Playback::timeAt(double clockTime) const {
    if (m_rate == 0) {
        return m_time;
    }
    // The last frame is shown for as long as any other.
    const double start = range().start;
    const double length = wrapTime() - start;
    const double unwrapped = m_originTime + m_rate * (clockTime - m_originClockTime);
    return start + length * fraction((unwrapped - start) / length);
}

void Playback::moveOriginToNow() {
    const double now = m_clock.now();
    m_originTime = timeAt(now);
    m_originClockTime = now;
}

void Playback::follow(const Stage& stage) {
    moveOriginToNow();
    m_fps = stage.fps;
    m_duration = static_cast<double>(stage.lastFrame()) / stage.fps;
}

void Playback::seek(double time) {
    m_originTime = std::clamp(time, 0.0, 1e7);
    m_originClockTime = m_clock.now();
    moveTo(m_originTime);
}

void Playback::step(int frames) {
    play(0);
    seek((std::round(m_time * m_fps) + frames) / m_fps);
}

void Playback::play(double rate) {
    if (rate == m_rate) {
        return;
    }
    moveOriginToNow();
    if (m_rate == 0 && rate > 0 && m_time >= range().end) {
        m_originTime = range().start;
    }
    m_rate = rate;
    m_framesShown = 0;
    m_shownRate = 0;
    m_countedSince = m_originClockTime;
    if (rate == 0) {
        m_ticker.stop();
    } else {
        m_typedTie.reset();
        m_ticker.start();
    }
    emit stateChanged();
}

void Playback::shuttle(int direction) {
    play(m_rate * direction > 0 ? std::clamp(2 * m_rate, -8.0, 8.0) : direction);
}

void Playback::setLoopRange(const std::optional<TimeSpan>& range) {
    moveOriginToNow();
    m_loop = range && range->end > range->start ? range : std::nullopt;
    emit stateChanged();
}

void Playback::tick() {
    if (m_rate == 0) {
        return;
    }
    // Rounding must not turn the start of a frame into the end of the one before.
    constexpr double slack = 1e-6;
    const double frameStart = std::floor(timeAt(m_clock.now()) * m_fps + slack) / m_fps;
    moveTo(std::min(frameStart, range().end));
}

void Playback::noteFrameShown() {
    if (m_rate == 0) {
        return;
    }
    ++m_framesShown;
    if (const double elapsed = m_clock.now() - m_countedSince; elapsed >= 1) {
        m_shownRate = m_framesShown / elapsed;
        m_countedSince += elapsed;
        m_framesShown = 0;
        emit stateChanged();
    }
}

void Playback::moveTo(double time) {
    if (time != m_time) {
        m_time = time;
        m_typedTie.reset();
        emit timeChanged();
    }
}

} // namespace hitmark
