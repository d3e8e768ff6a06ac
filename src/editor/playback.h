#pragma once

#include "stage/stage.h"

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

namespace hitmark {

/// The playhead. While it plays it follows the clock, so a slow picture drops frames rather than slowing down.
class Playback : public QObject {
    Q_OBJECT

public:
    Playback();

    double time() const { return m_time; }
    /// This very moment, between frames.
    double exactTime() const {
        return m_clockTime + (m_rate == 0 ? 0 : m_rate * static_cast<double>(m_sinceTick.elapsed()) / 1000);
    }
    /// 0 when paused, and negative backwards.
    double rate() const { return m_rate; }
    /// Frames drawn each second of late, while playing.
    double shownRate() const { return m_shownRate; }
    const std::optional<TimeSpan>& loopRange() const { return m_loop; }
    /// The loop range, or else the whole scene.
    TimeSpan range() const { return m_loop.value_or(TimeSpan{0, m_duration}); }
    double nearestFrame(double time) const { return std::round(time * m_fps) / m_fps; }

    void follow(const Stage& stage);
    void seek(double time);
    void step(int frames);
    void play(double rate);
    void toggle() { play(m_rate == 0 ? 1 : 0); }
    /// Plays in `direction`, twice as fast each time it already does.
    void shuttle(int direction);
    void setLoopRange(const std::optional<TimeSpan>& range);

    /// Moves on as if `seconds` had passed.
    void advance(double seconds);
    void noteFrameShown();

signals:
    void timeChanged();
    void stateChanged();

private:
    void moveTo(double time);

    double m_time = 0;
    double m_clockTime = 0; ///< Not rounded to a frame.
    double m_rate = 0;
    double m_fps = 24;
    double m_duration = 10;
    std::optional<TimeSpan> m_loop;
    QTimer m_ticker;
    QElapsedTimer m_sinceTick;
    QElapsedTimer m_sinceCount;
    int m_framesShown = 0;
    double m_shownRate = 0;
};

} // namespace hitmark
