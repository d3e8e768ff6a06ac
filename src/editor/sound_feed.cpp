#include "editor/sound_feed.h"

#include "base/contract.h"

#include <utility>

namespace hitmark {

namespace {

double secondsOfSamples(long count) {
    return static_cast<double>(count) / mixRate;
}

} // namespace

void SoundFeed::followDevice(long queued) {
    // Farther apart than this, the device has stalled, and steering would take many seconds to meet it.
    constexpr double farthest = 0.3;
    PlayClock& clock = m_playback.clock();
    const long played = m_written - queued;
    const bool hasMoved = std::exchange(m_played, played) != played;
    const double reading = m_startedAt + secondsOfSamples(played);
    if (queued <= 0 || std::abs(reading - clock.now()) > farthest) {
        // The sound has a gap in it already, so it skips to the playhead rather than hold the picture up.
        m_startedAt = clock.now() - secondsOfSamples(played);
    } else if (hasMoved) {
        // A count that moves in steps is right only just after a step.
        clock.steerToward(reading);
    }
}

std::vector<std::int16_t> SoundFeed::next(const std::vector<Sound>& sounds, long queued, long room) {
    HITMARK_ASSERT(m_playback.rate() == 1);
    followDevice(queued);
    std::vector<std::int16_t> mixed;
    for (const long end = m_written + room; m_written < end;) {
        const double from = m_playback.timeAt(m_startedAt + secondsOfSamples(m_written));
        const long untilWrap = std::lround(std::ceil((m_playback.wrapTime() - from) * mixRate));
        const long count = std::clamp(untilWrap, 1L, end - m_written);
        const std::vector<std::int16_t> part = mixSounds(sounds, from, static_cast<std::size_t>(count));
        mixed.insert(mixed.end(), part.begin(), part.end());
        m_written += count;
    }
    return mixed;
}

} // namespace hitmark
