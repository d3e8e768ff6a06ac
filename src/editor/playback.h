/// The playhead: where it is, and how it moves while the scene plays.
#pragma once

#include "editor/play_clock.h"
#include "stage/stage.h"

#include <QObject>
#include <QTimer>

namespace hitmark {

/// While it plays, its place is a function of the clock. So a slow picture drops frames rather than slowing down, and
/// no error builds up from tick to tick.
class Playback : public QObject {
    Q_OBJECT

public:
    explicit Playback(PlayClock clock = PlayClock());

    /// What is shown. While it plays, this is the start of a frame.
    double time() const { return m_time; }
    /// Where it will be when its clock reads `clockTime`, if it is left alone; not rounded to a frame.
    double timeAt(double clockTime) const;
    /// The time at which playing forwards goes back to the start of the range.
    double wrapTime() const { return range().end + 1 / m_fps; }
    PlayClock& clock() { return m_clock; }
    /// 0 when paused, and negative backwards.
    double rate() const { return m_rate; }
    /// Frames drawn each second of late, while playing.
    double shownRate() const { return m_shownRate; }
    const std::optional<TimeSpan>& loopRange() const { return m_loop; }
    /// The loop range, or else the whole scene.
    TimeSpan range() const { return m_loop.value_or(TimeSpan{0, m_duration}); }
    double nearestFrame(double time) const { return std::round(time * m_fps) / m_fps; }

    /// Takes its frame rate and its length from the stage.
    void follow(const Stage& stage);
    void seek(double time);
    /// What a user typed to put the playhead where it is, if that is tied. Moving or playing forgets it.
    const std::optional<TimeRef>& typedTie() const { return m_typedTie; }
    void setTypedTie(std::optional<TimeRef> tie) { m_typedTie = std::move(tie); }
    void step(int frames);
    void play(double rate);
    void toggle() { play(m_rate == 0 ? 1 : 0); }
    /// Plays in `direction`, twice as fast each time it already does.
    void shuttle(int direction);
    void setLoopRange(const std::optional<TimeSpan>& range);

    /// Brings `time` up to the clock. A timer calls it while playing.
    void tick();
    void noteFrameShown();

signals:
    void timeChanged();
    void stateChanged();

private:
    void moveTo(double time);
    /// Counts on from this moment. Call it before changing what `timeAt` depends on.
    void moveOriginToNow();

    PlayClock m_clock;
    double m_time = 0;
    std::optional<TimeRef> m_typedTie;
    /// The playhead was at `m_originTime` when the clock read `m_originClockTime`.
    double m_originTime = 0;
    double m_originClockTime = 0;
    double m_rate = 0;
    double m_fps = 24;
    double m_duration = 10;
    std::optional<TimeSpan> m_loop;
    QTimer m_ticker;
    double m_countedSince = 0; ///< By the clock.
    int m_framesShown = 0;
    double m_shownRate = 0;
};

} // namespace hitmark
